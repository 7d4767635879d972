import type { Origin } from "../../ir/code";
import type { Interval, Primitive } from "../../ops/primitive";
import { FLOAT_FORMATS } from "../../ops/scalar/format";
import { hasZero, meet, single } from "../../ops/scalar/interval";
import { magnitudeOf } from "./line";
import { roundedRange } from "./neighbours";
import { type Operation, operationOf } from "./operation";
import { type Polynomial, derivative, plus, product, rangeFinder, valueAt } from "./polynomial";

/** Sums and products of f32 constants and one f32 variable, such as a fade curve in any spelling. */
export interface Formula {
  readonly value: (x: number) => number;
  readonly stepByStep: (x: Interval) => Interval;
  /** What it would be with no rounding. */
  readonly exact: Polynomial;
  /** The same with every sign made positive, and that with every step rounded up. */
  readonly absolute: Polynomial;
  readonly inflated: Polynomial;
  /** How many times the variable occurs, and how many steps there are. */
  readonly uses: number;
  readonly steps: number;
}

const { roundoff, tiniest } = FLOAT_FORMATS.f32;
/** A variable beyond this is bounded step by step. Within it, no step may overflow. */
const REACH = 64;
const MAX_DEGREE = 7;
const MAX_STEPS = 24;

export const VARIABLE: Formula = {
  value: (x) => x,
  stepByStep: (x) => x,
  exact: [0, 1],
  absolute: [0, 1],
  inflated: [0, 1],
  uses: 1,
  steps: 0,
};

export function constantFormula(value: number): Formula {
  const [range, absolute] = [single(value), [Math.abs(value)]];
  const sizes = { exact: [value], absolute, inflated: absolute, uses: 0, steps: 0 };
  return { value: () => value, stepByStep: () => range, ...sizes };
}

/** Undefined unless the step keeps it a small polynomial. */
export function extended(step: Primitive, a: Formula, b: Formula): Formula | undefined {
  const { name, result, value, bound } = step;
  const isProduct = name === "mul" || name === "square";
  if (result !== "f32" || !(isProduct || name === "add" || name === "sub")) return undefined;
  const combine = isProduct ? product : plus;
  const exact = name === "sub" ? plus(a.exact, b.exact, -1) : combine(a.exact, b.exact);
  const inflated = plus(product(combine(a.inflated, b.inflated), [1 + 1.01 * roundoff]), [tiniest]);
  const steps = a.steps + b.steps + 1;
  if (exact.length > MAX_DEGREE + 1 || steps > MAX_STEPS || !(valueAt(inflated, REACH) < 1e30))
    return undefined;
  return {
    value: (x) => value(a.value(x), b.value(x), 0),
    stepByStep: (x) => bound(a.stepByStep(x), b.stepByStep(x), x),
    exact,
    absolute: combine(a.absolute, b.absolute),
    inflated,
    // A square has a tight rule of its own.
    uses: name === "square" ? a.uses : a.uses + b.uses,
    steps,
  };
}

/** Bounds it by the real polynomial's own extremes, padded by all that rounding can add. */
export function formulaOperation(formula: Formula, origin: Origin | undefined): Operation {
  const { value, stepByStep, exact } = formula;
  const rounding = plus(formula.inflated, formula.absolute, -1);
  const rangeOver = rangeFinder(exact, REACH);
  const bendOver = rangeFinder(derivative(derivative(exact)), REACH);
  const isNear = (x: Interval): boolean => !x.nan && x.lo < x.hi && magnitudeOf(x) <= REACH;
  const bound = (x: Interval): Interval => {
    if (!isNear(x)) return stepByStep(x);
    const { lo, hi } = rangeOver(x);
    const pad = valueAt(rounding, magnitudeOf(x));
    const range = roundedRange(lo - pad, hi + pad);
    // The steps may know a sign that the pad has lost.
    return hasZero(range) ? meet(range, stepByStep(x)) : range;
  };
  const primitive: Primitive = { name: "formula", operands: ["f32"], result: "f32", value, bound };
  return operationOf(primitive, origin, (line, x) => {
    if (!isNear(x)) return false;
    const pad = valueAt(rounding, magnitudeOf(x));
    return line.chord(x, valueAt(exact, x.lo), valueAt(exact, x.hi), bendOver(x), pad);
  });
}
