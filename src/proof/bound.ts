import { hasNumbers } from "../ops/scalar/interval";
import type { Interval } from "../ops/primitive";
import type { Rectangle } from "../scene/scene";

/** The four channels of the unclamped output as a Frame holds them: zeros where nothing is drawn. */
export type Bound = readonly Interval[];

export interface Tile extends Rectangle {
  readonly bound: Bound;
  /** Whether the bound may rest on a loop that was stopped. */
  readonly mayCapLoop: boolean;
}

/** Whether every channel is finite and spans at most `tolerance` 8-bit levels. */
export function isSettled(bound: Bound, tolerance: number): boolean {
  return bound.every(
    (channel) =>
      !channel.nan && hasNumbers(channel) && (channel.hi - channel.lo) * 255 <= tolerance,
  );
}
