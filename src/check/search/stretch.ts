import type { ScalarKind } from "../../ops/primitive";
import { halfFromBits, halfToBits, roundToHalf } from "../../ops/scalar/half";
import { isFloat } from "../../ops/types";
import { fromWord, toWord } from "../../ops/words";

/**
 * A stretch of a scalar's values, by their ranks. Neighbouring values have neighbouring ranks, so
 * two halves leave nothing out. An integer is its own rank, +0 has rank 0 and -0 has rank -1.
 */
export interface Stretch {
  readonly scalar: ScalarKind;
  readonly first: number;
  readonly last: number;
}

export function stretchOf(scalar: ScalarKind, low: number, high = low): Stretch {
  const [a, b] = [rankOf(scalar, low), rankOf(scalar, high)];
  return { scalar, first: Math.min(a, b), last: Math.max(a, b) };
}

export function valueAt(scalar: ScalarKind, rank: number): number {
  if (!isFloat(scalar)) return rank;
  if (rank < 0) return -valueAt(scalar, -rank - 1);
  return scalar === "f16" ? halfFromBits(rank) : fromWord(rank, scalar);
}

export function endsOf({ scalar, first, last }: Stretch): [low: number, high: number] {
  return [valueAt(scalar, first), valueAt(scalar, last)];
}

export function countOf({ first, last }: Stretch): number {
  return last - first + 1;
}

/** What shares are measured by: a float's length, or a count of integers. */
export function lengthOf(stretch: Stretch): number {
  const [low, high] = endsOf(stretch);
  return isFloat(stretch.scalar) ? high - low + Number.MIN_VALUE : countOf(stretch);
}

/** Of a stretch with two values or more. Floats part at zero first, where most rules change. */
export function halvesOf(stretch: Stretch): [Stretch, Stretch] {
  const { scalar, first, last } = stretch;
  const [low, high] = endsOf(stretch);
  const hasBothSigns = isFloat(scalar) && first < 0 && last >= 0;
  const cut = hasBothSigns ? -1 : Math.min(rankOf(scalar, (low + high) / 2), last - 1);
  return [
    { scalar, first, last: cut },
    { scalar, first: cut + 1, last },
  ];
}

/** The value at this share of the way along. */
export function valueAlong(stretch: Stretch, share: number): number {
  const { scalar, first, last } = stretch;
  const rank = rankOf(scalar, endsOf(stretch)[0] + lengthOf(stretch) * share);
  return valueAt(scalar, Math.min(Math.max(rank, first), last));
}

/** The value with the fewest digits. A shader's constants are such, and so are its faults. */
export function roundestIn(stretch: Stretch): number {
  const { scalar, first, last } = stretch;
  if (first <= 0 && last >= 0) return 0;
  const middle = valueAlong(stretch, 0.5);
  for (let digits = 1; digits < 9; digits++) {
    const rank = rankOf(scalar, Number(middle.toPrecision(digits)));
    if (rank >= first && rank <= last) return valueAt(scalar, rank);
  }
  return middle;
}

/** Rounds to the scalar. */
function rankOf(scalar: ScalarKind, value: number): number {
  if (!isFloat(scalar)) return Math.floor(value) + 0;
  if (value < 0 || Object.is(value, -0)) return -rankOf(scalar, -value) - 1;
  return scalar === "f16" ? halfToBits(roundToHalf(value)) : toWord(value, scalar);
}
