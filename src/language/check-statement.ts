import { commonType } from "../ops/conversion";
import { BOOL, type Type, isConstructible, isInteger, sameType, typeName } from "../ops/types";
import { type Diagnostic, SourceError, attempt } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import { checkOperation } from "./check-call";
import { checkExpression } from "./check-expression";
import { checkValue } from "./check-value";
import { coerce, concrete } from "./constants";
import { bypassedIn } from "./exits";
import type { Assignment, Block, Expression, Loop, Statement } from "./program";
import { Scope, type Viewpoint } from "./scope";
import type { AssignSyntax, BlockSyntax, ClauseSyntax, ExpressionSyntax } from "./syntax";
import type { LoopSyntax, StatementSyntax, ValueSyntax } from "./syntax";

export interface Surroundings {
  readonly diagnostics: Diagnostic[];
  readonly result: Type;
  readonly canBreak?: boolean;
  readonly canContinue?: boolean;
  readonly isInContinuing?: boolean;
  /** The last statement of the `continuing` block, which alone may be a `break if`. */
  readonly lastOfContinuing?: StatementSyntax;
}

/** Checks each statement by itself, so that an error in one leaves the others reported. */
export function checkStatements(
  syntax: BlockSyntax,
  scope: Scope,
  around: Surroundings,
): Statement[] {
  return syntax.statements
    .map((statement) => attempt(around.diagnostics, () => checkStatement(statement, scope, around)))
    .filter((statement) => statement !== undefined);
}

export function checkConstAssertion(syntax: ExpressionSyntax, from: Viewpoint): Expression {
  const condition = coerce(checkExpression(syntax, from), BOOL);
  if (condition.constant?.[0]) return condition;
  throw new SourceError(
    `This \`const_assert\` ${condition.constant ? "fails" : "is not constant"}.`,
    syntax.span,
  );
}

function checkBlock(syntax: BlockSyntax, parent: Scope, around: Surroundings): Block {
  const scope = new Scope(parent);
  return {
    kind: "block",
    span: syntax.span,
    scope,
    statements: checkStatements(syntax, scope, around),
  };
}

function checkStatement(syntax: StatementSyntax, scope: Scope, around: Surroundings): Statement {
  const { span } = syntax;
  const from = { scope, offset: span.start };
  switch (syntax.kind) {
    case "block":
      return checkBlock(syntax, scope, around);
    case "var":
    case "let":
    case "const":
    case "override":
      return checkDeclaration(syntax, from);
    case "assign":
      return checkAssignment(syntax, from);
    case "loop":
      return checkLoop(syntax, new Scope(scope), around);
    case "switch":
      return checkSwitch(syntax.value, syntax.clauses, span, from, around);
    case "if": {
      const body = checkBlock(syntax.body, scope, around);
      const otherwise = syntax.otherwise && checkStatement(syntax.otherwise, scope, around);
      return {
        kind: "if",
        span,
        condition: checkCondition(syntax.condition, from),
        body,
        otherwise,
      };
    }
    case "call":
      return { kind: "call", span, value: checkCallStatement(syntax.value, from) };
    case "const_assert":
      return { kind: "const_assert", span, value: checkConstAssertion(syntax.value, from) };
    case "return": {
      if (around.isInContinuing) throw new SourceError("`continuing` cannot return.", span);
      if (!syntax.value && around.result.kind !== "void") {
        throw new SourceError(`This function must return ${typeName(around.result)}.`, span);
      }
      const value = syntax.value && coerce(checkOperand(syntax.value, from), around.result);
      return { kind: "return", span, value };
    }
    case "break":
      if (syntax.value && syntax !== around.lastOfContinuing) {
        throw new SourceError("`break if` must come last in `continuing`.", span);
      }
      if (!syntax.value && !around.canBreak) {
        throw new SourceError("`break` must be in a loop's body or a `switch`.", span);
      }
      return { kind: "break", span, value: syntax.value && checkCondition(syntax.value, from) };
    case "continue":
      if (!around.canContinue) throw new SourceError("`continue` must be in a loop's body.", span);
      return { kind: "continue", span };
    case "discard":
      return { kind: "discard", span };
  }
}

function checkCondition(syntax: ExpressionSyntax, from: Viewpoint): Expression {
  return coerce(checkExpression(syntax, from), BOOL);
}

function checkOperand(syntax: ExpressionSyntax, from: Viewpoint): Expression {
  const operand = checkExpression(syntax, from);
  if (operand.type.kind === "void") throw new SourceError("This call gives no value.", syntax.span);
  return operand;
}

function checkCallStatement(syntax: ExpressionSyntax, from: Viewpoint): Expression {
  const call = checkExpression(syntax, from);
  const mayStandAlone =
    call.kind === "call"
      ? !call.callee.attributes.some(({ name }) => name === "must_use")
      : call.kind === "operation" && call.name.startsWith("atomic");
  if (mayStandAlone || call.type.kind === "void") return call;
  throw new SourceError("This result must be used. To drop it, write `_ =` first.", syntax.span);
}

