import { exponentOf, hasMinusSign, powerOfTwo, withSignOf } from "./binary64";

const FRACTION_BITS = 10;
const LEAST_EXPONENT = -14;
const SIGN_BIT = 0x8000;
const INFINITY_BITS = 0x7c00;
const QUIET_NAN_BITS = 0x7e00;
/** Halfway from the greatest f16 to the next power of two. */
export const HALF_OVERFLOW = 65520;

/** The nearest f16, ties to even. */
export function roundToHalf(x: number): number {
  if (x === 0 || Number.isNaN(x)) return x;
  const magnitude = Math.abs(x);
  if (magnitude >= HALF_OVERFLOW) return x * Infinity;
  // The f64 values next to `shift` are one f16 step apart, so the addition does the rounding.
  const shift = powerOfTwo(halfExponent(magnitude) - FRACTION_BITS + 52);
  return withSignOf(x, magnitude + shift - shift);
}

/** The bits of the nearest f16. Every NaN gives the same quiet NaN. */
export function halfToBits(x: number): number {
  if (Number.isNaN(x)) return QUIET_NAN_BITS;
  const sign = hasMinusSign(x) ? SIGN_BIT : 0;
  const magnitude = roundToHalf(Math.abs(x));
  if (magnitude === Infinity) return sign | INFINITY_BITS;
  const exponent = halfExponent(magnitude);
  // A normal number's leading one carries into the exponent field, which completes the bias.
  const significand = magnitude * powerOfTwo(FRACTION_BITS - exponent);
  return sign | (((exponent - LEAST_EXPONENT) << FRACTION_BITS) + significand);
}

/** Reads the low 16 bits. */
export function halfFromBits(bits: number): number {
  const sign = bits & SIGN_BIT ? -1 : 1;
  const field = (bits & INFINITY_BITS) >>> FRACTION_BITS;
  const fraction = bits & 0x3ff;
  if (field === 31) return fraction === 0 ? sign * Infinity : NaN;
  if (field === 0) return sign * fraction * powerOfTwo(LEAST_EXPONENT - FRACTION_BITS);
  return sign * (0x400 + fraction) * powerOfTwo(field - 1 + LEAST_EXPONENT - FRACTION_BITS);
}

function halfExponent(magnitude: number): number {
  return Math.max(exponentOf(magnitude), LEAST_EXPONENT);
}
