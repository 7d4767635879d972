import { bitcast } from "../ops/builtins/bits";
import { concreteType, converts, withScalar } from "../ops/conversion";
import { type Known, convertKnown, fits, foldTerms } from "../ops/fold";
import { OPERATIONS, argumentTerms } from "../ops/operations";
import { type Term, constant, convert } from "../ops/term";
import {
  type Scalar,
  type Type,
  elementOf,
  memberStart,
  sameType,
  scalarCount,
  scalarsOf,
  typeName,
} from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at, joined } from "../text/lists";
import type { Expression, Value } from "./program";
import type { ExpressionSyntax } from "./syntax";

/** A fault in a constant's value, which does not count where the constant is never evaluated. */
export class EvaluationError extends SourceError {}

/** Each constant's latest conversion, so that a large table is not converted at every use. */
const conversions = new WeakMap<readonly Known[], { from: Type; to: Type; value: Known[] }>();

/** Gives a new expression its value if its operands all have one. */
export function folded(expression: Expression): Expression {
  const values: (readonly Known[])[] = [];
  for (const { constant: value } of expression.operands) {
    if (!value) return expression;
    values.push(value);
  }
  return Object.assign(expression, { constant: fold(expression, values) });
}

/** The value of a constant or override expression, given the overrides' values. */
export function evaluate(
  expression: Expression,
  overrides: ReadonlyMap<Value, readonly Known[]>,
): readonly Known[] {
  if (expression.kind === "logical") {
    const left = evaluate(at(expression.operands, 0), overrides);
    if (shortCircuits(expression.operator, left)) return left;
  }
  const operands = (): (readonly Known[])[] =>
    expression.operands.map((operand) => evaluate(operand, overrides));
  const value =
    expression.constant ??
    (expression.kind === "name" ? overrides.get(expression.value) : fold(expression, operands()));
  if (!value) throw new SourceError("This must be a constant expression.", expression.syntax.span);
  return value;
}

/** Whether a left side of this value leaves the right side unevaluated. */
export function shortCircuits(operator: "&&" | "||", left: readonly Known[] | undefined): boolean {
  return left !== undefined && Boolean(left[0]) === (operator === "||");
}

/** Whether the value is known by the time that the pipeline is made. */
export function isFixed(expression: Expression): boolean {
  if (expression.constant) return true;
  if (expression.kind === "name") return expression.value.kind === "override";
  return expression.kind !== "call" && expression.operands.every(isFixed);
}

export function requireInBounds(type: Type, index: number, syntax: ExpressionSyntax): void {
  if (index >= 0 && index < (elementOf(type)?.count ?? Infinity)) return;
  throw new EvaluationError(`Index ${index} is out of bounds for ${typeName(type)}.`, syntax.span);
}

/** Applies WGSL's automatic conversion, which changes only abstract constants. */
export function coerce(expression: Expression, type: Type): Expression {
  if (sameType(expression.type, type)) return expression;
  if (!expression.constant || !converts(expression.type, type)) {
    const message = `Expected ${typeName(type)}, but this is ${typeName(expression.type)}.`;
    throw new SourceError(message, expression.syntax.span);
  }
  const { kind, syntax, operands } = expression;
  const value = converted(expression.constant, expression, type);
  // Most are literals, and a spread takes many times as long.
  if (kind === "literal") return { kind, syntax, type, operands, constant: value };
  return { ...expression, type, constant: value };
}

function converted(values: readonly Known[], { type, syntax }: Expression, to: Type): Known[] {
  const known = to.kind === "array" ? conversions.get(values) : undefined;
  if (known && sameType(known.from, type) && sameType(known.to, to)) return known.value;
  const [sources, targets] = [scalarsOf(type), scalarsOf(to)];
  const value = values.map((own, index) =>
    convertKnown(own, at(sources, index), at(targets, index)),
  );
  requireRepresentable(value, targets, syntax);
  if (to.kind === "array") conversions.set(values, { from: type, to, value });
  return value;
}

export function concrete(expression: Expression): Expression {
  return coerce(expression, concreteType(expression.type));
}

/** As `concrete`, but an abstract int becomes a u32 if only that can hold it. */
export function materialized(expression: Expression): Expression {
  const needsU32 = expression.constant?.some(
    (value) => typeof value === "bigint" && value > 0x7fffffff,
  );
  return needsU32 ? coerce(expression, withScalar(expression.type, "u32")) : concrete(expression);
}

/** The result's scalars as formulas over the operands', for an expression that has such formulas. */
export function formulaOf(expression: Expression): Term[] | undefined {
  const parameters = expression.operands.map((operand) => operand.type);
  const args = argumentTerms(parameters);
  if (expression.kind === "operation")
    return OPERATIONS.get(expression.name)?.value?.(args, parameters);
  if (expression.kind === "bitcast") return bitcast(joined(args), expression.type);
  if (expression.kind !== "construct") return undefined;
  const given = joined(args);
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
      requireInBounds(at(expression.operands, 0).type, Number(second[0]), expression.syntax);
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
      return shortCircuits(expression.operator, base) ? base : second;
    default: {
      // The operands of an array or a struct have their members' types already.
      const isList = expression.type.kind === "array" || expression.type.kind === "struct";
      if (isList && expression.kind === "construct" && operands.length > 0) return joined(operands);
      const formula = formulaOf(expression);
      const value = formula && foldTerms(formula, joined(operands));
      if (value) requireRepresentable(value, scalarsOf(expression.type), expression.syntax);
      return value;
    }
  }
}

function requireRepresentable(values: Known[], scalars: Scalar[], syntax: ExpressionSyntax): void {
  for (const [index, scalar] of scalars.entries()) {
    const value = at(values, index);
    if (fits(value, scalar)) continue;
    const outcome = Number.isNaN(value) ? "has no defined value" : `does not fit in ${scalar}`;
    throw new EvaluationError(`This constant ${outcome}.`, syntax.span);
  }
}