function checkDeclaration(syntax: ValueSyntax, from: Viewpoint): Statement {
  // The name is declared even if the rest is wrong, so that its uses raise no further errors.
  const outcome: { declared?: ReturnType<typeof checkValue> } = {};
  from.scope.declare(syntax.name, syntax.span.end, () => outcome.declared);
  outcome.declared = checkValue(syntax, from, true);
  return { kind: "declare", span: syntax.span, declared: outcome.declared };
}

function checkAssignment(syntax: AssignSyntax, from: Viewpoint): Assignment {
  const { span, operator } = syntax;
  const target = syntax.target && checkExpression(syntax.target, from);
  const given = checkOperand(syntax.value, from);
  if (!target) return { kind: "assign", span, value: given };
  if (!target.memory || target.memory.access === "read" || !isConstructible(target.type)) {
    const reason = target.memory ? "is read-only" : "is not a `var`";
    throw new SourceError(`This ${reason}, so it cannot be assigned.`, target.syntax.span);
  }
  if (target.kind === "swizzle" && new Set(target.components).size < target.components.length) {
    const message = "This names a component twice, so it cannot be assigned.";
    throw new SourceError(message, target.syntax.span);
  }
  if (syntax.isStep && !(target.type.kind === "scalar" && isInteger(target.type.scalar))) {
    throw new SourceError(
      `Only an integer can be stepped, but this is ${typeName(target.type)}.`,
      span,
    );
  }
  if (!operator) return { kind: "assign", span, target, value: coerce(given, target.type) };
  const combined = checkOperation({ ...syntax.value, span }, operator, [target, given]);
  if (!sameType(combined.type, target.type)) {
    throw new SourceError(
      `${typeName(combined.type)} cannot be assigned to ${typeName(target.type)}.`,
      span,
    );
  }
  return { kind: "assign", span, target, operator, value: at(combined.operands, 1) };
}

function checkLoop(syntax: LoopSyntax, scope: Scope, around: Surroundings): Loop {
  const inHeader = (part: StatementSyntax | undefined): Statement | undefined =>
    part && attempt(around.diagnostics, () => checkStatement(part, scope, around));
  const inside = { ...around, canBreak: true, canContinue: true };
  const initializer = inHeader(syntax.initializer);
  const body = checkBlock(syntax.body, scope, inside);
  const continuing = syntax.continuing && checkContinuing(syntax.continuing, body, around);
  const update = inHeader(syntax.update);
  const condition =
    syntax.condition && checkCondition(syntax.condition, { scope, offset: syntax.body.span.start });
  return { kind: "loop", span: syntax.span, initializer, condition, update, body, continuing };
}

function checkContinuing(syntax: BlockSyntax, body: Block, around: Surroundings): Block {
  const scope = new Scope(body.scope);
  for (const value of bypassedIn(body)) {
    scope.forbid(
      value,
      `A \`continue\` can skip \`${value.name}\`, so \`continuing\` cannot use it.`,
    );
  }
  return checkBlock(syntax, scope, {
    ...around,
    canBreak: false,
    canContinue: false,
    isInContinuing: true,
    lastOfContinuing: syntax.statements.at(-1),
  });
}

function checkSwitch(
  selector: ExpressionSyntax,
  clauses: readonly ClauseSyntax[],
  span: Span,
  from: Viewpoint,
  around: Surroundings,
): Statement {
  const checked = clauses.map((clause) => ({
    selectors: clause.selectors.map((s) => (s === "default" ? s : checkExpression(s, from))),
    body: checkBlock(clause.body, from.scope, { ...around, canBreak: true }),
  }));
  const given = checkExpression(selector, from);
  const selectors = checked.flatMap((clause) => clause.selectors);
  const cases = selectors.filter((s) => s !== "default");
  const type = commonType([given, ...cases].map((expression) => expression.type));
  if (type?.kind !== "scalar" || !isInteger(type.scalar) || !cases.every((c) => c.constant)) {
    throw new SourceError(
      "A `switch` needs an integer, and constant cases of the same type.",
      selector.span,
    );
  }
  if (selectors.length - cases.length !== 1) {
    throw new SourceError("A `switch` needs exactly one `default`.", selector.span);
  }
  const taken = new Set<number>();
  for (const { constant, syntax } of cases.map((c) => concrete(coerce(c, type)))) {
    const value = Number(constant?.[0]);
    if (taken.has(value)) throw new SourceError(`${value} already has a case.`, syntax.span);
    taken.add(value);
  }
  const numbered = checked.map(({ selectors: own, body }) => ({
    selectors: own.map((s) => (s === "default" ? s : Number(s.constant?.[0]))),
    body,
  }));
  return { kind: "switch", span, value: concrete(coerce(given, type)), clauses: numbered };
}
