import { powerOfTwo } from "./binary64";
import { roundToHalf } from "./half";

export type FloatKind = "f32" | "f16";
export type IntegerKind = "i32" | "u32";

export interface FloatFormat {
  readonly kind: FloatKind;
  /** To nearest, ties to even. It is monotone, so rounded end points bound a rounded range. */
  readonly round: (x: number) => number;
  /** The greatest relative error of rounding to a normal number, and the gap below 1. */
  readonly roundoff: number;
  /** The least positive value. */
  readonly tiniest: number;
  /** The greatest finite value. */
  readonly greatest: number;
}

export interface IntegerFormat {
  readonly kind: IntegerKind;
  /** Truncates and keeps the low 32 bits. Never gives -0. */
  readonly wrap: (x: number) => number;
}

export const FLOAT_FORMATS: Readonly<Record<FloatKind, FloatFormat>> = {
  f32: {
    kind: "f32",
    round: Math.fround,
    roundoff: powerOfTwo(-24),
    tiniest: powerOfTwo(-149),
    greatest: powerOfTwo(128) - powerOfTwo(104),
  },
  f16: {
    kind: "f16",
    round: roundToHalf,
    roundoff: powerOfTwo(-11),
    tiniest: powerOfTwo(-24),
    greatest: 65504,
  },
};

export const INTEGER_FORMATS: Readonly<Record<IntegerKind, IntegerFormat>> = {
  i32: { kind: "i32", wrap: (x) => x | 0 },
  u32: { kind: "u32", wrap: (x) => x >>> 0 },
};
