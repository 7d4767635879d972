import type { Interval } from "../primitive";
import { boundDifference, boundProduct, boundSum, paddedAndRounded, rounded } from "./arithmetic";
import type { FloatFormat } from "./format";
import {
  between,
  contains,
  encloses,
  hasFiniteEnds,
  hasZero,
  isSingle,
  join,
  meet,
  overEnds,
  single,
} from "./interval";
import { type Arithmetic, ON_NUMBERS } from "./kernel";

const ONE = single(1);
const UNIT = between(-0, 1);

/** The cubic inside smoothstep. Rounded at each step, it would not be monotone from 0 to 1. */
export function fadeKernel<T, Truth>({ mul, sub }: Arithmetic<T, Truth>) {
  return (t: T): T => mul(mul(t, t), sub(3, mul(2, t)));
}

export const fade = fadeKernel(ON_NUMBERS);

export function boundFade(format: FloatFormat, t: Interval): Interval {
  let range = overEnds(fade, t);
  if (hasZero(t)) range = join(range, single(0));
  if (contains(t, 1)) range = join(range, ONE);
  return paddedAndRounded(format, range);
}

/** Bounds a * (1 - t) + b * t. Step by step, the two uses of t would be taken as unrelated. */
export function boundMix(format: FloatFormat, a: Interval, b: Interval, t: Interval): Interval {
  const stepByStep = boundSum(
    format,
    boundProduct(format, a, boundDifference(format, ONE, t)),
    boundProduct(format, b, t),
  );
  const allFinite =
    hasFiniteEnds(a) && hasFiniteEnds(b) && hasFiniteEnds(t) && hasFiniteEnds(stepByStep);
  if (isSingle(t) || !allFinite) return stepByStep;

  const corners = join(boundMixAt(format, a, b, t.lo), boundMixAt(format, a, b, t.hi));
  let { lo, hi } = rounded(format, corners);
  // Blending 1 with 1 gives exactly 1, so the pad need not push a blend of colours out of range.
  if (encloses(UNIT, between(t.lo, t.hi))) {
    if (a.hi <= 1 && b.hi <= 1) hi = Math.min(hi, 1);
    if (a.lo >= -1 && b.lo >= -1) lo = Math.max(lo, -1);
  }
  return meet(stepByStep, between(lo, hi, true));
}

/**
 * Bounds the sum of the two rounded terms. Each term plus its pad is convex in every operand, and
 * concave less its pad, so the extremes over a box lie at its corners.
 */
function boundMixAt(format: FloatFormat, a: Interval, b: Interval, t: number): Interval {
  // Two roundings reach the first term and one the second. An underflow costs half a step each.
  const first = paddedTerm(a, 1 - t, 2.01 * format.roundoff);
  const second = paddedTerm(b, t, 1.01 * format.roundoff);
  return between(first.lo + second.lo - format.tiniest, first.hi + second.hi + format.tiniest);
}

function paddedTerm(x: Interval, weight: number, relativeError: number): Interval {
  const lo = Math.min(x.lo * weight, x.hi * weight);
  const hi = Math.max(x.lo * weight, x.hi * weight);
  return between(lo - Math.abs(lo) * relativeError, hi + Math.abs(hi) * relativeError);
}
