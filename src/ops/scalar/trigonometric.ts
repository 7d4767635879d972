import { powerOfTwo } from "./binary64";
import type { Arithmetic } from "./kernel";
import { factorial, series, seriesSum } from "./series";

const SQRT3 = Math.sqrt(3);

/** Pi in three parts. The first two have 33 bits, so 20-bit multiples of them are exact. */
const PI_HEAD = 0x1_921f_b544 * powerOfTwo(-31);
const PI_MIDDLE = 0x1_0b46_11a6 * powerOfTwo(-65);
const PI_TAIL = 4.044532497591901e-21;
const LARGE_ANGLE = powerOfTwo(20);

/** 1 / pi in parts of 24 bits, enough of them to reduce the greatest f32. */
const INVERSE_PI_PARTS = Float64Array.from(
  [
    0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163,
    0xabdebb,
  ],
  (bits, index) => bits * powerOfTwo(-24 * (index + 1) - 1),
);

// Each series is in powers of x * x.
const alternating = (power: number): number => (power % 2 ? -1 : 1);
const sineTerm = (power: number): number => alternating(power) / factorial(2 * power + 1);
/** sin(x) / x, for |x| up to pi / 2. The last term takes in the next, so that the peak is 1. */
const SINE_SERIES = series(
  10,
  (power) => sineTerm(power) + (power === 9 ? (sineTerm(10) * Math.PI * Math.PI) / 4 : 0),
);
/** atan(x) / x, for |x| up to tan(pi / 12). */
const ATAN_SERIES = series(12, (power) => alternating(power) / (2 * power + 1));

/** Angles must lie within the range of f32. */
export function trigonometricKernels<T, Truth>(arithmetic: Arithmetic<T, Truth>) {
  const { add, sub, mul, div, abs, sqrt, floor, trunc, single, withSignOf } = arithmetic;
  const { negatedIfOdd, less, equal, select, either } = arithmetic;
  const sumSeries = seriesSum(arithmetic);

  const sin = (x: T): T => either(isLarge(x), largeSine, modestSine, x, x);
  const cos = (x: T): T => either(isLarge(x), largeCosine, modestCosine, x, x);
  const tan = (x: T): T => div(sin(x), cos(x));
  const isLarge = (x: T): Truth => less(LARGE_ANGLE, abs(x));

  function modestSine(x: T): T {
    const halfTurns = floor(add(mul(x, 1 / Math.PI), 0.5));
    return sineAfter(halfTurns, without(halfTurns, x));
  }

  function modestCosine(x: T): T {
    const halfTurns = floor(add(mul(x, 1 / Math.PI), 1));
    return sineAfter(halfTurns, without(sub(halfTurns, 0.5), x));
  }

  const without = (halfTurns: T, x: T): T =>
    sub(sub(sub(x, mul(halfTurns, PI_HEAD)), mul(halfTurns, PI_MIDDLE)), mul(halfTurns, PI_TAIL));
  const sineAfter = (halfTurns: T, x: T): T =>
    mul(negatedIfOdd(halfTurns, x), sumSeries(SINE_SERIES, mul(x, x)));

  const largeSine = (x: T): T => largeSineAhead(x, 0);
  const largeCosine = (x: T): T => largeSineAhead(x, 0.5);

  /** Divides by pi in exact pieces, and drops the whole turns from each before adding it. */
  function largeSineAhead(x: T, lead: number): T {
    const head = single(x);
    const tail = sub(x, head);
    let halfTurns = mul(tail, 0);
    let fraction = add(halfTurns, lead);
    for (const part of INVERSE_PI_PARTS) {
      const piece = add(withoutWholeTurns(mul(head, part)), withoutWholeTurns(mul(tail, part)));
      fraction = add(fraction, piece);
      const carry = floor(add(fraction, 0.5));
      halfTurns = add(halfTurns, carry);
      fraction = sub(fraction, carry);
    }
    return sineAfter(halfTurns, mul(fraction, Math.PI));
  }

  const withoutWholeTurns = (halfTurns: T): T => sub(halfTurns, mul(2, trunc(mul(halfTurns, 0.5))));

  const asin = (x: T): T => atan2(x, otherSide(x));
  const acos = (x: T): T => atan2(otherSide(x), x);
  const atan = (x: T): T => atan2(x, 1);
  const otherSide = (x: T): T => sqrt(mul(sub(1, x), add(1, x)));

  /** As in IEEE 754, the signs of zeros pick the quadrant. */
  function atan2(y: T, x: T | number): T {
    const rise = abs(y);
    const run = withSignOf(x, x);
    const isSteep = less(run, rise);
    const least = atanUpToOne(div(select(isSteep, run, rise), select(isSteep, rise, run)));
    const angle = select(
      equal(rise, run),
      select(equal(rise, 0), 0, Math.PI / 4),
      select(isSteep, sub(Math.PI / 2, least), least),
    );
    return withSignOf(y, select(less(withSignOf(x, 1), 0), sub(Math.PI, angle), angle));
  }

  function atanUpToOne(x: T): T {
    const isTurned = less(2 - SQRT3, x);
    const small = select(isTurned, div(sub(mul(x, SQRT3), 1), add(x, SQRT3)), x);
    const angle = mul(small, sumSeries(ATAN_SERIES, mul(small, small)));
    return add(select(isTurned, Math.PI / 6, 0), angle);
  }

  return { sin, cos, tan, asin, acos, atan, atan2 };
}
