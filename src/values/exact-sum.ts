/** The least f32 is 2 to the minus this, so every value is a whole number of those. */
const LEAST_PLACE = 149;
/** Enough beyond a double's 53 that one more bit can stand for all the rest. */
const SPARE_BITS = 128;

// A sum is kept as doubles that never round. One holds the sum of 2^29 f32s that share an exponent,
// or of 2^21 integers of 32 bits.

export const TALLY_COUNT = 256;

export const tallyOfFloat = (word: number): number => (word >>> 23) & 0xff;
export const tallyOfInteger = (index: number): number => index >>> 21;

/** The nearest double to the true quotient. */
export function exactMean(tallies: Float64Array, count: number): number {
  const total = tallies.reduce((sum, own) => sum + BigInt(own * 2 ** LEAST_PLACE), 0n);
  const [scaled, divisor] = [(total < 0n ? -total : total) << BigInt(SPARE_BITS), BigInt(count)];
  const quotient = (scaled / divisor) | (scaled % divisor ? 1n : 0n);
  return (total < 0n ? -1 : 1) * Number(quotient) * 2 ** -(LEAST_PLACE + SPARE_BITS);
}
