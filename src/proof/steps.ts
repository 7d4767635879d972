import type { Instruction, Slot } from "../ir/code";
import type { LoopIndex } from "../scene/results";
import type { Span } from "../text/span";
import type { Ordering } from "./narrowing";
import type { Landing, Snapshot } from "./state";

/**
 * An instruction with what the evaluator needs to run it on many paths at once. Only variables and
 * narrowed slots are ever saved: any other slot is written before its every reader, on every path.
 */
export type Step =
  | Extract<
      Instruction,
      {
        kind:
          | "apply"
          | "copy"
          | "assign"
          | "load"
          | "store"
          | "discard"
          | "print"
          | "mute"
          | "clamp"
          | "check";
      }
    >
  | Branch
  | Repeat
  | { readonly kind: "block"; readonly landing: Landing; readonly body: Steps }
  | { readonly kind: "exit"; readonly landing: Landing }
  | {
      readonly kind: "guard";
      readonly span: Span;
      readonly loop: LoopIndex;
      readonly landing: Landing;
    }
  | { readonly kind: "call"; readonly body: Steps };

export type Steps = readonly Step[];

export interface Branch {
  readonly kind: "if";
  readonly span?: Span;
  readonly condition: Slot;
  readonly then: Arm;
  readonly otherwise: Arm;
  readonly before: Snapshot;
  readonly afterThen: Snapshot;
}

export interface Arm {
  readonly orderings: readonly Ordering[];
  readonly body: Steps;
}

export interface Repeat {
  readonly kind: "loop";
  readonly loop: LoopIndex;
  readonly body: Steps;
  /** The blocks round the loop. A path that arrives at one has left it. */
  readonly ways: readonly Landing[];
  readonly hasInnerLoop: boolean;
  /** All that a pass can write. */
  readonly head: Snapshot;
  /** The same without the guards' counters, which change even in a pass that does nothing. */
  readonly variables: Snapshot;
}
