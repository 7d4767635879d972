import type { Interval } from "../primitive";
import { paddedAndRounded } from "./arithmetic";
import { exponentialKernels } from "./exponential";
import type { FloatFormat } from "./format";
import {
  between,
  hasInfinity,
  hasNumbers,
  join,
  joinOverSigns,
  magnitudes,
  meet,
  ONLY_NAN,
  orNaN,
  overCorners,
  overEnds,
  single,
} from "./interval";
import { ON_NUMBERS } from "./kernel";
import { nanPropagatingRow, type Rule, type Value } from "./row";
import { trigonometricKernels } from "./trigonometric";

type Kernel = (x: number) => number;
type UnaryRule = (x: Interval) => Interval;

const exponential = exponentialKernels(ON_NUMBERS);
const { exp, exp2, log, log2, pow, inverseSqrt } = exponential;
const { sinh, cosh, tanh, asinh, acosh, atanh } = exponential;
const trigonometric = trigonometricKernels(ON_NUMBERS);
const { asin, acos, atan, atan2 } = trigonometric;
const sin: Kernel = (x) => withinOne(trigonometric.sin(reducible(x)));
const cos: Kernel = (x) => withinOne(trigonometric.cos(reducible(x)));
const tan: Kernel = (x) => trigonometric.tan(reducible(x));

const EVERY_NUMBER = between(-Infinity, Infinity);
const NOT_NEGATIVE = between(-0, Infinity);
const WITHIN_ONE = between(-1, 1);
const FROM_ONE = between(1, Infinity);
/** A range narrower than this holds at most one extreme of a sine, or one pole of the tangent. */
const UNDER_HALF_TURN = 3.1415926;
/** No f32 lies within 1e-9 of a pole, so the tangent is always finite. */
const EVERY_TANGENT = between(-1e9, 1e9);

/** The rows that run a kernel. Their rules bound the kernel in f64, and are padded here. */
export function transcendentalRows(format: FloatFormat) {
  const { kind, round } = format;
  const padded =
    (rule: Rule): Rule =>
    (a, b, c) =>
      paddedAndRounded(format, rule(a, b, c));
  const unary = (value: Value, rule: Rule) => nanPropagatingRow([kind], kind, value, padded(rule));
  const binary = (value: Value, rule: Rule) =>
    nanPropagatingRow([kind, kind], kind, value, padded(rule));

  return {
    sqrt: unary((x) => round(Math.sqrt(x)), monotone(Math.sqrt, NOT_NEGATIVE)),
    inverseSqrt: unary((x) => round(inverseSqrt(x)), boundInverseSqrt),
    exp: unary((x) => round(exp(x)), monotone(exp)),
    exp2: unary((x) => round(exp2(x)), monotone(exp2)),
    log: unary((x) => round(log(x)), monotone(log, NOT_NEGATIVE)),
    log2: unary((x) => round(log2(x)), monotone(log2, NOT_NEGATIVE)),
    pow: binary((base, exponent) => round(pow(base, exponent)), boundPow),
    sin: unary(
      (x) => round(sin(x)),
      (x) => boundWave(sin, cos, x),
    ),
    cos: unary(
      (x) => round(cos(x)),
      (x) => boundWave(cos, minusSin, x),
    ),
    tan: unary((x) => round(tan(x)), boundTan),
    asin: unary((x) => round(asin(x)), monotone(asin, WITHIN_ONE)),
    acos: unary((x) => round(acos(x)), monotone(acos, WITHIN_ONE)),
    atan: unary((x) => round(atan(x)), monotone(atan)),
    atan2: binary((y, x) => round(atan2(y, x)), boundAtan2),
    sinh: unary((x) => round(sinh(x)), monotone(sinh)),
    cosh: unary(
      (x) => round(cosh(x)),
      (x) => overEnds(cosh, magnitudes(x)),
    ),
    tanh: unary((x) => round(tanh(x)), monotone(tanh)),
    asinh: unary((x) => round(asinh(x)), monotone(asinh)),
    acosh: unary((x) => round(acosh(x)), monotone(acosh, FROM_ONE)),
    atanh: unary((x) => round(atanh(x)), monotone(atanh, WITHIN_ONE)),
  };
}

function monotone(kernel: Kernel, domain = EVERY_NUMBER): UnaryRule {
  return (x) => withinDomain(domain, x, (inside) => overEnds(kernel, inside));
}

/** Bounds a function that is NaN outside its domain. */
function withinDomain(domain: Interval, x: Interval, rule: UnaryRule): Interval {
  const inside = meet(x, domain);
  return hasNumbers(inside) ? orNaN(rule(inside), x.lo < domain.lo || x.hi > domain.hi) : ONLY_NAN;
}

/** Only an abstract float gets past f32, and there any angle is as good as another. */
function reducible(angle: number): number {
  return Number.isFinite(Math.fround(angle)) ? angle : angle % (2 * Math.PI);
}

/** Only an abstract float is fine enough to show a wave's last digit passing 1. */
function withinOne(x: number): number {
  return ON_NUMBERS.within(x, 1);
}

/** The root of -0 is -0, so its inverse is minus infinity. */
function boundInverseSqrt(x: Interval): Interval {
  return withinDomain(NOT_NEGATIVE, x, (inside) =>
    joinOverSigns(inside, (part) => overEnds(inverseSqrt, part)),
  );
}

function boundPow(base: Interval, exponent: Interval): Interval {
  return withinDomain(NOT_NEGATIVE, base, (inside) => overCorners(pow, inside, exponent));
}

/** Finds the extremes from the sign of the slope at each end, which holds for huge angles too. */
function boundWave(wave: Kernel, slope: Kernel, x: Interval): Interval {
  const width = x.hi - x.lo;
  if (!(width < 2 * Math.PI)) return orNaN(WITHIN_ONE, hasInfinity(x));
  if (width >= UNDER_HALF_TURN) {
    const middle = x.lo + width / 2;
    return join(
      boundWave(wave, slope, between(x.lo, middle)),
      boundWave(wave, slope, between(middle, x.hi)),
    );
  }
  const ends = overEnds(wave, x);
  const firstSlope = Math.sign(slope(x.lo));
  const turns = firstSlope * slope(x.hi) < 0;
  return turns ? join(ends, single(firstSlope)) : ends;
}

function minusSin(x: number): number {
  return -sin(x);
}

function boundTan(x: Interval): Interval {
  const betweenPoles = x.hi - x.lo < UNDER_HALF_TURN && cos(x.lo) * cos(x.hi) > 0;
  return betweenPoles ? overEnds(tan, x) : orNaN(EVERY_TANGENT, hasInfinity(x));
}

/** The angle is monotone within a quadrant, and the cut runs between the two zeros of y. */
function boundAtan2(y: Interval, x: Interval): Interval {
  return joinOverSigns(y, (rise) => joinOverSigns(x, (run) => overCorners(atan2, rise, run)));
}
