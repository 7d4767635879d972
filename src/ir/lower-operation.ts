import { formulaOf } from "../language/constants";
import type { Expression } from "../language/program";
import { isDerivative } from "../ops/builtins/collective";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Derivative, Slot } from "./code";
import type { Lowering } from "./context";
import { observeOperation } from "./observe-operation";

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
  if (context.observed) {
    const typed = expression.operands.map(({ type }, index) => ({
      type,
      slots: at(operands, index),
    }));
    observeOperation(builder, name, { operands: typed, results, span });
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
