const scratch = new DataView(new ArrayBuffer(8));
const BIAS = 1023;
const TWO_TO_64 = 0x1_0000_0000 * 0x1_0000_0000;
/** A table, because reading an f64 just written as two words stalls the processor. */
const POWERS_OF_TWO = Float64Array.from({ length: 2 * BIAS + 1 }, (_, field) =>
  fromExponentField(field),
);

/** True for -0 as well. */
export function hasMinusSign(x: number): boolean {
  return x < 0 || (x === 0 && 1 / x < 0);
}

export function withSignOf(x: number, magnitude: number): number {
  return hasMinusSign(x) ? -magnitude : magnitude;
}

/** floor(log2(|x|)), exactly, for a finite x that is not zero. */
export function exponentOf(x: number): number {
  scratch.setFloat64(0, x);
  const field = (scratch.getUint32(0) >>> 20) & 0x7ff;
  return field === 0 && x !== 0 ? exponentOf(x * TWO_TO_64) - 64 : field - BIAS;
}

/** x times 2 to the n, for any integer n. */
export function scaleByPowerOfTwo(x: number, n: number): number {
  if (n > -BIAS && n <= BIAS) return x * powerOfTwo(n);
  // Three steps reach from the least f64 past the greatest.
  const clamped = Math.max(-2200, Math.min(n, 2200));
  const third = Math.trunc(clamped / 3);
  return x * powerOfTwo(clamped - 2 * third) * powerOfTwo(third) * powerOfTwo(third);
}

/** For an integer from -1022 to 1023. JavaScript does not promise that its own power is exact. */
export function powerOfTwo(n: number): number {
  return POWERS_OF_TWO[n + BIAS] ?? NaN;
}

function fromExponentField(field: number): number {
  scratch.setUint32(0, field << 20);
  scratch.setUint32(4, 0);
  return scratch.getFloat64(0);
}
