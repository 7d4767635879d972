import type { Derivative } from "../../ir/code";
import type { Interval } from "../../ops/primitive";
import { EMPTY, join, meet, single, whole } from "../../ops/scalar/interval";
import { primitive } from "../../ops/scalar/table";
import { roundedRange } from "../values/neighbours";
import { type Patch, type Value, safeError } from "../values/value";

export interface Slope {
  readonly range: Interval;
  /** Whether a neighbour may be on another path, which makes the result 0. */
  readonly mayStrand: boolean;
}

/** What each derivative gave, all the times that a run came to it. */
export type Slopes = Map<Derivative, Slope>;

export const UNKNOWN_SLOPE: Slope = { range: whole("f32"), mayStrand: true };

const SUB = primitive("sub", "f32");

/** The patch must be of whole quads, and the value hold for their helper lanes too. */
export function slopeOf(value: Value, axis: "x" | "y", patch: Patch, mayStrand: boolean): Slope {
  let range = SUB.bound(value, value, value);
  if (value.isSloped) {
    const [slope, error] = [axis === "x" ? value.dx : value.dy, 2 * safeError(value, patch)];
    range = meet(range, roundedRange(slope - error, slope + error));
  }
  return { range: mayStrand ? join(range, single(0)) : range, mayStrand };
}

export function noteSlope(
  slopes: Slopes,
  derivative: Derivative,
  { range, mayStrand }: Slope,
): void {
  const earlier = slopes.get(derivative);
  slopes.set(derivative, {
    range: join(earlier?.range ?? EMPTY, range),
    mayStrand: mayStrand || (earlier?.mayStrand ?? false),
  });
}
