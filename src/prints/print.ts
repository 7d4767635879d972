import { usesOf } from "../language/flow";
import type { Block, Expression, FunctionDeclaration, Stage } from "../language/program";
import { expressionsIn, expressionsOf } from "../language/walk";
import { needsQuad } from "../ops/builtins/collective";
import { type Type, scalarCount } from "../ops/types";
import { LIMITS } from "../text/limits";
import type { Span } from "../text/span";

/** An expression that is evaluated only for a print. It has no side effect. */
export interface Snippet {
  readonly text: string;
  readonly expression: Expression;
}

/** When a print takes its value. Both engines follow this, so they agree on every hit. */
export type Placement =
  /** Each time the program evaluates one of these, and the value that it got. */
  | { readonly kind: "around"; readonly carriers: readonly Expression[] }
  /** Each time the program is about to evaluate the carrier. */
  | { readonly kind: "with"; readonly carrier: Expression; readonly value: Snippet }
  /** Before the block's statement of this index, or else at its end. */
  | {
      readonly kind: "point";
      readonly block: Block;
      readonly index: number;
      readonly value: Snippet;
    }
  /** Before the entry point runs. */
  | { readonly kind: "start"; readonly value: Snippet };

/** What a reader of hits needs to know of a print. Plain data. */
export interface PrintInfo {
  /** This and the next two are as the user wrote them. */
  readonly file: string;
  readonly line: number;
  readonly expression: string;
  readonly type: Type;
  /** Set if its file is not the shader's own. */
  readonly isElsewhere?: boolean;
}

/** A print as a scene runs it. */
export interface StagedPrint extends PrintInfo {
  /** Those of the scene's stages that can reach it. */
  readonly stages: readonly Stage[];
  /** In a scene that has passes, the entry points that can reach it. */
  readonly passes?: readonly string[];
  /** Set if it is in no function, and so is the same for every vertex and pixel. */
  readonly isModuleScope?: boolean;
}

export interface Print extends PrintInfo {
  /** The expression with the names of the linked text. */
  readonly code: string;
  /** The text that asked for it. */
  readonly span: Span;
  readonly placement: Placement;
  /** Absent at module scope. */
  readonly within?: FunctionDeclaration;
}

/** How many hits of one print are kept. Later ones are counted and dropped. */
export function hitCapacity(type: Type): number {
  return Math.max(
    1,
    Math.min(LIMITS.hits.most, Math.floor(LIMITS.hitNumbers.most / scalarCount(type))),
  );
}

export function snippetsOf(prints: readonly Print[]): Expression[] {
  return prints.flatMap(({ placement }) =>
    "value" in placement ? placement.value.expression : [],
  );
}

/** A function may be shared between stages, and a print in it may still take a derivative. */
export function canRunIn(print: Print, stage: Stage | undefined): boolean {
  if (stage === "fragment") return true;
  const snippets = snippetsOf([print]);
  const called = expressionsOf([...usesOf(snippets).functions]);
  return ![...snippets.flatMap((root) => expressionsIn(root)), ...called].some(
    (expression) => expression.kind === "operation" && needsQuad(expression.name),
  );
}

/** What the prints that an entry point can reach evaluate. The others must cost it nothing. */
export function snippetsReached(
  entry: FunctionDeclaration,
  prints: readonly Print[],
): Expression[] {
  const runnable = prints.filter((print) => canRunIn(print, entry.stage));
  for (let snippets: Expression[] = []; ;) {
    const { functions } = usesOf([entry, ...snippets]);
    const reached = snippetsOf(
      runnable.filter(({ within }) => !within || within === entry || functions.has(within)),
    );
    if (reached.length === snippets.length) return reached;
    snippets = reached;
  }
}
