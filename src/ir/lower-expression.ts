import { concrete } from "../language/constants";
import { partOffsets } from "../language/layout";
import type { Expression } from "../language/program";
import { requireListable } from "../language/type-limits";
import { staticStart } from "../language/walk";
import { concreteType } from "../ops/conversion";
import { convert, less } from "../ops/term";
import { type Type, elementOf, partsOf, scalarCount } from "../ops/types";
import { LIMITS, requireWithin } from "../text/limits";
import { at } from "../text/lists";
import type { Slot } from "./code";
import type { Lowering, NumberedPrint, Resource } from "./context";
import { lowerOperation } from "./lower-operation";
import { lowerPointerCall } from "./lower-pointer-call";
import { bindingOf, handleOf, isHandle } from "./names";
import { type Place, indexed, loadFrom, placeOver, pointerTo, shifted, strideIn } from "./places";
import { Image } from "./textures/image";
import { lowerTextureCall } from "./textures/lower-texture";

export function lowerValue(context: Lowering, expression: Expression): readonly Slot[] {
  const prints = context.observed?.get(expression) ?? [];
  lowerSnippets(context, prints);
  const slots = computeValue(context, expression);
  for (const { print, index } of prints) {
    if (print.placement.kind === "around")
      context.builder.emit({ kind: "print", print: index, slots });
  }
  return slots;
}

/** Evaluates and prints those of the prints that bring their own expression. */
export function lowerSnippets(context: Lowering, prints: readonly NumberedPrint[]): void {
  const { builder } = context;
  for (const { print, index } of prints) {
    if (print.placement.kind === "around") continue;
    const { expression } = print.placement.value;
    // In a block of its own, so that the program never reuses what only the print computed.
    builder.block(() => {
      builder.emit({ kind: "mute", by: 1 });
      const slots = computeValue({ ...context, observed: undefined }, expression);
      builder.emit({ kind: "mute", by: -1 });
      builder.emit({ kind: "print", print: index, slots });
    });
  }
}

/** The place that a reference names, or that a pointer points at. */
export function lowerPlace(context: Lowering, expression: Expression): Place {
  if (expression.kind === "name") {
    const binding = bindingOf(context, expression);
    if ("place" in binding) return binding.place;
  }
  const base = at(expression.operands, 0);
  if (expression.kind === "index" && base.kind === "swizzle")
    return partOfSwizzle(context, lowerTarget(context, base), expression);
  const place = lowerPlace(context, base);
  const isAccess = expression.kind !== "address" && expression.kind !== "dereference";
  return isAccess ? partOfPlace(context, place, expression) : place;
}

/** Where an assignment writes: one place, or for a swizzle one for each of its components. */
export function lowerTarget(context: Lowering, target: Expression): Place[] {
  if (target.kind !== "swizzle") return [lowerPlace(context, target)];
  const base = at(target.operands, 0);
  const places = lowerTarget(context, base);
  return target.components.map((component) =>
    base.kind === "swizzle"
      ? at(places, component)
      : shifted(at(places, 0), component * strideIn(at(places, 0), at(partsOf(wholeOf(base)), 0))),
  );
}

function computeValue(context: Lowering, expression: Expression): readonly Slot[] {
  const { builder } = context;
  requireWithin(LIMITS.code, builder.size, "By here, the shader", expression.syntax.span);
  if (expression.constant) {
    const { type, constant: values = [] } = concrete(expression);
    return builder.constantsOf(values, type);
  }
  if (isHandle(expression)) return [];
  if (namesMemory(context, expression)) {
    requireListable(expression.type, expression.syntax);
    return loadFrom(builder, lowerPlace(context, expression), expression.type);
  }
  switch (expression.kind) {
    case "name": {
      const binding = bindingOf(context, expression);
      return "slots" in binding ? binding.slots : [];
    }
    case "swizzle": {
      const whole = lowerWhole(context, at(expression.operands, 0));
      return expression.components.map((component) => at(whole, component));
    }
    case "member":
    case "index":
      return partOfValue(context, expression);
    case "logical":
      return [lowerLogical(context, expression.operator, expression.operands)];
    case "call":
      return lowerCall(context, expression);
    case "operation":
      return lowerBuiltin(context, expression);
    case "address":
      lowerPlace(context, expression);
      return [];
    default:
      return lowerOperation(
        context,
        expression,
        expression.operands.map((operand) => lowerValue(context, operand)),
      );
  }
}

/** Whether to load just this part. A printed whole is loaded whole, and a swizzle has no one place. */
function namesMemory(context: Lowering, expression: Expression): boolean {
  if (!expression.memory || (expression.kind === "swizzle" && expression.components.length > 1))
    return false;
  const [base] = expression.operands;
  if (!base || base.type.kind === "pointer") return true;
  return !context.observed?.has(base) && namesMemory(context, base);
}

/** The value of an access's base, which may be a pointer to it. */
function lowerWhole(context: Lowering, base: Expression): readonly Slot[] {
  if (base.type.kind !== "pointer") return lowerValue(context, base);
  return loadFrom(context.builder, lowerPlace(context, base), base.type.target);
}

function partOfValue(context: Lowering, access: Expression): readonly Slot[] {
  const { builder } = context;
  const whole = lowerWhole(context, at(access.operands, 0));
  const start = staticStart(access);
  if (start !== undefined) return whole.slice(start, start + scalarCount(access.type));
  const table = builder.sideBySide(whole);
  return loadFrom(builder, partOfPlace(context, placeOver(table, true), access), access.type);
}

