import type { HazardKind } from "../ops/builtins/row";
import type { Primitive, ScalarKind } from "../ops/primitive";
import type { Type } from "../ops/types";
import type { LoopIndex } from "../scene/results";
import type { Span } from "../text/span";

/**
 * The address of one scalar. WGSL has no recursion, so every value has a fixed slot. Only `assign`
 * and `store` write a variable. Any other slot has one writer, which runs before its every reader.
 */
export type Slot = number;

export interface SlotRange {
  readonly start: Slot;
  readonly count: number;
}

/** The slot `base` plus the value of `offset`, which is in range and a multiple of `stride`. */
export interface Address {
  readonly base: Slot;
  readonly offset: Slot;
  readonly stride: number;
  readonly scalar: ScalarKind;
  /** The variable that it lies in. Unknown through a pointer parameter: see `Code.lent`. */
  readonly within?: SlotRange;
}

export interface Operand {
  readonly type: Type;
  readonly slots: readonly Slot[];
}

export type Instruction =
  | {
      readonly kind: "apply";
      readonly to: Slot;
      readonly primitive: Primitive;
      readonly a: Slot;
      readonly b: Slot;
      readonly c: Slot;
    }
  | { readonly kind: "copy" | "assign"; readonly to: Slot; readonly from: Slot }
  | { readonly kind: "load"; readonly to: Slot; readonly address: Address }
  | { readonly kind: "store"; readonly from: Slot; readonly address: Address }
  | { readonly kind: "if"; readonly condition: Slot; readonly then: Body; readonly otherwise: Body }
  /** `exit` jumps to the end of its block. `break`, `continue` and `return` are all exits. */
  | { readonly kind: "block"; readonly label: number; readonly body: Body }
  | { readonly kind: "exit"; readonly label: number }
  /** Repeats until an exit. */
  | { readonly kind: "loop"; readonly loop: LoopIndex; readonly body: Body }
  /** Counts a pass, and exits if the loop has made too many. */
  | {
      readonly kind: "guard";
      readonly loop: LoopIndex;
      readonly label: number;
      readonly span: Span;
    }
  | { readonly kind: "call"; readonly routine: Routine; readonly span: Span }
  | { readonly kind: "discard" }
  | Derivative
  | Observation;

export interface Derivative {
  readonly kind: "derivative";
  readonly to: Slot;
  readonly from: Slot;
  readonly axis: "x" | "y";
  readonly fine: boolean;
  /** The builtin that it came from. */
  readonly name: string;
  readonly span: Span;
}

/** These change nothing, and are only in code that was lowered to be observed. */
export type Observation =
  | { readonly kind: "statement"; readonly span: Span }
  | { readonly kind: "print"; readonly print: number; readonly slots: readonly Slot[] }
  /** What runs between a mute of 1 and one of -1 is a print's own work, and is not reported. */
  | { readonly kind: "mute"; readonly by: 1 | -1 }
  | {
      readonly kind: "check";
      readonly hazard: HazardKind;
      /** The hazard has happened if any of these is true. */
      readonly conditions: readonly Slot[];
      readonly operands: readonly Operand[];
      readonly results: readonly Slot[];
      readonly span: Span;
    };

export type Body = readonly Instruction[];

export interface Routine {
  readonly name: string;
  readonly parameters: readonly (readonly Slot[])[];
  readonly result: readonly Slot[];
  readonly names: readonly (Operand & { readonly name: string; readonly span: Span })[];
  readonly body: Body;
}

/** One entry point and all that it calls. */
export interface Code {
  readonly scalars: readonly ScalarKind[];
  readonly constants: ReadonlyMap<Slot, number>;
  /** The first slot of each uniform and override. */
  readonly inputs: ReadonlyMap<string, Slot>;
  /** The variables that are passed to functions by pointer. */
  readonly lent: readonly SlotRange[];
  readonly parameters: readonly Slot[];
  readonly result: readonly Slot[];
  readonly body: Body;
  readonly labelCount: number;
  readonly loopCount: number;
  readonly derivatives: readonly Derivative[];
}
