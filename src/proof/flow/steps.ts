import type { Instruction, InstructionOf, Sample, Slot } from "../../ir/code";
import type { LoopIndex } from "../../scene/results";
import type { Span } from "../../text/span";
import type { Operation } from "../values/operation";
import type { Mentions } from "./mentions";
import type { Landing, Snapshot } from "./state";

type Plain = "copy" | "assign" | "load" | "store" | "discard" | "derivative" | "print" | "mute";

/**
 * An instruction with what the evaluator needs to run it on many paths at once. Only variables are
 * ever saved: any other slot is written before its every reader, on every path.
 */
export type Step =
  | InstructionOf<Plain | "clamp">
  | Apply
  | Read
  | Branch
  | Repeat
  | Check
  | Filter
  /** What it gets depends on other invocations. */
  | { readonly kind: "unknown"; readonly to: Slot; readonly operation: Operation }
  | { readonly kind: "block"; readonly landing: Landing; readonly body: Steps }
  | { readonly kind: "exit"; readonly landing: Landing }
  | {
      readonly kind: "guard";
      readonly loop: LoopIndex;
      readonly landing: Landing;
      readonly span: Span;
    }
  | { readonly kind: "call"; readonly body: Steps };

export type Steps = readonly Step[];

export interface Apply {
  readonly kind: "apply";
  readonly to: Slot;
  readonly operation: Operation;
  readonly a: Slot;
  readonly b: Slot;
  readonly c: Slot;
}

/** Of a memory that the code never writes. Its operation looks the words up. */
export interface Read extends Omit<Apply, "kind"> {
  readonly kind: "read";
  readonly memory: number;
  /** The first word that it can read: for a texture, the channel. */
  readonly base: number;
}

export interface Branch {
  readonly kind: "if";
  readonly span: Span | undefined;
  readonly condition: Slot;
  readonly then: Steps;
  readonly otherwise: Steps;
  readonly before: Snapshot;
  readonly afterThen: Snapshot;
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

export type CheckInstruction = InstructionOf<"check">;

export interface Check {
  readonly kind: "check";
  readonly check: CheckInstruction;
  /** Where it stands, so that what becomes of its results can be followed. */
  readonly body: readonly Instruction[];
  readonly index: number;
  readonly mentions: Mentions;
}

export interface Filter {
  readonly kind: "sample";
  readonly sample: Sample;
  readonly body: Steps;
}
