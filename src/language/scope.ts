import { FollowOnError, SourceError } from "../text/diagnostic";
import type { Declaration } from "./program";
import type { ExpressionSyntax } from "./syntax";

interface Entry {
  readonly visibleFrom: number;
  /** Gives undefined if the declaration has an error. */
  readonly resolve: () => Declaration | undefined;
}

/** A place in the program, and so the names that can be used there. */
export interface Viewpoint {
  readonly scope: Scope;
  readonly offset: number;
}

/** Scopes outlive checking, so an annotation's expression can be typed at any point later. */
export class Scope {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly parent?: Scope) {}

  declare(name: ExpressionSyntax, visibleFrom: number, resolve: Entry["resolve"]): void {
    if (this.entries.has(name.text)) {
      throw new SourceError(`\`${name.text}\` is already declared in this scope.`, name.span);
    }
    this.entries.set(name.text, { visibleFrom, resolve });
  }

  /** Undefined leaves the name to WGSL's own types and functions. */
  find(name: string, offset: number): Declaration | undefined {
    const entry = this.entries.get(name);
    if (!entry || entry.visibleFrom > offset) return this.parent?.find(name, offset);
    const declaration = entry.resolve();
    if (!declaration) throw new FollowOnError();
    return declaration;
  }

  ownNames(): string[] {
    return [...this.entries.keys()];
  }
}

export function lookUp(name: ExpressionSyntax, from: Viewpoint): Declaration | undefined {
  return from.scope.find(name.text, from.offset);
}
