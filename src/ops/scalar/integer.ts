import type { Interval } from "../primitive";
import type { IntegerFormat } from "./format";
import { wrapped } from "./integer-range";
import {
  between,
  EMPTY,
  hasZero,
  join,
  magnitudes,
  overCorners,
  overEnds,
  whole,
} from "./interval";
import { orderingRows, universalRows } from "./logic";
import { row, type Rule, type Value } from "./row";

export function integerRows(format: IntegerFormat) {
  const { kind, wrap } = format;
  const unary = (value: Value, rule: Rule) => row([kind], kind, value, rule);
  const binary = (value: Value, rule: Rule) => row([kind, kind], kind, value, rule);

  return {
    add: binary(
      (a, b) => wrap(a + b),
      (a, b) => wrapped(format, between(a.lo + b.lo, a.hi + b.hi)),
    ),
    sub: binary(
      (a, b) => wrap(a - b),
      (a, b) => wrapped(format, between(a.lo - b.hi, a.hi - b.lo)),
    ),
    mul: binary(
      (a, b) => wrap(Math.imul(a, b)),
      (a, b) => boundProduct(format, a, b),
    ),
    div: binary(
      (a, b) => (b === 0 ? a : wrap(a / b)),
      (a, b) => boundQuotient(format, a, b),
    ),
    rem: binary(
      (a, b) => (b === 0 ? 0 : wrap(a % b)),
      (a, b) => wrapped(format, boundRemainder(a, b)),
    ),
    min: binary(
      (a, b) => Math.min(a, b),
      (a, b) => overCorners(Math.min, a, b),
    ),
    max: binary(
      (a, b) => Math.max(a, b),
      (a, b) => overCorners(Math.max, a, b),
    ),
    neg: unary(
      (x) => wrap(-x),
      (x) => wrapped(format, between(-x.hi, -x.lo)),
    ),
    abs: unary(
      (x) => wrap(Math.abs(x)),
      (x) => wrapped(format, magnitudes(x)),
    ),
    sign: unary(
      (x) => Math.sign(x),
      (x) => overEnds(Math.sign, x),
    ),
    ...orderingRows(kind),
    ...universalRows(kind),
  };
}

function boundProduct(format: IntegerFormat, a: Interval, b: Interval): Interval {
  const products = overCorners((x, y) => x * y, a, b);
  const exact = Number.isSafeInteger(products.lo) && Number.isSafeInteger(products.hi);
  return exact ? wrapped(format, products) : whole(format.kind);
}

function boundQuotient(format: IntegerFormat, a: Interval, b: Interval): Interval {
  const dividedBy = (lo: number, hi: number) =>
    lo > hi ? EMPTY : wrapped(format, overCorners(truncatedQuotient, a, between(lo, hi)));
  const quotients = join(dividedBy(b.lo, Math.min(b.hi, -1)), dividedBy(Math.max(b.lo, 1), b.hi));
  return hasZero(b) ? join(quotients, a) : quotients;
}

function boundRemainder(a: Interval, b: Interval): Interval {
  const modulus = magnitudes(b);
  if (magnitudes(a).hi < modulus.lo) return a;
  if (
    b.lo === b.hi &&
    b.lo !== 0 &&
    truncatedQuotient(a.lo, b.lo) === truncatedQuotient(a.hi, b.lo)
  ) {
    return between(a.lo % b.lo, a.hi % b.lo);
  }
  const limit = Math.max(modulus.hi - 1, 0);
  return between(Math.max(Math.min(a.lo, 0), -limit), Math.min(Math.max(a.hi, 0), limit));
}

function truncatedQuotient(a: number, b: number): number {
  return Math.trunc(a / b);
}
