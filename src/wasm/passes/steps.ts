import type { Access, Derivative, Routine, Slot } from "../../ir/code";
import type { Primitive, ScalarKind } from "../../ops/primitive";
import type { LoopIndex } from "../../scene/results";

/** What a slot holds. Each place where a routine is inlined has values of its own. */
export interface Value {
  readonly scalar: ScalarKind;
  readonly constant?: number;
  /** It follows from the inputs alone, so it is worked out once for a moment. */
  readonly isSteady?: boolean;
  /** For a variable or an input. */
  readonly slot?: Slot;
}

/** The end of a block. */
export type Label = symbol;

type Action =
  | { readonly kind: "apply"; readonly primitive: Primitive }
  /** Only `assign` must spare the lanes that are not running. */
  | { readonly kind: "copy" | "assign" }
  /** The first operand is the offset. A steady table is made of constants and inputs. */
  | { readonly kind: "load"; readonly base: Slot; readonly isSteady: boolean }
  | { readonly kind: "store"; readonly base: Slot }
  /** The first operand is the offset or the texel, and the others are the words to write. */
  | { readonly kind: "access"; readonly access: Access }
  | { readonly kind: "derivative"; readonly derivative: Derivative }
  | { readonly kind: "if"; readonly then: Steps; readonly otherwise: Steps }
  | { readonly kind: "block"; readonly label: Label; readonly body: Steps }
  | { readonly kind: "exit"; readonly label: Label }
  | { readonly kind: "loop"; readonly loop: LoopIndex; readonly body: Steps }
  | { readonly kind: "guard"; readonly loop: LoopIndex; readonly label: Label }
  | { readonly kind: "call"; readonly routine: Routine }
  | { readonly kind: "mute"; readonly by: 1 | -1 }
  | { readonly kind: "discard" | "barrier" }
  /** Takes the entry point's arguments: for each value, the scalar of the parameters at an index. */
  | { readonly kind: "begin"; readonly indices: readonly number[] }
  /** Hands over its results. */
  | { readonly kind: "end" };

/** An instruction, with the values that it reads and writes. */
export type Step = Action & { readonly from: readonly Value[]; readonly to: readonly Value[] };
export type Steps = readonly Step[];
export type StepOf<Kind extends Step["kind"]> = Step & { readonly kind: Kind };

/** Code with most of its calls inlined, and with what is steady taken out. */
export interface FlatCode {
  readonly main: Steps;
  /** The routines that are still called. */
  readonly routines: ReadonlyMap<Routine, Steps>;
  /** Works out the steady values. */
  readonly setup: Steps;
  /** The variables that are indexed, or that several functions use, and so lie in memory. */
  readonly resident: ReadonlySet<Slot>;
}

export function stepsWithin(step: Step): Steps[] {
  if (step.kind === "if") return [step.then, step.otherwise];
  return "body" in step ? [step.body] : [];
}

export function anyStep(steps: Steps, test: (step: Step) => boolean): boolean {
  return steps.some((step) => test(step) || stepsWithin(step).some((body) => anyStep(body, test)));
}
