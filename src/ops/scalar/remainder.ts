import type { Interval } from "../primitive";
import { boundDifference, boundProduct, boundQuotient, rounded } from "./arithmetic";
import { exponentOf, scaleByPowerOfTwo } from "./binary64";
import type { FloatFormat } from "./format";
import { between, hasFiniteEnds, hasInfinity, magnitudes, meet } from "./interval";

/** Bounds x - floor(x), for an interval that has numbers. */
export function boundFract({ round, roundoff }: FloatFormat, x: Interval): Interval {
  const cell = Math.floor(x.lo);
  if (Number.isFinite(cell) && cell === Math.floor(x.hi)) {
    return between(round(x.lo - cell), round(x.hi - Math.floor(x.hi)));
  }
  // Only a value just below zero has a fraction that rounds up to 1.
  const canReachOne = x.lo < 0 && x.hi > -roundoff;
  return between(0, canReachOne ? 1 : 1 - roundoff, hasInfinity(x));
}

/** Bounds x - y * trunc(x / y), with each step rounded. */
export function boundRemainder(format: FloatFormat, x: Interval, y: Interval): Interval {
  const quotient = boundQuotient(format, x, y);
  const count = between(Math.trunc(quotient.lo), Math.trunc(quotient.hi), quotient.nan);
  const multiple = boundProduct(format, y, count);
  const stepByStep = boundDifference(format, x, multiple);
  if (![x, y, count, multiple].every(hasFiniteEnds)) return stepByStep;

  // The true remainder has the sign of x and is smaller than y. A rounded one can stray from both.
  const modulus = magnitudes(y).hi;
  const exact = y.lo === y.hi && multiplesAreExact(format, modulus, magnitudes(count).hi + 1);
  const stray = exact ? 0 : 3 * format.roundoff * magnitudes(x).hi;
  const limit = exact ? modulus * (1 - format.roundoff) : modulus + stray;
  const range = between(x.lo < 0 ? -limit : 0 - stray, x.hi > 0 ? limit : stray, true);
  return meet(stepByStep, rounded(format, range));
}

/** If so, no quotient rounds up to the next whole number either, and the remainder is the true one. */
function multiplesAreExact(format: FloatFormat, modulus: number, greatestCount: number): boolean {
  let oddPart = scaleByPowerOfTwo(modulus, -exponentOf(modulus));
  while (!Number.isInteger(oddPart)) oddPart *= 2;
  return oddPart === 1 || oddPart * greatestCount * format.roundoff <= 1;
}
