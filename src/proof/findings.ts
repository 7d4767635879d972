import type { HazardKind } from "../ops/builtins/row";
import type { Interval } from "../ops/primitive";
import type { Span } from "../text/span";

/**
 * For an input, by its name, a range for each component. Both ends must be values of its type. An
 * input or component that is left out has the moment's value.
 */
export type InputRanges = ReadonlyMap<string, readonly (Interval | null | undefined)[]>;

/** What one run shows. Each list has the same places in the same order in every run of a stage. */
export interface Findings {
  /** In the order of `Prints`. */
  readonly prints: readonly PrintFinding[];
  /** In the same order. One holds unless its value may be 0. */
  readonly assertions: readonly PrintFinding[];
  /** One for each place and kind, loop guards and derivatives included. */
  readonly hazards: readonly HazardFinding[];
  readonly branches: readonly BranchFinding[];
  readonly clamps: readonly ClampFinding[];
}

export interface PrintFinding {
  /** If not, it is proved that no invocation in the box reaches it. */
  readonly isReached: boolean;
  /** For each scalar, the join over all hits. Each is empty if there can be none. */
  readonly value: readonly Interval[];
}

export interface HazardFinding {
  readonly kind: HazardKind;
  /** The same as that of the hazard which the CPU engine reports. */
  readonly span: Span;
  readonly mayHappen: boolean;
}

/** An `if` statement. Neither arm can run if it is not reached. */
export interface BranchFinding {
  /** Of its condition. */
  readonly span: Span;
  readonly mayBeTrue: boolean;
  readonly mayBeFalse: boolean;
}

/** A `clamp` or `saturate`, over all its components. It always saturates unless it may pass. */
export interface ClampFinding {
  readonly span: Span;
  /** Whether a value may be at or below the low limit. */
  readonly mayBeLow: boolean;
  readonly mayBeHigh: boolean;
  /** Whether a value may be strictly between the limits, or anything may be NaN. */
  readonly mayPass: boolean;
}
