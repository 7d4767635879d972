// JavaScript leaves the results of Math.exp and its kin to the engine. These kernels use only
// operations that IEEE 754 fixes, so they give the same bits everywhere.

import { exponentOf, scaleByPowerOfTwo, withSignOf } from "./binary64";
import { factorial, series, sumSeries } from "./series";

/** ln 2 in two parts. The head has 32 bits, so its product with an exponent is exact. */
const LN2_HEAD = 0xb17217f7 / 0x1_0000_0000;
const LN2_TAIL = 1.9082149292705877e-10;
/** Past this, an exponential of either base is zero or infinite in f64. */
const EXPONENT_LIMIT = 1100;
/** Past this, x * x + 1 rounds to x * x. */
const SQUARE_SWAMPS_ONE = 1e9;
const GREATEST_MULTIPLIED_POWER = 64;

/** (exp(x) - 1) / x, for |x| up to ln(2) / 2. */
const EXP_SERIES = series(12, (power) => 1 / factorial(power + 1));
/** atanh(x) / x in powers of x * x, for |x| up to 0.18. */
const ATANH_SERIES = series(10, (power) => 1 / (2 * power + 1));

export function exp(x: number): number {
  if (!(Math.abs(x) < EXPONENT_LIMIT)) return x < 0 ? 0 : x * Infinity;
  const n = Math.floor(x * Math.LOG2E + 0.5);
  return scaleByPowerOfTwo(1 + smallExpMinusOne(x - n * LN2_HEAD - n * LN2_TAIL), n);
}

export function exp2(x: number): number {
  if (!(Math.abs(x) < EXPONENT_LIMIT)) return x < 0 ? 0 : x * Infinity;
  const n = Math.floor(x + 0.5);
  return scaleByPowerOfTwo(1 + smallExpMinusOne((x - n) * Math.LN2), n);
}

export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return logOfSpecial(x);
  const n = nearestExponent(x);
  return n * Math.LN2 + smallLogOfOnePlus(scaleByPowerOfTwo(x, -n) - 1);
}

export function log2(x: number): number {
  if (!(x > 0 && x < Infinity)) return logOfSpecial(x);
  const n = nearestExponent(x);
  return n + smallLogOfOnePlus(scaleByPowerOfTwo(x, -n) - 1) * Math.LOG2E;
}

/** NaN for any negative base, which is outside WGSL's domain even for a whole exponent. */
export function pow(base: number, exponent: number): number {
  if (!(base >= 0) || Number.isNaN(exponent)) return NaN;
  if (base === 1) return 1;
  const count = Math.abs(exponent);
  if (count > GREATEST_MULTIPLIED_POWER || count !== Math.floor(count)) {
    return exp2(exponent * log2(base));
  }
  // Multiplying is faster, and keeps an abstract pow(10, 2) from falling just short of 100.
  let product = 1;
  for (let bits = count, factor = Math.abs(base); bits > 0; bits >>= 1, factor *= factor) {
    if (bits & 1) product *= factor;
  }
  return exponent < 0 ? 1 / product : product;
}

export function sinh(x: number): number {
  const grown = expMinusOne(Math.abs(x));
  return withSignOf(x, grown === Infinity ? grown : (grown + grown / (grown + 1)) / 2);
}

export function cosh(x: number): number {
  const grown = exp(Math.abs(x));
  return (grown + 1 / grown) / 2;
}

export function tanh(x: number): number {
  const grown = expMinusOne(2 * Math.abs(x));
  return withSignOf(x, grown === Infinity ? 1 : grown / (grown + 2));
}

export function asinh(x: number): number {
  const size = Math.abs(x);
  if (size > SQUARE_SWAMPS_ONE) return withSignOf(x, log(size) + Math.LN2);
  return withSignOf(x, logOfOnePlus(size + (x * x) / (1 + Math.sqrt(1 + x * x))));
}

export function acosh(x: number): number {
  if (x < 1) return NaN;
  if (x > SQUARE_SWAMPS_ONE) return log(x) + Math.LN2;
  return logOfOnePlus(x - 1 + Math.sqrt((x - 1) * (x + 1)));
}

export function atanh(x: number): number {
  const size = Math.abs(x);
  return withSignOf(x, logOfOnePlus((2 * size) / (1 - size)) / 2);
}

function expMinusOne(x: number): number {
  return Math.abs(x) < Math.LN2 / 2 ? smallExpMinusOne(x) : exp(x) - 1;
}

function smallExpMinusOne(x: number): number {
  return x * sumSeries(EXP_SERIES, x);
}

function logOfOnePlus(x: number): number {
  return Math.abs(x) < 0.25 ? smallLogOfOnePlus(x) : log(1 + x);
}

/** For 1 + x within a factor of sqrt(2) of 1. */
function smallLogOfOnePlus(x: number): number {
  const ratio = x / (2 + x);
  return 2 * ratio * sumSeries(ATANH_SERIES, ratio * ratio);
}

function nearestExponent(x: number): number {
  return x > 1 ? exponentOf(x * Math.SQRT1_2) + 1 : exponentOf(x * Math.SQRT2);
}

function logOfSpecial(x: number): number {
  return x === 0 ? -Infinity : x < 0 ? NaN : x;
}
