import type { Interval } from "../primitive";
import { hasMinusSign } from "./binary64";
import type { FloatFormat } from "./format";
import {
  between,
  hasInfinity,
  hasNumbers,
  hasZero,
  joinOverSigns,
  ONLY_NAN,
  orNaN,
  overCorners,
} from "./interval";

const KERNEL_PAD = 1e-11;

// Bounds of + - * / on floats. They take any operands, NaN alone included, so they compose.

export function boundSum(format: FloatFormat, a: Interval, b: Interval): Interval {
  if (!hasNumbers(a) || !hasNumbers(b)) return ONLY_NAN;
  const infinitiesCancel =
    (a.hi === Infinity && b.lo === -Infinity) || (a.lo === -Infinity && b.hi === Infinity);
  const lo = format.round(a.lo + b.lo);
  const hi = format.round(a.hi + b.hi);
  // An end is NaN only when one operand is a lone infinity, which the other end then equals.
  return between(
    Number.isNaN(lo) ? Infinity : lo,
    Number.isNaN(hi) ? -Infinity : hi,
    a.nan || b.nan || infinitiesCancel,
  );
}

export function boundDifference(format: FloatFormat, a: Interval, b: Interval): Interval {
  return boundSum(format, a, negated(b));
}

export function boundProduct(format: FloatFormat, a: Interval, b: Interval): Interval {
  if (!hasNumbers(a) || !hasNumbers(b)) return ONLY_NAN;
  const zeroTimesInfinity = (hasZero(a) && hasInfinity(b)) || (hasInfinity(a) && hasZero(b));
  const products = rounded(format, overCorners(productOrZero, a, b));
  return orNaN(products, a.nan || b.nan || zeroTimesInfinity);
}

export function boundQuotient(format: FloatFormat, a: Interval, b: Interval): Interval {
  if (!hasNumbers(a) || !hasNumbers(b)) return ONLY_NAN;
  const indeterminate = (hasZero(a) && hasZero(b)) || (hasInfinity(a) && hasInfinity(b));
  const quotients = joinOverSigns(b, (divisor) => overCorners(quotientOrZero, a, divisor));
  return orNaN(rounded(format, quotients), a.nan || b.nan || indeterminate);
}

export function negated(x: Interval): Interval {
  return between(-x.hi, -x.lo, x.nan);
}

export function rounded({ round }: FloatFormat, x: Interval): Interval {
  return between(round(x.lo), round(x.hi), x.nan);
}

/**
 * Rounds the bound of a kernel that may not be quite monotone. The pad is far above any kernel's
 * error and far below an f32 step, and is relative, so exact limits such as 0 and 1 survive it.
 */
export function paddedAndRounded({ round }: FloatFormat, { lo, hi, nan }: Interval): Interval {
  return between(
    round(lo * (lo < 0 ? 1 + KERNEL_PAD : 1 - KERNEL_PAD)),
    round(hi * (hi < 0 ? 1 - KERNEL_PAD : 1 + KERNEL_PAD)),
    nan,
  );
}

function productOrZero(a: number, b: number): number {
  return zeroForNaN(a * b, a, b);
}

function quotientOrZero(a: number, b: number): number {
  return zeroForNaN(a / b, a, b);
}

/** A signed zero in place of NaN keeps the operation monotone, so its corners still bound it. */
function zeroForNaN(result: number, a: number, b: number): number {
  if (!Number.isNaN(result)) return result;
  return hasMinusSign(a) === hasMinusSign(b) ? 0 : -0;
}
