import { OPERATIONS, argumentTerms } from "../ops/operations";
import { isFloat } from "../ops/types";
import { at } from "../text/lists";
import type { Builder } from "./builder";
import type { InstructionOf, Slot } from "./code";

/** An operator or builtin that has just been lowered. */
type Applied = Pick<InstructionOf<"check">, "operands" | "results" | "span">;

/** Emits the checks for an operation's hazards, and for a clamp what it was given. */
export function observeOperation(builder: Builder, name: string, applied: Applied): void {
  if (name === "clamp" || name === "saturate") observeClamp(builder, applied);
  if (name === "bitcast") checkBitcast(builder, applied);
  else checkOverflow(builder, applied, checkDomain(builder, name, applied));
}

/** `saturate` has no limits among its operands, and they are then 0 and 1. */
function observeClamp(builder: Builder, { operands, span }: Applied): void {
  const components = at(operands, 0).slots.map((value, index) => {
    const limit = (end: 0 | 1): Slot =>
      operands[end + 1]?.slots[index] ?? builder.constant(end, builder.scalarAt(value));
    return [value, limit(0), limit(1)] as const;
  });
  builder.emit({ kind: "clamp", components, span });
}

/** A NaN's own bits are not kept, so any that are seen may not be those that were stored. */
function checkBitcast(builder: Builder, applied: Applied): void {
  const args = argumentsOf(applied);
  const changesScalar = builder.scalarAt(at(args, 0)) !== builder.scalarAt(at(applied.results, 0));
  const conditions = floatsAmong(builder, args).map((slot) => builder.apply("ne", slot, slot));
  if (changesScalar && conditions.length > 0)
    builder.emit({ kind: "check", hazard: "domain", conditions, ...applied });
}

/** Gives the conditions under which the operation has no promised value. */
function checkDomain(builder: Builder, name: string, applied: Applied): Slot[] {
  const hazard = OPERATIONS.get(name)?.hazard;
  if (!hazard) return [];
  const formulas = hazard.when(argumentTerms(applied.operands.map(({ type }) => type)));
  const conditions = builder.terms(formulas, argumentsOf(applied));
  builder.emit({ kind: "check", hazard: hazard.kind, conditions, ...applied });
  return conditions;
}

/** Overflow is a result that is not finite, from operands that are, with no other hazard to blame. */
function checkOverflow(builder: Builder, applied: Applied, unsafe: readonly Slot[]): void {
  const [args, { results }] = [argumentsOf(applied), applied];
  const onlyRearranges = results.every((slot) => args.includes(slot));
  if (floatsAmong(builder, results).length === 0 || onlyRearranges) return;
  const sound = [
    ...floatsAmong(builder, args).map((slot) => builder.apply("isFinite", slot)),
    ...unsafe.map((condition) => builder.apply("not", condition)),
  ].reduce((a, b) => builder.apply("and", a, b), builder.constant(1, "bool"));
  const conditions = results.map((slot) =>
    isFloat(builder.scalarAt(slot))
      ? builder.apply("and", sound, builder.apply("not", builder.apply("isFinite", slot)))
      : builder.constant(0, "bool"),
  );
  builder.emit({ kind: "check", hazard: "overflow", conditions, ...applied });
}

function argumentsOf({ operands }: Applied): Slot[] {
  return operands.flatMap(({ slots }) => slots);
}

function floatsAmong(builder: Builder, slots: readonly Slot[]): Slot[] {
  return slots.filter((slot) => isFloat(builder.scalarAt(slot)));
}
