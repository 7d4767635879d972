import { floatFromBits, toWord } from "../ops/words";

export type NumberKind = "f32" | "i32" | "u32" | "bool";

/** How numbers are written. In base 16 or 2 a number shows all its bits, and so does a float. */
export interface Notation {
  readonly radix: 10 | 16 | 2;
  /** Significant digits of a decimal float. Absent for the fewest that identify it. */
  readonly precision?: number;
}

export const DECIMAL: Notation = { radix: 10 };

/** The ways to write a word's bits, with how many of them each digit holds. */
export const DIGIT_BITS = { hex: 4, binary: 1 } as const;
export type BitsKind = keyof typeof DIGIT_BITS;

/** Nine significant digits tell any two f32 values apart. */
export const MAX_PRECISION = 9;

/** Decimal exponents outside this range are written out, as in `1.5e12`. */
const MIN_PLAIN_EXPONENT = -5;
const MAX_PLAIN_EXPONENT = 8;

/** The text of the f32 nearest to `x`, in the fewest digits that identify it. */
export function formatFloat(x: number): string {
  return formatBits(toWord(x, "f32"), "f32");
}

/**
 * The text that `lens_format` in format.wgsl gives for the same bits. A float is rounded to
 * `precision` significant digits, from 1 to 9. For hex and binary it is the twin of
 * `lens_format_bits`, and shows so many of the lowest digits.
 */
export function formatBits(bits: number, kind: NumberKind | BitsKind, precision?: number): string {
  switch (kind) {
    case "hex":
    case "binary": {
      const digits = precision ?? 32 / DIGIT_BITS[kind];
      const text = (bits >>> 0).toString(2 ** DIGIT_BITS[kind]).toUpperCase();
      return (kind === "hex" ? "0x" : "0b") + text.padStart(digits, "0").slice(-digits);
    }
    case "bool":
      return String(bits !== 0);
    case "i32":
      return String(bits | 0);
    case "u32":
      return String(bits >>> 0);
    case "f32":
      return formatRounded(floatFromBits(bits), precision ?? shortestPrecision(bits));
  }
}

/** The fewest significant digits that read back as the same f32. */
export function shortestPrecision(bits: number): number {
  const x = floatFromBits(bits);
  if (!Number.isFinite(x)) return 1;
  // 123456790 reads back as the f32 123456792, but would be taken for an exact integer.
  const looksExact = Number.isInteger(x) && Math.abs(x) < 10 ** (MAX_PLAIN_EXPONENT + 1);
  for (let precision = 1; precision < MAX_PRECISION; precision++) {
    const rounded = Number(x.toPrecision(precision));
    if ((looksExact ? rounded : Math.fround(rounded)) === x) return precision;
  }
  return MAX_PRECISION;
}

function formatRounded(x: number, precision: number): string {
  if (Number.isNaN(x)) return "NaN";
  if (!Number.isFinite(x)) return x < 0 ? "-Inf" : "Inf";
  if (Object.is(x, -0)) return "-0";
  const rounded = Number(x.toPrecision(precision));
  const scientific = rounded.toExponential();
  const exponent = Number(scientific.slice(scientific.indexOf("e") + 1));
  const isPlain = exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT;
  return isPlain ? String(rounded) : scientific.replace("+", "");
}
