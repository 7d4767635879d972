import { commonType, leadingScalar, withScalar } from "../ops/conversion";
import { OPERATIONS } from "../ops/operations";
import { resolveOverload } from "../ops/overload";
import { type Type, isConstructible, isFloat, isInteger, partsOf, scalarCount } from "../ops/types";
import { isAbstract, sameType, scalarType, scalarsOf, typeName } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import { checkExpression } from "./check-expression";
import { checkResourceCall, isResourceBuiltin } from "./check-resource";
import { checkType, openShape, predeclaredType } from "./check-type";
import { EvaluationError, coerce, folded, materialized } from "./constants";
import type { Expression, FunctionDeclaration } from "./program";
import { type Viewpoint, lookUp } from "./scope";
import type { ExpressionSyntax } from "./syntax";
import { countConstructed, requireListable, walkable } from "./type-limits";

export function checkCall(syntax: ExpressionSyntax, from: Viewpoint): Expression {
  const callee = at(syntax.operands, 0);
  const name = callee.text;
  const declared = lookUp(callee, from);
  const args = syntax.operands.slice(1).map((arg) => checkExpression(arg, from));
  if (declared?.kind === "function") return callFunction(syntax, declared, args);
  if (declared?.kind === "type") return construct(syntax, declared.type, args, from);
  if (declared)
    throw new SourceError(`\`${name}\` is a value here, so it cannot be called.`, callee.span);
  if (OPERATIONS.has(name)) return checkOperation(syntax, name, args);
  if (name === "bitcast" && callee.operands[0])
    return checkBitcast(syntax, checkType(callee.operands[0], from), args);
  if (isResourceBuiltin(name)) {
    const call = checkResourceCall(syntax, name, args);
    if (!call) throw mismatch(syntax, name, args);
    return call;
  }
  const isOpen = callee.operands.length === 0 && (name === "array" || openShape(name));
  const type = isOpen ? inferredType(syntax, name, args) : predeclaredType(callee, from);
  if (!type) throw new SourceError(`\`${name}\` is not declared.`, callee.span);
  return construct(syntax, type, args, from);
}

export function checkOperation(
  syntax: ExpressionSyntax,
  name: string,
  args: Expression[],
): Expression {
  const row = OPERATIONS.get(name);
  const allConstant = args.every((arg) => arg.constant);
  const overload =
    row &&
    resolveOverload(
      row,
      args.map((arg) => arg.type),
      allConstant,
    );
  if (!overload) throw mismatch(syntax, name.replace("unary ", ""), args);
  const operands = args.map((arg, index) => coerce(arg, at(overload.parameters, index)));
  checkRightSide(name, operands, syntax);
  return folded({ kind: "operation", name, syntax, type: overload.result, operands });
}

/** A constant right side can be an error by itself, whatever is on the left. */
function checkRightSide(
  name: string,
  [left, right]: Expression[],
  { span }: ExpressionSyntax,
): void {
  const scalar = left && leadingScalar(left.type);
  const values = isInteger(scalar) ? (right?.constant ?? []) : [];
  if ((name === "/" || name === "%") && values.some((value) => !value)) {
    throw new EvaluationError("This divides an integer by zero.", span);
  }
  if ((name === "<<" || name === ">>") && !isAbstract(scalar) && values.some((by) => by >= 32)) {
    throw new EvaluationError("A shift must be by fewer than 32 bits.", span);
  }
}

function callFunction(
  syntax: ExpressionSyntax,
  callee: FunctionDeclaration,
  args: Expression[],
): Expression {
  const { name, parameters } = callee;
  if (callee.stage)
    throw new SourceError(`\`${name}\` is an entry point, so it cannot be called.`, syntax.span);
  if (args.length !== parameters.length) {
    const wanted = parameters.map((parameter) => `${parameter.name}: ${typeName(parameter.type)}`);
    throw new SourceError(
      `\`${name}\` takes (${wanted.join(", ")}), but was given ${listTypes(args)}.`,
      syntax.span,
    );
  }
  const operands = args.map((arg, index) => coerce(arg, at(parameters, index).type));
  return { kind: "call", callee, syntax, type: callee.result, operands };
}