/** What an access looks into: a pointer is followed. */
function wholeOf({ type }: Expression): Type {
  return type.kind === "pointer" ? type.target : type;
}

/** Where the part starts within the place, if that is known to be in range. */
function startWithin(place: Place, access: Expression): number | undefined {
  const [start, whole] = [staticStart(access), wholeOf(at(access.operands, 0))];
  if (!place.shared || start === undefined) return start;
  if (access.kind === "member") return at(partOffsets(whole), access.index);
  if (elementOf(whole)?.count === undefined) return undefined;
  return (start / scalarCount(access.type)) * strideIn(place, access.type);
}

function partOfPlace(context: Lowering, place: Place, access: Expression): Place {
  const start = startWithin(place, access);
  if (start !== undefined) return shifted(place, start);
  const { builder } = context;
  const [base, indexExpression] = [at(access.operands, 0), at(access.operands, 1)];
  const count = elementOf(wholeOf(base))?.count;
  const last =
    count === undefined && place.shared
      ? builder.apply("sub", place.shared.length, builder.constant(1, "u32"))
      : builder.constant((count ?? 1) - 1, "u32");
  const slots = lowerValue(context, indexExpression);
  const part = indexed(builder, place, at(slots, 0), last, strideIn(place, access.type));
  checkIndex(context, access, at(slots, 0), last, part);
  return part;
}

/** `v.zx[i]`, given the place of each component. They differ only in their starts. */
function partOfSwizzle(context: Lowering, places: readonly Place[], access: Expression): Place {
  const known = staticStart(access);
  if (known !== undefined) return at(places, known);
  const { builder } = context;
  const word = (value: number): Slot => builder.constant(value, "u32");
  const index = at(lowerValue(context, at(access.operands, 1)), 0);
  const unsigned = builder.slotOf(convert(builder.term(index), "u32"));
  const first = places.reduce((a, b) => (a.start < b.start ? a : b));
  const stride = strideIn(first, access.type);
  const steps = places.map(({ start }) => (start - first.start) / stride);
  const step = steps
    .map(word)
    .reduceRight((later, own, position) =>
      builder.apply("select", later, own, builder.apply("eq", unsigned, word(position))),
    );
  const part = indexed(builder, first, step, word(Math.max(...steps)), stride);
  checkIndex(context, access, index, word(places.length - 1), part);
  return part;
}

function checkIndex(
  { builder, observed }: Lowering,
  access: Expression,
  index: Slot,
  last: Slot,
  { dynamic }: Place,
): void {
  if (!observed || !dynamic) return;
  const unsigned = convert(builder.term(index), "u32");
  builder.emit({
    kind: "check",
    hazard: "index",
    conditions: builder.terms([less(builder.term(last), unsigned)]),
    operands: [{ type: concreteType(at(access.operands, 1).type), slots: [index] }],
    results: [dynamic.offset],
    span: access.syntax.span,
  });
}

function lowerLogical(
  context: Lowering,
  operator: "&&" | "||",
  operands: readonly Expression[],
): Slot {
  const { builder } = context;
  const result = builder.slot("bool");
  const left = at(lowerValue(context, at(operands, 0)), 0);
  const evaluateRight = (): void => {
    builder.assign([result], lowerValue(context, at(operands, 1)));
  };
  const settle = (): void => {
    builder.assign([result], [builder.constant(Number(operator === "||"), "bool")]);
  };
  if (operator === "&&") builder.branch(left, evaluateRight, settle);
  else builder.branch(left, settle, evaluateRight);
  return builder.read(result);
}

function lowerCall(context: Lowering, call: Extract<Expression, { kind: "call" }>): Slot[] {
  const { builder } = context;
  const resources: (Resource | undefined)[] = [];
  const args = call.operands.flatMap((operand, index) => {
    if (isHandle(operand)) resources[index] = { handle: handleOf(context, operand) };
    if (operand.type.kind !== "pointer") return lowerValue(context, operand);
    const place = lowerPlace(context, operand);
    if (place.within) context.lent.add(place.within);
    if (place.shared) resources[index] = { shared: place.shared };
    return pointerTo(builder, place);
  });
  const routine = context.routineFor(call.callee, resources, call.syntax.span);
  for (const [index, to] of routine.parameters.flat().entries())
    builder.emit({ kind: "copy", to, from: at(args, index) });
  builder.emit({ kind: "call", routine, span: call.syntax.span });
  return routine.result.map((slot) => builder.read(slot));
}

function lowerBuiltin(context: Lowering, call: Extract<Expression, { kind: "operation" }>): Slot[] {
  const [first, ...others] = call.operands;
  const valuesOf = (operands: readonly Expression[]): (readonly Slot[])[] => {
    // `map` would put two more frames on the stack for each operator of a long sum.
    const values = [];
    for (const operand of operands) values.push(lowerValue(context, operand));
    return values;
  };
  if (first?.type.kind === "pointer") {
    const target = { place: lowerPlace(context, first), type: first.type.target };
    return lowerPointerCall(context.builder, call, target, valuesOf(others).flat());
  }
  const [image, sampler] = call.operands.filter(isHandle).map((arg) => handleOf(context, arg));
  if (image instanceof Image && !(sampler instanceof Image))
    return lowerTextureCall(context, call, { image, sampler }, valuesOf(call.operands));
  return lowerOperation(context, call, valuesOf(call.operands));
}
