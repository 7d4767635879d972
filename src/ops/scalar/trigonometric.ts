// Like the exponential kernels, these use only operations that IEEE 754 fixes.

import { hasMinusSign, powerOfTwo, withSignOf } from "./binary64";
import { factorial, series, sumSeries } from "./series";

const HALF_PI = Math.PI / 2;
const SQRT3 = Math.sqrt(3);

/** pi / 2 in three parts. The first two have 33 bits, so 20-bit multiples of them are exact. */
const HALF_PI_HEAD = 0x1_921f_b544 * powerOfTwo(-32);
const HALF_PI_MIDDLE = 0x1_0b46_11a6 * powerOfTwo(-66);
const HALF_PI_TAIL = 2.0222662487959506e-21;
const LARGE_ANGLE = powerOfTwo(20);

/** 2 / pi in parts of 24 bits, enough of them to reduce the greatest f32. */
const TWO_OVER_PI_PARTS = Float64Array.from(
  [
    0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163,
    0xabdebb,
  ],
  (bits, index) => bits * powerOfTwo(-24 * (index + 1)),
);

// Each series is in powers of -x * x.
/** sin(x) / x, for |x| up to pi / 4. */
const SINE_SERIES = series(8, (power) => 1 / factorial(2 * power + 1));
/** cos(x), for |x| up to pi / 4. */
const COSINE_SERIES = series(8, (power) => 1 / factorial(2 * power));
/** atan(x) / x, for |x| up to tan(pi / 12). */
const ATAN_SERIES = series(12, (power) => 1 / (2 * power + 1));

export function sin(x: number): number {
  return x === 0 ? x : sineAhead(x, 0);
}

export function cos(x: number): number {
  return sineAhead(x, 1);
}

export function tan(x: number): number {
  return sin(x) / cos(x);
}

export function asin(x: number): number {
  return atan2(x, Math.sqrt((1 - x) * (1 + x)));
}

export function acos(x: number): number {
  return atan2(Math.sqrt((1 - x) * (1 + x)), x);
}

export function atan(x: number): number {
  return atan2(x, 1);
}

/** As in IEEE 754, the signs of zeros pick the quadrant. */
export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  let angle: number;
  if (rise === run) angle = rise === 0 ? 0 : Math.PI / 4;
  else angle = rise < run ? atanUpToOne(rise / run) : HALF_PI - atanUpToOne(run / rise);
  return withSignOf(y, hasMinusSign(x) ? Math.PI - angle : angle);
}

/** The sine of x plus a whole number of quarter turns. */
function sineAhead(x: number, quarterTurns: number): number {
  if (!(Math.abs(x) < LARGE_ANGLE)) return sineAheadOfLarge(x, quarterTurns);
  const n = Math.floor(x * (2 / Math.PI) + 0.5);
  const rest = x - n * HALF_PI_HEAD - n * HALF_PI_MIDDLE - n * HALF_PI_TAIL;
  return sineInQuadrant(n + quarterTurns, rest);
}

/** Multiplies by 2 / pi in exact pieces, and drops the whole turns from each before adding it. */
function sineAheadOfLarge(x: number, quarterTurns: number): number {
  if (!Number.isFinite(x)) return NaN;
  const head = Math.fround(x);
  // Only an abstract float gets past f32, and there any angle is as good as another.
  if (!Number.isFinite(head)) return sineAhead(x % (2 * Math.PI), quarterTurns);
  let quadrant = quarterTurns;
  let fraction = 0;
  for (let index = 0; index < TWO_OVER_PI_PARTS.length; index++) {
    const part = TWO_OVER_PI_PARTS[index] ?? 0;
    fraction += withoutWholeTurns(head * part) + withoutWholeTurns((x - head) * part);
    const carry = Math.floor(fraction + 0.5);
    quadrant += carry;
    fraction -= carry;
  }
  return sineInQuadrant(quadrant, fraction * HALF_PI);
}

function withoutWholeTurns(quarterTurns: number): number {
  return quarterTurns - 4 * Math.trunc(quarterTurns / 4);
}

function sineInQuadrant(quadrant: number, x: number): number {
  const sine = quadrant & 1 ? sumSeries(COSINE_SERIES, -x * x) : x * sumSeries(SINE_SERIES, -x * x);
  return quadrant & 2 ? -sine : sine;
}

function atanUpToOne(x: number): number {
  if (x <= 2 - SQRT3) return smallAtan(x);
  return Math.PI / 6 + smallAtan((x * SQRT3 - 1) / (x + SQRT3));
}

function smallAtan(x: number): number {
  return x * sumSeries(ATAN_SERIES, -x * x);
}
