import type {
  Assignment,
  Block,
  Clause,
  Expression,
  Loop,
  Statement,
  Value,
} from "../language/program";
import type { Scope } from "../language/scope";
import { requireListable } from "../language/type-limits";
import { offsetOfPoint } from "../prints/place";
import { partsOf } from "../ops/types";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import type { Slot } from "./code";
import type { Binding, Lowering } from "./context";
import { handleOf, isHandle } from "./names";
import { lowerPlace, lowerSnippets, lowerTarget, lowerValue } from "./lower-expression";
import { lowerOperation } from "./lower-operation";
import { loadFrom, placeOver, storeTo } from "./places";
import { type Owner, type Site, markSite, stopOf } from "./sites";

/** The routine being lowered, and the labels that its ways out lead to. */
export interface Frame {
  readonly owner: Owner;
  readonly scope: Scope;
  readonly return: number;
  readonly break?: number;
  readonly continue?: number;
}

export function lowerBlock(context: Lowering, block: Block, outer: Frame): void {
  const frame = { ...outer, scope: block.scope };
  const prints = context.observed?.get(block) ?? [];
  const printsAt = (index: number): void => {
    const own = prints.filter(
      ({ print: { placement } }) => placement.kind === "point" && placement.index === index,
    );
    if (own[0]) mark(context, frame, "quiet", own[0].print.span, offsetOfPoint(block, index));
    lowerSnippets(context, own);
  };
  for (const [index, statement] of block.statements.entries()) {
    printsAt(index);
    lowerStatement(context, statement, frame);
  }
  printsAt(block.statements.length);
}

/** Gives a variable its slots and its first value. */
export function lowerVariable(context: Lowering, variable: Value): void {
  const { builder } = context;
  requireListable(variable.type, variable.nameSyntax);
  const slots = builder.slotsFor(variable.type);
  builder.assign(
    slots,
    variable.initializer ? lowerValue(context, variable.initializer) : builder.zeros(slots),
  );
  context.bindings.set(variable, { place: placeOver(slots) });
}

function lowerStatement(context: Lowering, statement: Statement, frame: Frame): void {
  const { builder } = context;
  const stop = context.stepping && stopOf(statement);
  if (stop) mark(context, frame, "statement", stop);
  switch (statement.kind) {
    case "block":
      lowerBlock(context, statement, frame);
      break;
    case "declare":
      lowerDeclaration(context, statement.declared);
      break;
    case "assign":
      lowerAssignment(context, statement);
      break;
    case "call":
      lowerValue(context, statement.value);
      break;
    case "if": {
      const { condition, body, otherwise } = statement;
      const arm = (taken: Statement | undefined) => (): void => {
        if (taken) lowerStatement(context, taken, frame);
      };
      builder.branch(
        lowerScalar(context, condition),
        arm(body),
        arm(otherwise),
        condition.syntax.span,
      );
      break;
    }
    case "switch":
      lowerSwitch(context, lowerScalar(context, statement.value), statement.clauses, frame);
      break;
    case "loop":
      // The header sees its own counter, and nothing that the body has yet to declare.
      lowerLoop(context, statement, { ...frame, scope: statement.body.scope });
      break;
    case "return":
      if (statement.value) {
        builder.assign(frame.owner.result, lowerValue(context, statement.value));
        mark(context, frame, "return", statement.span);
      }
      builder.emit({ kind: "exit", label: frame.return });
      break;
    case "break":
    case "continue": {
      const label = frame[statement.kind] ?? frame.return;
      if ("value" in statement && statement.value)
        builder.exitIf(lowerScalar(context, statement.value), label);
      else builder.emit({ kind: "exit", label });
      break;
    }
    case "discard":
      builder.emit({ kind: "discard" });
      break;
    case "const_assert":
      break;
  }
}

function mark(
  context: Lowering,
  { owner, scope }: Frame,
  kind: Site["kind"],
  span: Span,
  offset = span.start,
): void {
  markSite(context, { kind, span, from: { scope, offset }, owner });
}

function lowerScalar(context: Lowering, expression: Expression): Slot {
  return at(lowerValue(context, expression), 0);
}

function lowerDeclaration(context: Lowering, declared: Value): void {
  const { kind, initializer } = declared;
  if (kind === "var") lowerVariable(context, declared);
  if (kind === "let" && initializer)
    context.bindings.set(declared, lowerLet(context, declared, initializer));
}

function lowerLet(context: Lowering, { type }: Value, value: Expression): Binding {
  if (isHandle(value)) return { handle: handleOf(context, value) };
  return type.kind === "pointer"
    ? { place: lowerPlace(context, value) }
    : { slots: lowerValue(context, value) };
}

function lowerAssignment(context: Lowering, { target, operator, value, span }: Assignment): void {
  if (!target) {
    // `_ = buffer` only marks a binding as used.
    if (value.kind !== "name" || context.observed?.has(value)) lowerValue(context, value);
    return;
  }
  const places = lowerTarget(context, target);
  const type = places.length > 1 ? at(partsOf(target.type), 0) : target.type;
  // The old value is read before the right side runs.
  const old = operator ? places.flatMap((place) => loadFrom(context.builder, place, type)) : [];
  let slots = lowerValue(context, value);
  if (operator) {
    const syntax = { ...target.syntax, span };
    const combined: Expression = {
      kind: "operation",
      name: operator,
      syntax,
      type: target.type,
      operands: [target, value],
    };
    slots = lowerOperation(context, combined, [old, slots]);
  }
  for (const [index, place] of places.entries())
    storeTo(context.builder, place, type, slots.slice(index));
}

function lowerSwitch(
  context: Lowering,
  selector: Slot,
  clauses: readonly Clause[],
  frame: Frame,
): void {
  const { builder } = context;
  builder.block((label) => {
    const run = (clause: Clause) => (): void => {
      lowerBlock(context, clause.body, { ...frame, break: label });
      builder.emit({ kind: "exit", label });
    };
    const isDefault = (clause: Clause): boolean => clause.selectors.includes("default");
    for (const clause of clauses.filter((candidate) => !isDefault(candidate))) {
      const matches = clause.selectors
        .map((value) =>
          builder.apply(
            "eq",
            selector,
            builder.constant(Number(value), builder.scalarAt(selector)),
          ),
        )
        .reduce((a, b) => builder.apply("or", a, b));
      builder.branch(matches, run(clause));
    }
    for (const clause of clauses.filter(isDefault)) run(clause)();
  });
}

function lowerLoop(context: Lowering, statement: Loop, frame: Frame): void {
  const { builder } = context;
  const { initializer, condition, body, update, continuing, span } = statement;
  const loop = context.loops.get(statement) ?? 0;
  if (initializer) lowerStatement(context, initializer, frame);
  builder.block((label) => {
    const pass = (): void => {
      if (condition) {
        mark(context, frame, "condition", condition.syntax.span, body.span.start);
        builder.exitIf(builder.apply("not", lowerScalar(context, condition)), label);
      }
      mark(context, frame, "quiet", span, body.span.start);
      builder.emit({ kind: "guard", loop, label, span });
      builder.block((next) => {
        lowerBlock(context, body, { ...frame, break: label, continue: next });
      });
      const last = update ?? continuing;
      if (last) lowerStatement(context, last, { ...frame, break: label });
    };
    builder.emit({ kind: "loop", loop, body: builder.nested(pass, true) });
  });
}
