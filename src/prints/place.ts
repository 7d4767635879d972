import { checkExpression, dereference } from "../language/check-expression";
import { isFixed, materialized, shortCircuits } from "../language/constants";
import { hasSideEffect, usesOf } from "../language/flow";
import { parseExpression } from "../language/parse";
import type { Assignment, Block, Expression } from "../language/program";
import type { Viewpoint } from "../language/scope";
import { samePlace } from "../language/syntax";
import { accessChain, expressionsIn, rootsOf } from "../language/walk";
import type { Excerpt } from "../dialects/annotations";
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

export function placeAtPoint(asked: Excerpt, block: Block, index: number): Placement {
  const previous = block.statements[index - 1];
  if (previous?.kind === "break" && previous.value) {
    throw new SourceError("Nothing may follow `break if`. Move this above it.", asked.span);
  }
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
  const chain = accessChain(part.target);
  const written = chain.find((whole) => samePlace(syntax, whole.syntax)) ?? part.target;
  if (hasSteadyIndices(part, written)) return placeAtPoint(asked, site.block, site.index + 1);
  const isTarget = samePlace(syntax, part.target.syntax);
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
  if (hasSideEffect(expression)) {
    const message = `\`${asked.text}\` has a side effect, and cannot be read where it stands. Put it in a \`let\` first.`;
    throw new SourceError(message, asked.span);
  }
  const value = asSnippet(asked, expression);
  if (carrier) return { kind: "with", carrier, value };
  const { statement, block, index } = occurrence.site;
  if (statement.kind !== "loop") return { kind: "point", block, index, value };
  return placeAtPoint(asked, statement.body, 0);
}

/** Whether the occurrence is on the right of `&&` or `||`, and so may be skipped. */
export function mayBeSkipped({ chain }: Pick<Occurrence, "chain">): boolean {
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
    if (!parent) return !mustStayConstant;
    return isRightOfLogical(expression, parent) && (!parent.constant || isShortCircuited(parent));
  }
  // The larger expression would be left to run time, where its `&&` no longer spares what follows.
  if (parent && isFixed(parent) && !mayBeSkipped({ chain })) return false;
  const places = chain.flatMap((outer) => (outer.kind === "address" ? outer.operands : []));
  // A variable is read after its indices have run, and one of them may write to it.
  const isLoadedLate = (outer: Expression): boolean =>
    outer !== expression &&
    outer.kind === "index" &&
    !!outer.memory &&
    hasSideEffect(at(outer.operands, 1));
  places.push(...chain.filter(isLoadedLate));
  if (part.kind === "assign" && part.target) places.push(part.target);
  return !places.some((place) => accessChain(place).includes(expression));
}

function isRightOfLogical(expression: Expression, parent: Expression | undefined): boolean {
  return parent?.kind === "logical" && parent.operands[1] === expression;
}

function isShortCircuited(logical: Expression): boolean {
  const left = at(logical.operands, 0);
  return logical.kind === "logical" && shortCircuits(logical.operator, left.constant);
}

/** Whether reading this place again afterwards finds the element that was written. */
function hasSteadyIndices(assignment: Assignment, place: Expression): boolean {
  const chain = accessChain(place);
  const indices = chain.flatMap((access) =>
    access.kind === "index" ? at(access.operands, 1) : [],
  );
  if (indices.some(hasSideEffect)) return false;
  const variables = [...usesOf(indices).values].filter(
    ({ memory, type }) => memory?.access === "read_write" || type.kind === "pointer",
  );
  if (variables.length === 0) return true;
  if (variables.some(({ type }) => type.kind === "pointer")) return false;

  // A call can change a local variable only through a pointer that it is given.
  const effects = rootsOf(assignment).filter(hasSideEffect);
  const lendsPointer = effects.some((root) =>
    expressionsIn(root).some(({ type }) => type.kind === "pointer"),
  );
  const readsShared = variables.some(({ memory }) => memory?.space !== "function");
  if (lendsPointer || (effects.length > 0 && readsShared)) return false;

  // The write itself changes an index that reads the same variable, which no scalar can be.
  const root = chain.at(-1);
  return root?.kind === "name" && root.value.memory
    ? !variables.includes(root.value)
    : variables.every(({ type }) => type.kind === "scalar");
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
