import { formulaOf } from "../language/constants";
import type { Expression } from "../language/program";
import { isDerivative } from "../ops/builtins/collective";
import { OPERATIONS, argumentTerms } from "../ops/operations";
import { isFloat, scalarsOf } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Derivative, Slot } from "./code";
import type { Lowering } from "./context";

/** Applies an operator, builtin, constructor or bitcast to operands that are already lowered. */
export function lowerOperation(
  context: Lowering,
  expression: Expression,
  operands: readonly (readonly Slot[])[],
): Slot[] {
  const { builder } = context;
  const name = expression.kind === "operation" ? expression.name : expression.kind;
  const { span } = expression.syntax;
  const args = operands.flat();
  if (isDerivative(name)) return args.map((from) => lowerDerivative(context, { name, span, from }));
  if (name.endsWith("Barrier")) {
    builder.emit({ kind: "barrier", span });
    return [];
  }
  const formula = formulaOf(expression);
  if (!formula) throw new SourceError(`The CPU engine cannot run \`${name}\`.`, span);
  const results = builder.operation({ name, span }, formula, args);
  if (!context.observed) return results;

  if (name === "clamp" || name === "saturate") {
    const components = at(operands, 0).map((value, index) => {
      const limit = (end: 0 | 1): Slot =>
        operands[end + 1]?.[index] ?? builder.constant(end, builder.scalarAt(value));
      return [value, limit(0), limit(1)] as const;
    });
    builder.emit({ kind: "clamp", components, span });
  }
  const types = expression.operands.map(({ type }) => type);
  const checked = {
    operands: types.map((type, index) => ({ type, slots: at(operands, index) })),
    span,
  };
  const isFloatSlot = (slot: Slot): boolean => isFloat(builder.scalarAt(slot));
  if (name === "bitcast") {
    // A NaN's own bits are not kept, so any that are seen may not be those that were stored.
    const changesScalar = builder.scalarAt(at(args, 0)) !== builder.scalarAt(at(results, 0));
    const conditions = args.filter(isFloatSlot).map((slot) => builder.apply("ne", slot, slot));
    if (changesScalar && conditions.length > 0)
      builder.emit({ kind: "check", hazard: "domain", conditions, results, ...checked });
    return results;
  }
  const hazard = OPERATIONS.get(name)?.hazard;
  const unsafe = hazard ? builder.terms(hazard.when(argumentTerms(types)), args) : [];
  if (hazard)
    builder.emit({ kind: "check", hazard: hazard.kind, conditions: unsafe, results, ...checked });

  // Overflow is a result that is not finite, from operands that are, with no other hazard to blame.
  if (scalarsOf(expression.type).some(isFloat) && results.some((slot) => !args.includes(slot))) {
    const sound = [
      ...args.filter(isFloatSlot).map((slot) => builder.apply("isFinite", slot)),
      ...unsafe.map((condition) => builder.apply("not", condition)),
    ].reduce((a, b) => builder.apply("and", a, b), builder.constant(1, "bool"));
    const conditions = results.map((slot) =>
      isFloatSlot(slot)
        ? builder.apply("and", sound, builder.apply("not", builder.apply("isFinite", slot)))
        : builder.constant(0, "bool"),
    );
    builder.emit({ kind: "check", hazard: "overflow", conditions, results, ...checked });
  }
  return results;
}

type DerivativeCall = Pick<Derivative, "name" | "span" | "from">;

/** WGSL lets plain `dpdx` be either kind. It is coarse on most GPUs. */
export function derivativeOf(
  { builder, derivatives }: Lowering,
  { name, span, from }: DerivativeCall,
  axis: "x" | "y",
): Slot {
  const [to, fine] = [builder.slot("f32"), name.endsWith("Fine")];
  const derivative: Derivative = { kind: "derivative", name, span, from, to, axis, fine };
  derivatives.push(derivative);
  builder.emit(derivative);
  return to;
}

function lowerDerivative(context: Lowering, call: DerivativeCall): Slot {
  const { builder } = context;
  const along = (axis: "x" | "y"): Slot => derivativeOf(context, call, axis);
  if (call.name.startsWith("dpd")) return along(call.name.startsWith("dpdx") ? "x" : "y");
  return builder.apply("add", builder.apply("abs", along("x")), builder.apply("abs", along("y")));
}
