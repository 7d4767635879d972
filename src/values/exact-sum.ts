/** The least f32 is 2 to the minus this, and the first tally counts in it. */
const LEAST_PLACE = 149;
/** Enough beyond a double's 53 that one more bit can stand for all the rest. */
const SPARE_BITS = 128n;

/**
 * Adds up f32s or 32-bit integers with no rounding. Each power of two has a tally of its own, and
 * a double holds the tally of 2^29 terms of 24 bits exactly.
 */
export class ExactSum {
  private readonly tallies = new Float64Array(256);

  /** The bits of a finite f32. */
  addFloat(word: number): void {
    const exponent = (word >>> 23) & 0xff;
    const significand = (word & 0x7fffff) | (exponent ? 0x800000 : 0);
    this.add(exponent ? exponent - 1 : 0, word >>> 31 ? -significand : significand);
  }

  addInteger(value: number): void {
    const low = value & 0xffff;
    this.add(LEAST_PLACE, low);
    this.add(LEAST_PLACE + 16, (value - low) / 0x10000);
  }

  /** The nearest double to the true quotient. */
  dividedBy(count: number): number {
    const total = this.tallies.reduce(
      (sum, own, place) => sum + (BigInt(own) << BigInt(place)),
      0n,
    );
    const [scaled, divisor] = [(total < 0n ? -total : total) << SPARE_BITS, BigInt(count)];
    const quotient = (scaled / divisor) | (scaled % divisor ? 1n : 0n);
    return (total < 0n ? -1 : 1) * Number(quotient) * 2 ** -(LEAST_PLACE + Number(SPARE_BITS));
  }

  private add(place: number, amount: number): void {
    this.tallies[place] = (this.tallies[place] ?? 0) + amount;
  }
}
