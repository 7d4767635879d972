import { checkExpression, dereference } from "../language/check-expression";
import { coerce, concrete } from "../language/constants";
import { hasSideEffect, usesOf } from "../language/flow";
import { parseExpression } from "../language/parse";
import type { Assignment, Block, Expression } from "../language/program";
import type { Viewpoint } from "../language/scope";
import { sameSyntax } from "../language/syntax";
import { accessChain, expressionsIn, rootsOf } from "../language/walk";
import type { Excerpt } from "../dialects/annotations";
import { withScalar } from "../ops/conversion";
import { type Type, isConstructible, isNameable, typeName } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Placement, Snippet } from "./print";
import type { Occurrence, Site } from "./sites";

export function typeOfPlacement(placement: Placement): Type {
  return placement.kind === "around"
    ? at(placement.carriers, 0).type
    : placement.value.expression.type;
}

/** Types an expression that the program would not otherwise evaluate there. */
export function snippetAt(asked: Excerpt, from: Viewpoint): Snippet {
  return asSnippet(asked, checkExpression(parseExpression(asked.text, asked.span), from));
}

export function placeAtPoint(asked: Excerpt, block: Block, wanted: number): Placement {
  // Nothing may follow `break if`, and nothing runs after it that could change a value.
  const last = block.statements.at(-1);
  const endsInBreakIf = last?.kind === "break" && last.value !== undefined;
  const index = Math.min(wanted, block.statements.length - Number(endsInBreakIf));
  const from = { scope: block.scope, offset: offsetOfPoint(block, index) };
  return { kind: "point", block, index, value: snippetAt(asked, from) };
}

export function offsetOfPoint(block: Block, index: number): number {
  return block.statements[index - 1]?.span.end ?? block.span.start + 1;
}

/** The value just before the statement's own text runs. */
export function placeBefore(
  asked: Excerpt,
  { statement, block, index, isElseIf }: Site,
): Placement {
  if (!isElseIf) return placeAtPoint(asked, block, index);
  const value = snippetAt(asked, { scope: block.scope, offset: statement.span.start });
  return { kind: "with", carrier: at(rootsOf(statement), 0), value };
}

/** The new value of something that the statement declares or assigns. */
export function placeAfterWrite(asked: Excerpt, { site, part }: Occurrence): Placement {
  if (site.statement.kind === "loop") return placeAtPoint(asked, site.statement.body, 0);
  if (part.kind !== "assign" || !part.target)
    return placeAtPoint(asked, site.block, site.index + 1);
  const syntax = parseExpression(asked.text, asked.span);
  const isTarget = sameSyntax(syntax, part.target.syntax);
  const root = accessChain(part.target).at(-1);
  if ((root && sameSyntax(syntax, root.syntax)) || hasSteadyIndices(part, part.target)) {
    return placeAtPoint(asked, site.block, site.index + 1);
  }
  if (isTarget && !part.operator) return { kind: "around", carriers: [part.value] };
  const message = `The statement can change the index in \`${asked.text}\`. Put the index in a \`let\` first.`;
  throw new SourceError(message, asked.span);
}

/** The value that the statement computes at these occurrences. */
export function placeInPlace(asked: Excerpt, occurrences: readonly Occurrence[]): Placement {
  const occurrence = at(occurrences, 0);
  const expression = at(occurrence.chain, 0);
  const carrier = occurrence.chain.find((_, level) => canWrap(occurrence, level));
  if (carrier === expression)
    return { kind: "around", carriers: occurrences.map(({ chain }) => at(chain, 0)) };
  const value = asSnippet(asked, expression);
  if (carrier) return { kind: "with", carrier, value };
  const { statement, block, index } = occurrence.site;
  if (statement.kind !== "loop") return { kind: "point", block, index, value };
  return placeAtPoint(asked, statement.body, 0);
}

/** Whether the occurrence is on the right of `&&` or `||`, and so may be skipped. */
export function mayBeSkipped({ chain }: Occurrence): boolean {
  return chain.some((expression, level) => isRightOfLogical(expression, chain[level + 1]));
}

/** Whether passing this expression through a function would leave the program's meaning alone. */
function canWrap({ chain, part }: Occurrence, level: number): boolean {
  const [expression, parent] = [at(chain, level), chain[level + 1]];
  if (!isConstructible(expression.type) || !isNameable(expression.type)) return false;
  if (expression.constant) {
    // Within a larger expression, a constant would lose its precision and retype its neighbours.
    const mustStayConstant =
      part.kind === "const_assert" ||
      part.kind === "call" ||
      (part.kind === "assign" && !part.target) ||
      (part.kind === "declare" && part.declared.kind === "const");
    return parent ? !parent.constant && isRightOfLogical(expression, parent) : !mustStayConstant;
  }
  const places = chain.flatMap((outer) => (outer.kind === "address" ? outer.operands : []));
  if (part.kind === "assign" && part.target) places.push(part.target);
  return !places.some((place) => accessChain(place).includes(expression));
}

function isRightOfLogical(expression: Expression, parent: Expression | undefined): boolean {
  return parent?.kind === "logical" && parent.operands[1] === expression;
}

/** Whether reading the target again afterwards finds the element that was written. */
function hasSteadyIndices(assignment: Assignment, target: Expression): boolean {
  const chain = accessChain(target);
  const indices = chain.flatMap((access) =>
    access.kind === "index" ? at(access.operands, 1) : [],
  );
  if (indices.some(hasSideEffect)) return false;
  const reads = indices.flatMap((index) => expressionsIn(index));
  const readsMemory = reads.some((read) => read.memory ?? read.kind === "call");
  const root = chain.at(-1);
  if (!readsMemory) return true;
  if (hasSideEffect(assignment.value) || root?.kind !== "name") return false;
  const readsThroughPointer = reads.some((read) => read.type.kind === "pointer");
  const { values } = usesOf(indices);
  if (root.type.kind !== "pointer") return !readsThroughPointer && !values.has(root.value);
  return (
    !readsThroughPointer &&
    reads.every((read) => read.kind !== "name" || read.type.kind === "scalar")
  );
}

function asSnippet({ text, span }: Excerpt, given: Expression): Snippet {
  if (hasSideEffect(given)) {
    throw new SourceError(
      `\`${text}\` has a side effect, so it can be printed only on a line that runs it.`,
      span,
    );
  }
  const isPointer = given.type.kind === "pointer";
  const expression = isPointer ? dereference(given.syntax, given) : materialized(given);
  if (!isConstructible(expression.type)) {
    throw new SourceError(
      `\`${text}\` is ${typeName(expression.type)}, which cannot be printed.`,
      span,
    );
  }
  return { text: isPointer ? `*(${text})` : text, expression };
}

/** An abstract int prints as an i32, or as a u32 if only that can hold it. */
function materialized(expression: Expression): Expression {
  const needsU32 = expression.constant?.some(
    (value) => typeof value === "bigint" && value > 0x7fffffff,
  );
  return needsU32 ? coerce(expression, withScalar(expression.type, "u32")) : concrete(expression);
}
