import type { Interval } from "../primitive";
import { boundDifference, boundProduct, boundQuotient, boundSum, negated } from "./arithmetic";
import { exponentOf, scaleByPowerOfTwo } from "./binary64";
import { boundFade, boundMix, fade } from "./blend";
import type { FloatFormat } from "./format";
import {
  between,
  EMPTY,
  hasFiniteEnds,
  hasInfinity,
  hasNumbers,
  hasZero,
  join,
  joinOverSigns,
  magnitudes,
  meet,
  overCorners,
  overEnds,
  single,
  spanning,
} from "./interval";
import { orderingRows, truth, universalRows } from "./logic";
import { boundFract, boundRemainder } from "./remainder";
import { nanPropagatingRow, row, type Rule, type Value } from "./row";

/** The float rows that need no approximation. Each value rounds for itself, to stay one call. */
export function floatRows(format: FloatFormat) {
  const { kind, round } = format;
  const unary = (value: Value, rule: Rule) => nanPropagatingRow([kind], kind, value, rule);
  const binary = (value: Value, rule: Rule) => row([kind, kind], kind, value, rule);
  const staircase = (f: (x: number) => number) => unary(f, (x) => overEnds(f, x));
  const square = (x: number) => round(x * x);
  const ldexp = (x: number, exponent: number) => round(scaleByPowerOfTwo(x, exponent));

  return {
    add: binary(
      (a, b) => round(a + b),
      (a, b) => boundSum(format, a, b),
    ),
    sub: binary(
      (a, b) => round(a - b),
      (a, b) => boundDifference(format, a, b),
    ),
    mul: binary(
      (a, b) => round(a * b),
      (a, b) => boundProduct(format, a, b),
    ),
    div: binary(
      (a, b) => round(a / b),
      (a, b) => boundQuotient(format, a, b),
    ),
    rem: binary(
      (a, b) => round(a - round(b * Math.trunc(round(a / b)))),
      (a, b) => boundRemainder(format, a, b),
    ),
    min: binary(minimum, (a, b) => boundExtreme(Math.min, a, b)),
    max: binary(maximum, (a, b) => boundExtreme(Math.max, a, b)),
    neg: unary((x) => -x, negated),
    abs: unary((x) => Math.abs(x), magnitudes),
    floor: staircase((x) => Math.floor(x)),
    ceil: staircase((x) => Math.ceil(x)),
    trunc: staircase((x) => Math.trunc(x)),
    round: staircase(roundTiesToEven),
    sign: staircase((x) => (x === 0 ? 0 : Math.sign(x))),
    fract: unary(
      (x) => round(x - Math.floor(x)),
      (x) => boundFract(format, x),
    ),
    square: unary(square, (x) => overEnds(square, magnitudes(x))),
    fade: unary(
      (t) => round(fade(t)),
      (t) => boundFade(format, t),
    ),
    mix: row(
      [kind, kind, kind],
      kind,
      (a, b, t) => round(round(a * round(1 - t)) + round(b * t)),
      (a, b, t) => boundMix(format, a, b, t),
    ),
    ldexp: nanPropagatingRow([kind, "i32"], kind, ldexp, (x, exponent) =>
      overCorners(ldexp, x, exponent),
    ),
    frexpFraction: unary(frexpFraction, (x) => joinOverSigns(x, boundFrexpFraction)),
    frexpExponent: row([kind], "i32", frexpExponent, (x) => boundFrexpExponent(format, x)),
    isFinite: row(
      [kind],
      "bool",
      (x) => (Number.isFinite(x) ? 1 : 0),
      (x) => truth(hasNumbers(x) && x.lo < Infinity && x.hi > -Infinity, x.nan || hasInfinity(x)),
    ),
    ...orderingRows(kind),
    ...universalRows(kind),
  };
}

function minimum(a: number, b: number): number {
  return Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.min(a, b);
}

function maximum(a: number, b: number): number {
  return Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.max(a, b);
}

function boundExtreme(pick: (a: number, b: number) => number, a: Interval, b: Interval): Interval {
  let result = hasNumbers(a) && hasNumbers(b) ? between(pick(a.lo, b.lo), pick(a.hi, b.hi)) : EMPTY;
  if (a.nan) result = join(result, b);
  if (b.nan) result = join(result, a);
  return between(result.lo, result.hi, a.nan && b.nan);
}

function roundTiesToEven(x: number): number {
  const tiesUp = Math.round(x);
  return tiesUp - x === 0.5 && tiesUp % 2 !== 0 ? tiesUp - 1 : tiesUp;
}

function frexpFraction(x: number): number {
  return scaleByPowerOfTwo(x, -frexpExponent(x));
}

/** WGSL leaves infinities and NaN open. As in C, they keep their value, with exponent 0. */
function frexpExponent(x: number): number {
  return x === 0 || !Number.isFinite(x) ? 0 : exponentOf(x) + 1;
}

/** For values of one sign. */
function boundFrexpFraction(x: Interval): Interval {
  const ends = spanning(frexpFraction(x.lo), frexpFraction(x.hi));
  const inOneBinade = hasFiniteEnds(x) && !hasZero(x) && exponentOf(x.lo) === exponentOf(x.hi);
  if (inOneBinade || x.lo === x.hi) return ends;
  return join(ends, x.lo < 0 ? between(-1, -0.5) : between(0.5, 1));
}

function boundFrexpExponent(format: FloatFormat, x: Interval): Interval {
  const special = x.nan || hasZero(x) || hasInfinity(x) ? single(0) : EMPTY;
  if (!hasNumbers(x)) return special;
  const ordinary = meet(magnitudes(x), between(format.tiniest, format.greatest));
  return hasNumbers(ordinary) ? join(special, overEnds(frexpExponent, ordinary)) : special;
}
