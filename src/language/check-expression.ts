import { BOOL, type Type, elementOf, isInteger, typeName, vectorType } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at, times } from "../text/lists";
import { checkCall, checkOperation } from "./check-call";
import { memberIndex } from "./check-struct";
import {
  EvaluationError,
  coerce,
  concrete,
  folded,
  requireInBounds,
  shortCircuits,
} from "./constants";
import { checkLiteral } from "./literal";
import type { Expression, Memory } from "./program";
import { type Viewpoint, lookUp } from "./scope";
import type { ExpressionSyntax } from "./syntax";

export function checkExpression(syntax: ExpressionSyntax, from: Viewpoint): Expression {
  const operand = (index: number): Expression => checkExpression(at(syntax.operands, index), from);
  switch (syntax.kind) {
    case "literal":
      return checkLiteral(syntax, from);
    case "name":
      return checkName(syntax, from);
    case "call":
      return checkCall(syntax, from);
    case "index":
      return checkIndex(syntax, operand(0), operand(1));
    case "member":
      return checkMember(syntax, operand(0));
    case "unary":
      if (syntax.text === "&") return addressOf(syntax, operand(0));
      if (syntax.text === "*") return dereference(syntax, operand(0));
      return checkOperation(syntax, `unary ${syntax.text}`, [operand(0)]);
    case "binary":
      if (syntax.text === "&&" || syntax.text === "||")
        return checkLogical(syntax, syntax.text, from);
      return checkOperation(syntax, syntax.text, [operand(0), operand(1)]);
  }
}

export function dereference(syntax: ExpressionSyntax, pointer: Expression): Expression {
  if (pointer.type.kind !== "pointer") {
    throw new SourceError(
      `\`*\` needs a pointer, but this is ${typeName(pointer.type)}.`,
      syntax.span,
    );
  }
  return { kind: "dereference", syntax, operands: [pointer], ...accessed(pointer) };
}

function checkLogical(
  syntax: ExpressionSyntax,
  operator: "&&" | "||",
  from: Viewpoint,
): Expression {
  const side = (index: number): Expression =>
    coerce(checkExpression(at(syntax.operands, index), from), BOOL);
  const left = side(0);
  const logical = { kind: "logical", operator, syntax, type: BOOL } as const;
  if (!shortCircuits(operator, left.constant))
    return folded({ ...logical, operands: [left, side(1)] });
  const { constant } = left;
  try {
    return { ...logical, operands: [left, side(1)], constant };
  } catch (error) {
    // `N != 0 && 4 / N > 1` is valid where N is 0. A stand-in takes the place of its right side.
    if (!(error instanceof EvaluationError)) throw error;
    const right = at(syntax.operands, 1);
    const standIn = { kind: "literal", syntax: right, type: BOOL, operands: [], constant } as const;
    return { ...logical, operands: [left, standIn], constant };
  }
}

function checkName(syntax: ExpressionSyntax, from: Viewpoint): Expression {
  const value = lookUp(syntax, from);
  if (!value) throw new SourceError(`\`${syntax.text}\` is not declared.`, syntax.span);
  if (value.kind === "function" || value.kind === "type") {
    throw new SourceError(`\`${syntax.text}\` is a ${value.kind}, not a value.`, syntax.span);
  }
  if (syntax.operands.length > 0) {
    const message = `\`${syntax.text}<…>\` reads as a template list. Put the comparison in parentheses.`;
    throw new SourceError(message, syntax.span);
  }
  const constant = value.kind === "const" ? value.initializer?.constant : undefined;
  return {
    kind: "name",
    value,
    syntax,
    type: value.type,
    operands: [],
    constant,
    memory: value.memory,
  };
}

/** What `base.x` and `base[i]` look into: a pointer is followed. */
function accessed({ type, memory }: Expression): { type: Type; memory: Memory | undefined } {
  if (type.kind !== "pointer") return { type, memory };
  return { type: type.target, memory: { space: type.space, access: type.access } };
}

function checkIndex(syntax: ExpressionSyntax, given: Expression, index: Expression): Expression {
  const base = index.constant ? given : concrete(given);
  const { type, memory } = accessed(base);
  const element = elementOf(type);
  if (!element) throw new SourceError(`${typeName(type)} cannot be indexed.`, base.syntax.span);
  if (index.type.kind !== "scalar" || !isInteger(index.type.scalar)) {
    throw new SourceError(
      `An index must be an integer, but this is ${typeName(index.type)}.`,
      index.syntax.span,
    );
  }
  if (index.constant) requireInBounds(type, Number(index.constant[0]), index.syntax);
  return folded({ kind: "index", syntax, type: element.type, operands: [base, index], memory });
}

function checkMember(syntax: ExpressionSyntax, base: Expression): Expression {
  const { type, memory } = accessed(base);
  const missing = (advice = ""): SourceError =>
    new SourceError(`${typeName(type)} has no member \`${syntax.text}\`.${advice}`, syntax.span);
  if (type.kind === "struct") {
    const index = memberIndex(type.members, syntax.text);
    if (index < 0) throw missing(` It has ${type.members.map(({ name }) => name).join(", ")}.`);
    return folded({
      kind: "member",
      index,
      syntax,
      type: at(type.members, index).type,
      operands: [base],
      memory,
    });
  }
  if (type.kind !== "vector") throw missing();
  const letters = (/^[rgba]/.test(syntax.text) ? "rgba" : "xyzw").slice(0, type.size);
  const components = times(syntax.text.length, (index) =>
    letters.indexOf(syntax.text.charAt(index)),
  );
  if (components.length > 4 || components.includes(-1)) throw missing();
  const result = vectorType(type.scalar, components.length);
  return folded({ kind: "swizzle", components, syntax, type: result, operands: [base], memory });
}

function addressOf(syntax: ExpressionSyntax, operand: Expression): Expression {
  const [base] = operand.kind === "dereference" ? [] : operand.operands;
  if (base && operand.memory && accessed(base).type.kind === "vector") {
    throw new SourceError("A vector's component has no address.", syntax.span);
  }
  if (!operand.memory) {
    throw new SourceError("`&` needs a variable, or a member or element of one.", syntax.span);
  }
  const type: Type = { kind: "pointer", ...operand.memory, target: operand.type };
  return { kind: "address", syntax, type, operands: [operand] };
}