function checkBitcast(syntax: ExpressionSyntax, type: Type, args: Expression[]): Expression {
  const bits = (of: Type): number =>
    (of.kind === "scalar" || of.kind === "vector") && of.scalar !== "bool"
      ? scalarCount(of) * (of.scalar === "f16" ? 16 : 32)
      : NaN;
  const operands = args.map((arg) => {
    const isHalves = isAbstract(leadingScalar(arg.type)) && bits(arg.type) === 2 * bits(type);
    return isHalves ? coerce(arg, withScalar(arg.type, "f16")) : materialized(arg);
  });
  if (operands.length !== 1 || bits(at(operands, 0).type) !== bits(type)) {
    throw mismatch(syntax, `bitcast<${typeName(type)}>`, args);
  }
  return folded({ kind: "bitcast", syntax, type, operands });
}

/** The type of `vec3(…)`, `mat2x2(…)` or `array(…)`. */
function inferredType(syntax: ExpressionSyntax, name: string, args: Expression[]): Type {
  const shape = openShape(name);
  const parts = args.map(({ type }) => (shape ? scalarType(leadingScalar(type) ?? "bool") : type));
  const common = commonType(
    shape ? [...parts, ...(args.length ? [] : [scalarType("abstract-int")])] : parts,
  );
  if (!common) throw mismatch(syntax, name, args);
  if (!shape) return { kind: "array", element: common, count: args.length };
  const scalar = at(scalarsOf(common), 0);
  if (shape.kind === "vector" || isFloat(scalar)) return withScalar(shape, scalar);
  if (scalar === "abstract-int") return withScalar(shape, "abstract-float");
  throw mismatch(syntax, name, args);
}

function construct(
  syntax: ExpressionSyntax,
  type: Type,
  args: Expression[],
  from: Viewpoint,
): Expression {
  requireListable(walkable(type, syntax.span), syntax);
  countConstructed(type, syntax.span, from);
  const operands = isConstructible(type) ? constructorOperands(type, args) : undefined;
  if (!operands) throw mismatch(syntax, typeName(type), args);
  return folded({ kind: "construct", syntax, type, operands });
}

function constructorOperands(type: Type, args: Expression[]): Expression[] | undefined {
  const [first] = args;
  if (!first) return args;
  if (type.kind === "array" || type.kind === "struct") {
    const parts = partsOf(type);
    return parts.length === args.length
      ? args.map((arg, index) => coerce(arg, at(parts, index)))
      : undefined;
  }
  const scalar = leadingScalar(type) ?? "f32";
  const isConversion = args.length === 1 && sameType(withScalar(first.type, scalar), type);
  if (isConversion && first.type.kind !== "atomic") return args;

  const isPiece = ({ type: piece }: Expression): boolean =>
    piece.kind === "scalar" ||
    (piece.kind === "vector" && (type.kind !== "matrix" || piece.size === type.rows));
  const given = args.reduce((count, arg) => count + scalarCount(arg.type), 0);
  const isSplat = type.kind === "vector" && given === 1;
  const isMixed = type.kind === "matrix" && args.some((arg) => arg.type.kind !== first.type.kind);
  if (!args.every(isPiece) || isMixed || (given !== scalarCount(type) && !isSplat))
    return undefined;
  return args.map((arg) => coerce(arg, withScalar(arg.type, scalar)));
}

function mismatch(syntax: ExpressionSyntax, name: string, args: Expression[]): SourceError {
  return new SourceError(`\`${name}\` cannot take ${listTypes(args)}.`, syntax.span);
}

function listTypes(args: Expression[]): string {
  return `(${args.map((arg) => typeName(arg.type)).join(", ")})`;
}
