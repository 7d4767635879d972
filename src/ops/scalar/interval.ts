import type { Interval, ScalarKind } from "../primitive";
import { hasMinusSign } from "./binary64";

// Math.min and Math.max order -0 below +0, as intervals do. The operators < and > do not.

/** Holds nothing at all: where a join starts, and what disjoint intervals meet in. */
export const EMPTY: Interval = { lo: Infinity, hi: -Infinity, nan: false };
export const ONLY_NAN: Interval = { lo: Infinity, hi: -Infinity, nan: true };

const WHOLE: Readonly<Record<ScalarKind, Interval>> = {
  bool: between(0, 1),
  i32: between(-0x8000_0000, 0x7fff_ffff),
  u32: between(0, 0xffff_ffff),
  f32: between(-Infinity, Infinity, true),
  f16: between(-Infinity, Infinity, true),
};

export function between(lo: number, hi: number, nan = false): Interval {
  return { lo, hi, nan };
}

export function single(x: number): Interval {
  return Number.isNaN(x) ? ONLY_NAN : between(x, x);
}

/** Every value of the kind, with NaN for a float. */
export function whole(kind: ScalarKind): Interval {
  return WHOLE[kind];
}

/** From the lesser of two numbers to the greater. */
export function spanning(x: number, y: number): Interval {
  return between(Math.min(x, y), Math.max(x, y));
}

export function join(a: Interval, b: Interval): Interval {
  if (!hasNumbers(a)) return orNaN(b, a.nan);
  if (!hasNumbers(b)) return orNaN(a, b.nan);
  return between(Math.min(a.lo, b.lo), Math.max(a.hi, b.hi), a.nan || b.nan);
}

/** The values that both hold. */
export function meet(a: Interval, b: Interval): Interval {
  const common = between(Math.max(a.lo, b.lo), Math.min(a.hi, b.hi), a.nan && b.nan);
  return hasNumbers(common) ? common : orNaN(EMPTY, common.nan);
}

export function orNaN(interval: Interval, possible: boolean): Interval {
  return possible && !interval.nan ? between(interval.lo, interval.hi, true) : interval;
}

export function contains(interval: Interval, x: number): boolean {
  return Number.isNaN(x) ? interval.nan : inOrder(interval.lo, x) && inOrder(x, interval.hi);
}

export function encloses(outer: Interval, inner: Interval): boolean {
  if (inner.nan && !outer.nan) return false;
  return !hasNumbers(inner) || (inOrder(outer.lo, inner.lo) && inOrder(inner.hi, outer.hi));
}

/** NaN alone is single. [-0, +0] is not. */
export function isSingle(interval: Interval): boolean {
  return interval.nan ? !hasNumbers(interval) : Object.is(interval.lo, interval.hi);
}

/** The value of an interval that `isSingle`. */
export function singleValue(interval: Interval): number {
  return interval.nan ? NaN : interval.lo;
}

export function isEmpty(interval: Interval): boolean {
  return !interval.nan && !hasNumbers(interval);
}

/** Whether it holds anything other than NaN. */
export function hasNumbers(interval: Interval): boolean {
  return inOrder(interval.lo, interval.hi);
}

/** Whether it holds a zero of either sign. */
export function hasZero(interval: Interval): boolean {
  return interval.lo <= 0 && interval.hi >= 0;
}

export function hasInfinity(interval: Interval): boolean {
  return interval.lo === -Infinity || interval.hi === Infinity;
}

/** Whether both ends are finite. It may still hold NaN. */
export function hasFiniteEnds(interval: Interval): boolean {
  return Number.isFinite(interval.lo) && Number.isFinite(interval.hi);
}

/** The absolute values of an interval that has numbers. */
export function magnitudes({ lo, hi }: Interval): Interval {
  return between(Math.max(lo, -hi, 0), Math.max(-lo, hi));
}

/** Joins a rule's bounds for the floats with a minus sign and for those without. */
export function joinOverSigns(x: Interval, rule: (part: Interval) => Interval): Interval {
  if (hasMinusSign(x.lo) === hasMinusSign(x.hi)) return rule(x);
  return join(rule(between(x.lo, -0)), rule(between(0, x.hi)));
}

/** Bounds a function that is never NaN, and is monotone in either direction. */
export function overEnds(f: (x: number) => number, x: Interval): Interval {
  return spanning(f(x.lo), f(x.hi));
}

/** Bounds a function that is never NaN, and is monotone in each operand while the other is held. */
export function overCorners(
  f: (a: number, b: number) => number,
  a: Interval,
  b: Interval,
): Interval {
  const lowLow = f(a.lo, b.lo);
  const lowHigh = f(a.lo, b.hi);
  const highLow = f(a.hi, b.lo);
  const highHigh = f(a.hi, b.hi);
  return between(
    Math.min(lowLow, lowHigh, highLow, highHigh),
    Math.max(lowLow, lowHigh, highLow, highHigh),
  );
}

function inOrder(x: number, y: number): boolean {
  return x < y || (x === y && (x !== 0 || 1 / x <= 1 / y));
}
