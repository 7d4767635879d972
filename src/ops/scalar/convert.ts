import { cached } from "../../text/cached";
import type { Interval, Primitive, ScalarKind } from "../primitive";
import { isFloat, isInteger } from "../types";
import { floatFromBits, toWord } from "../words";
import { rounded } from "./arithmetic";
import { withSignOf } from "./binary64";
import { FLOAT_FORMATS, INTEGER_FORMATS, type FloatKind, type IntegerKind } from "./format";
import { halfFromBits, halfToBits } from "./half";
import { joinOverPatterns, wrapped } from "./integer-range";
import {
  between,
  EMPTY,
  hasNumbers,
  hasZero,
  join,
  joinOverSigns,
  ONLY_NAN,
  orNaN,
  overEnds,
  single,
  spanning,
  whole,
} from "./interval";
import { truth } from "./logic";
import { row, toPrimitive, type Row } from "./row";

/** A float saturates at the last integer that both kinds hold (WGSL, Floating Point Conversion). */
export const SATURATION: Readonly<Record<FloatKind, Record<IntegerKind, Interval>>> = {
  f32: { i32: between(-2147483648, 2147483520), u32: between(0, 4294967040) },
  f16: { i32: between(-65504, 65504), u32: between(0, 65504) },
};

/** Engines differ in which NaN they store, so every NaN shows the bits of this one. */
export const QUIET_NAN = 0x7fc0_0000;

const primitives = new Map<string, Primitive>();

/** WGSL's value conversion, as in `f32(x)`. */
export function conversion(from: ScalarKind, to: ScalarKind): Primitive {
  return primitiveFor(`convert<${to}>`, from, () => conversionRow(from, to));
}

/** Keeps the bits: among f32, i32 and u32, or between an f16 and the low half of a u32. */
export function reinterpretation(from: ScalarKind, to: ScalarKind): Primitive {
  return primitiveFor(`bitcast<${to}>`, from, () => reinterpretationRow(from, to));
}

function primitiveFor(name: string, from: ScalarKind, makeRow: () => Row): Primitive {
  return cached(primitives, `${name}(${from})`, () => toPrimitive(name, makeRow()));
}

function conversionRow(from: ScalarKind, to: ScalarKind): Row {
  if (from === to || from === "bool")
    return row(
      [from],
      to,
      (x) => x,
      (x) => x,
    );
  if (to === "bool") {
    return row(
      [from],
      to,
      (x) => (x !== 0 ? 1 : 0),
      (x) => truth(x.nan || x.lo !== 0 || x.hi !== 0, hasZero(x)),
    );
  }
  if (isFloat(to)) {
    const format = FLOAT_FORMATS[to];
    return row([from], to, format.round, (x) => (hasNumbers(x) ? rounded(format, x) : ONLY_NAN));
  }
  if (isFloat(from)) {
    const { lo, hi } = SATURATION[from][to];
    // Wrapping truncates, and turns NaN and -0 into 0.
    const { wrap } = INTEGER_FORMATS[to];
    const value = (x: number) => wrap(Math.min(Math.max(x, lo), hi));
    return row([from], to, value, (x) => boundFromFloat(value, x));
  }
  const format = INTEGER_FORMATS[to];
  return row([from], to, format.wrap, (x) => wrapped(format, x));
}

function reinterpretationRow(from: ScalarKind, to: ScalarKind): Row {
  if (from === to || (isInteger(from) && isInteger(to))) return conversionRow(from, to);
  if (from === "f32" && isInteger(to)) {
    const { wrap } = INTEGER_FORMATS[to];
    const value = (x: number) => wrap(floatToBits(x));
    return row([from], to, value, (x) => boundFromFloat(value, x));
  }
  if (isInteger(from) && to === "f32") {
    return row([from], to, floatFromBits, (x) =>
      joinOverPatterns(x, (patterns) => boundDecoded(floatFromBits, patterns)),
    );
  }
  if (from === "f16" && to === "u32")
    return row([from], to, halfToBits, (x) => boundFromFloat(halfToBits, x));
  if (from === "u32" && to === "f16") {
    return row([from], to, halfFromBits, (x) =>
      x.lo >>> 15 === x.hi >>> 15 ? boundDecoded(halfFromBits, x) : whole(to),
    );
  }
  throw new Error(`There is no reinterpretation of ${from} as ${to}`);
}

/** Bounds a function from floats to integers that is monotone on each side of zero. */
function boundFromFloat(value: (x: number) => number, x: Interval): Interval {
  const numbers = hasNumbers(x) ? joinOverSigns(x, (part) => overEnds(value, part)) : EMPTY;
  return x.nan ? join(numbers, single(value(NaN))) : numbers;
}

/** Patterns of one sign count up through the magnitudes to infinity, and the rest are NaN. */
function boundDecoded(decode: (bits: number) => number, patterns: Interval): Interval {
  const first = decode(patterns.lo);
  const last = decode(patterns.hi);
  if (Number.isNaN(first)) return ONLY_NAN;
  if (!Number.isNaN(last)) return spanning(first, last);
  return orNaN(spanning(first, withSignOf(first, Infinity)), true);
}

function floatToBits(x: number): number {
  return Number.isNaN(x) ? QUIET_NAN : toWord(x, "f32");
}
