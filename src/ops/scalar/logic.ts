import type { Interval, ScalarKind } from "../primitive";
import { between, hasNumbers, join } from "./interval";
import { row } from "./row";

export function boolRows() {
  return {
    and: row(
      ["bool", "bool"],
      "bool",
      (a, b) => a & b,
      (a, b) => between(a.lo & b.lo, a.hi & b.hi),
    ),
    or: row(
      ["bool", "bool"],
      "bool",
      (a, b) => a | b,
      (a, b) => between(a.lo | b.lo, a.hi | b.hi),
    ),
    not: row(
      ["bool"],
      "bool",
      (a) => a ^ 1,
      (a) => between(a.hi ^ 1, a.lo ^ 1),
    ),
    ...universalRows("bool"),
  };
}

/** The rows that every kind has. Comparisons take the two zeros as equal, and NaN as unequal. */
export function universalRows(kind: ScalarKind) {
  return {
    eq: row(
      [kind, kind],
      "bool",
      (a, b) => (a === b ? 1 : 0),
      (a, b) => truth(canBeEqual(a, b), canDiffer(a, b)),
    ),
    ne: row(
      [kind, kind],
      "bool",
      (a, b) => (a !== b ? 1 : 0),
      (a, b) => truth(canDiffer(a, b), canBeEqual(a, b)),
    ),
    select: row(
      [kind, kind, "bool"],
      kind,
      (ifFalse, ifTrue, condition) => (condition ? ifTrue : ifFalse),
      (ifFalse, ifTrue, condition) => {
        if (condition.lo !== condition.hi) return join(ifFalse, ifTrue);
        return condition.lo ? ifTrue : ifFalse;
      },
    ),
  };
}

export function orderingRows(kind: ScalarKind) {
  return {
    lt: row(
      [kind, kind],
      "bool",
      (a, b) => (a < b ? 1 : 0),
      (a, b) => truth(canBeOrdered(a, b) && a.lo < b.hi, a.nan || b.nan || a.hi >= b.lo),
    ),
    le: row(
      [kind, kind],
      "bool",
      (a, b) => (a <= b ? 1 : 0),
      (a, b) => truth(canBeOrdered(a, b) && a.lo <= b.hi, a.nan || b.nan || a.hi > b.lo),
    ),
  };
}

export function truth(canBeTrue: boolean, canBeFalse: boolean): Interval {
  return between(canBeFalse ? 0 : 1, canBeTrue ? 1 : 0);
}

function canBeEqual(a: Interval, b: Interval): boolean {
  return canBeOrdered(a, b) && a.lo <= b.hi && b.lo <= a.hi;
}

function canDiffer(a: Interval, b: Interval): boolean {
  return a.nan || b.nan || a.lo !== b.hi || a.hi !== b.lo;
}

function canBeOrdered(a: Interval, b: Interval): boolean {
  return hasNumbers(a) && hasNumbers(b);
}
