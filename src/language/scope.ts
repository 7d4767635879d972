import { FollowOnError, SourceError } from "../text/diagnostic";
import type { Declaration, Value } from "./program";
import type { ExpressionSyntax } from "./syntax";

interface Entry {
  readonly visibleFrom: number;
  /** Gives undefined if the declaration has an error. */
  readonly resolve: () => Declaration | undefined;
  /** Why the name may not be used from here. */
  readonly fault?: string;
}

/** The numbers in the values that the whole module has so far. */
interface Tally {
  declared: number;
  constructed: number;
}

/** A place in the program, and so the names that can be used there. */
export interface Viewpoint {
  readonly scope: Scope;
  readonly offset: number;
}

/** Scopes outlive checking, so an annotation's expression can be typed at any point later. */
export class Scope {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly parent?: Scope,
    readonly extensions: readonly string[] = parent?.extensions ?? [],
    readonly tally: Tally = parent?.tally ?? { declared: 0, constructed: 0 },
  ) {}

  declare(name: ExpressionSyntax, visibleFrom: number, resolve: Entry["resolve"]): void {
    if (this.entries.has(name.text)) {
      throw new SourceError(`\`${name.text}\` is already declared in this scope.`, name.span);
    }
    this.entries.set(name.text, { visibleFrom, resolve });
  }

  /** Makes it an error to use this outer name within the scope. */
  forbid(declaration: Value, fault: string): void {
    this.entries.set(declaration.name, { visibleFrom: 0, resolve: () => declaration, fault });
  }

  /** Undefined leaves the name to WGSL's own types and functions. */
  find(name: string, offset: number): Declaration | undefined {
    const entry = this.entryFor(name, offset);
    return entry && declarationOf(entry);
  }

  faultOf(name: string, offset: number): string | undefined {
    return this.entryFor(name, offset)?.fault;
  }

  ownNames(): string[] {
    return [...this.entries.keys()];
  }

  entryFor(name: string, offset: number): Entry | undefined {
    const entry = this.entries.get(name);
    return entry && entry.visibleFrom <= offset ? entry : this.parent?.entryFor(name, offset);
  }
}

export function lookUp(name: ExpressionSyntax, from: Viewpoint): Declaration | undefined {
  const entry = from.scope.entryFor(name.text, from.offset);
  if (entry?.fault) throw new SourceError(entry.fault, name.span);
  return entry && declarationOf(entry);
}

function declarationOf({ resolve }: Entry): Declaration {
  const declaration = resolve();
  if (!declaration) throw new FollowOnError();
  return declaration;
}
