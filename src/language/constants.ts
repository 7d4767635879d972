import { bitcast } from "../ops/builtins/bits";
import { concreteType, converts } from "../ops/conversion";
import { type Known, convertKnown, fits, foldTerms } from "../ops/fold";
import { OPERATIONS, argumentTerms } from "../ops/operations";
import { type Term, constant, convert } from "../ops/term";
import { type Type, memberStart, sameType, scalarCount, scalarsOf, typeName } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Expression, Value } from "./program";

/** Gives the expression its value if its operands all have one. */
export function folded(expression: Expression): Expression {
  const values = expression.operands.map((operand) => operand.constant);
  if (!values.every((value) => value !== undefined)) return expression;
  return { ...expression, constant: fold(expression, values) };
}

/** The value of a constant or override expression, given the overrides' values. */
export function evaluate(
  expression: Expression,
  overrides: ReadonlyMap<Value, readonly Known[]>,
): readonly Known[] {
  const operands = (): (readonly Known[])[] =>
    expression.operands.map((operand) => evaluate(operand, overrides));
  const value =
    expression.constant ??
    (expression.kind === "name" ? overrides.get(expression.value) : fold(expression, operands()));
  if (!value) throw new SourceError("This must be a constant expression.", expression.syntax.span);
  return value;
}

/** Applies WGSL's automatic conversion, which changes only abstract constants. */
export function coerce(expression: Expression, type: Type): Expression {
  if (sameType(expression.type, type)) return expression;
  if (!expression.constant || !converts(expression.type, type)) {
    const message = `Expected ${typeName(type)}, but this is ${typeName(expression.type)}.`;
    throw new SourceError(message, expression.syntax.span);
  }
  const [from, to] = [scalarsOf(expression.type), scalarsOf(type)];
  const converted = expression.constant.map((value, index) =>
    convertKnown(value, at(from, index), at(to, index)),
  );
  const result = { ...expression, type };
  return { ...result, constant: representable(converted, result) };
}

export function concrete(expression: Expression): Expression {
  return coerce(expression, concreteType(expression.type));
}

/** The result's scalars as formulas over the operands', for an expression that has such formulas. */
export function formulaOf(expression: Expression): Term[] | undefined {
  const parameters = expression.operands.map((operand) => operand.type);
  const args = argumentTerms(parameters);
  if (expression.kind === "operation")
    return OPERATIONS.get(expression.name)?.value?.(args, parameters);
  if (expression.kind === "bitcast") return bitcast(args.flat(), expression.type);
  if (expression.kind !== "construct") return undefined;
  const given = args.flat();
  return scalarsOf(expression.type).map((scalar, index) =>
    given.length === 0
      ? constant(0, scalar)
      : convert(at(given, given.length === 1 ? 0 : index), scalar),
  );
}

function fold(
  expression: Expression,
  operands: (readonly Known[])[],
): readonly Known[] | undefined {
  const [base = [], second = []] = operands;
  const part = (start: number): Known[] => base.slice(start, start + scalarCount(expression.type));
  switch (expression.kind) {
    case "index":
      return part(Number(second[0]) * scalarCount(expression.type));
    case "member": {
      const struct = at(expression.operands, 0).type;
      return struct.kind === "struct"
        ? part(memberStart(struct.members, expression.index))
        : undefined;
    }
    case "swizzle":
      return expression.components.map((component) => at(base, component));
    case "logical":
      return Boolean(base[0]) === (expression.operator === "&&") ? second : base;
    default: {
      const formula = formulaOf(expression);
      return formula && representable(foldTerms(formula, operands.flat()), expression);
    }
  }
}

function representable(values: Known[], { type, syntax }: Expression): Known[] {
  for (const [index, scalar] of scalarsOf(type).entries()) {
    const value = at(values, index);
    if (fits(value, scalar)) continue;
    const outcome = Number.isNaN(value) ? "has no defined value" : `does not fit in ${scalar}`;
    throw new SourceError(`This constant ${outcome}.`, syntax.span);
  }
  return values;
}
