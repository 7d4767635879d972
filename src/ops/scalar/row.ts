import type { Primitive, ScalarKind } from "../primitive";
import {
  EMPTY,
  hasNumbers,
  isEmpty,
  isSingle,
  ONLY_NAN,
  orNaN,
  single,
  singleValue,
} from "./interval";

export type Value = Primitive["value"];
export type Rule = Primitive["bound"];

/** A primitive before it has a name. Its rule need only be sound, and sees no empty operand. */
export type Row = Omit<Primitive, "name">;

export function row(
  operands: readonly ScalarKind[],
  result: ScalarKind,
  value: Value,
  bound: Rule,
): Row {
  return { operands, result, value, bound };
}

/**
 * A row whose result is NaN if any operand is. Its rule is asked only about operands that have
 * numbers, and need only flag the NaN that those numbers can make.
 */
export function nanPropagatingRow(
  operands: readonly ScalarKind[],
  result: ScalarKind,
  value: Value,
  rule: Rule,
): Row {
  const arity = operands.length;
  return row(operands, result, value, (a, second, third) => {
    const b = arity > 1 ? second : a;
    const c = arity > 2 ? third : a;
    if (!hasNumbers(a) || !hasNumbers(b) || !hasNumbers(c)) return ONLY_NAN;
    return orNaN(rule(a, b, c), a.nan || b.nan || c.nan);
  });
}

/** Adds the promise that single operands give exactly the value. */
export function toPrimitive(name: string, { operands, result, value, bound }: Row): Primitive {
  const arity = operands.length;
  return {
    name,
    operands,
    result,
    value,
    bound: (a, second, third) => {
      const b = arity > 1 ? second : a;
      const c = arity > 2 ? third : a;
      if (isSingle(a) && isSingle(b) && isSingle(c)) {
        return single(value(singleValue(a), singleValue(b), singleValue(c)));
      }
      return isEmpty(a) || isEmpty(b) || isEmpty(c) ? EMPTY : bound(a, b, c);
    },
  };
}
