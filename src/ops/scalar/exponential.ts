import type { Arithmetic } from "./kernel";
import { factorial, series, seriesSum } from "./series";

/** ln 2 in two parts. The head has 32 bits, so its product with an exponent is exact. */
const LN2_HEAD = 0xb17217f7 / 0x1_0000_0000;
const LN2_TAIL = 1.9082149292705877e-10;
/** Past this, an exponential of either base is zero or infinite in f64. */
const EXPONENT_LIMIT = 1100;
/** Past this, x * x + 1 rounds to x * x. */
const SQUARE_SWAMPS_ONE = 1e9;
/** A whole exponent of this many bits is multiplied out. */
const MULTIPLIED_BITS = 7;
const GREATEST_MULTIPLIED_POWER = 1 << (MULTIPLIED_BITS - 1);

/** (exp(x) - 1) / x, for |x| up to ln(2) / 2. */
const EXP_SERIES = series(12, (power) => 1 / factorial(power + 1));
/** atanh(x) / x in powers of x * x, for |x| up to 0.18. */
const ATANH_SERIES = series(10, (power) => 1 / (2 * power + 1));

export function exponentialKernels<T, Truth>(arithmetic: Arithmetic<T, Truth>) {
  const { add, sub, mul, div, abs, sqrt, floor, within, withSignOf, exponentOf } = arithmetic;
  const { scale, less, equal, both, select, either } = arithmetic;
  const sumSeries = seriesSum(arithmetic);

  function exp(given: T): T {
    const x = within(given, EXPONENT_LIMIT);
    const n = floor(add(mul(x, Math.LOG2E), 0.5));
    return scale(add(1, smallExpMinusOne(sub(sub(x, mul(n, LN2_HEAD)), mul(n, LN2_TAIL)))), n);
  }

  function exp2(given: T): T {
    const x = within(given, EXPONENT_LIMIT);
    const n = floor(add(x, 0.5));
    return scale(add(1, smallExpMinusOne(mul(sub(x, n), Math.LN2))), n);
  }

  const log = (x: T): T => either(isOrdinary(x), ordinaryLog, specialLog, x, x);
  const log2 = (x: T): T => either(isOrdinary(x), ordinaryLog2, specialLog, x, x);
  const isOrdinary = (x: T): Truth => both(less(0, x), less(x, Infinity));
  const specialLog = (x: T): T => select(equal(x, 0), -Infinity, select(less(x, 0), NaN, x));

  function ordinaryLog(x: T): T {
    const n = exponentOf(mul(x, Math.SQRT2));
    return add(mul(n, Math.LN2), smallLogOfOnePlus(sub(scale(x, sub(0, n)), 1)));
  }

  function ordinaryLog2(x: T): T {
    const n = exponentOf(mul(x, Math.SQRT2));
    return add(n, mul(smallLogOfOnePlus(sub(scale(x, sub(0, n)), 1)), Math.LOG2E));
  }

  /** NaN for any negative base, which is outside WGSL's domain even for a whole exponent. */
  function pow(base: T, exponent: T): T {
    const isWhole = equal(floor(within(exponent, GREATEST_MULTIPLIED_POWER)), exponent);
    return either(isWhole, wholePower, anyPower, base, exponent);
  }

  function anyPower(base: T, exponent: T): T {
    // A finite exponent, so that a base of 1 gives 1.
    return exp2(mul(within(exponent, Number.MAX_VALUE), log2(base)));
  }

  /** Multiplying is faster, and keeps an abstract pow(10, 2) from falling just short of 100. */
  function wholePower(base: T, exponent: T): T {
    let product = select(less(-Number.MIN_VALUE, base), 1, NaN);
    let bits = abs(exponent);
    let factor = abs(base);
    for (let bit = 0; bit < MULTIPLIED_BITS; bit++) {
      const half = mul(bits, 0.5);
      bits = floor(half);
      product = select(less(bits, half), mul(product, factor), product);
      factor = mul(factor, factor);
    }
    return select(less(exponent, 0), div(1, product), product);
  }

  function sinh(x: T): T {
    const grown = expMinusOne(abs(x));
    const size = mul(add(grown, div(grown, add(grown, 1))), 0.5);
    return withSignOf(x, select(equal(grown, Infinity), grown, size));
  }

  function cosh(x: T): T {
    const grown = exp(abs(x));
    return mul(add(grown, div(1, grown)), 0.5);
  }

  function tanh(x: T): T {
    const grown = expMinusOne(mul(2, abs(x)));
    return withSignOf(x, select(equal(grown, Infinity), 1, div(grown, add(grown, 2))));
  }

  const asinh = (x: T): T =>
    withSignOf(x, either(less(SQUARE_SWAMPS_ONE, abs(x)), logOfDouble, modestAsinh, abs(x), x));
  const acosh = (x: T): T =>
    select(less(x, 1), NaN, either(less(SQUARE_SWAMPS_ONE, x), logOfDouble, modestAcosh, x, x));
  const atanh = (x: T): T =>
    withSignOf(x, mul(logOfOnePlus(div(mul(2, abs(x)), sub(1, abs(x)))), 0.5));

  const logOfDouble = (x: T): T => add(log(x), Math.LN2);
  const modestAsinh = (x: T): T =>
    logOfOnePlus(add(x, div(mul(x, x), add(1, sqrt(add(1, mul(x, x)))))));
  const modestAcosh = (x: T): T => logOfOnePlus(add(sub(x, 1), sqrt(mul(sub(x, 1), add(x, 1)))));

  const expMinusOne = (x: T): T =>
    either(less(abs(x), Math.LN2 / 2), smallExpMinusOne, largeExpMinusOne, x, x);
  const smallExpMinusOne = (x: T): T => mul(x, sumSeries(EXP_SERIES, x));
  const largeExpMinusOne = (x: T): T => sub(exp(x), 1);

  const logOfOnePlus = (x: T): T =>
    either(less(abs(x), 0.25), smallLogOfOnePlus, largeLogOfOnePlus, x, x);
  const largeLogOfOnePlus = (x: T): T => log(add(1, x));

  /** For 1 + x within a factor of sqrt(2) of 1. */
  function smallLogOfOnePlus(x: T): T {
    const ratio = div(x, add(2, x));
    return mul(add(ratio, ratio), sumSeries(ATANH_SERIES, mul(ratio, ratio)));
  }

  const inverseSqrt = (x: T): T => div(1, sqrt(x));

  return { exp, exp2, log, log2, pow, inverseSqrt, sinh, cosh, tanh, asinh, acosh, atanh };
}
