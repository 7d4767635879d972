import { usesOf } from "../language/flow";
import type { Expression, Program } from "../language/program";
import type { Scene } from "../scene/scene";
import type { Code, Slot } from "./code";
import type { Binding, Lowering } from "./context";
import { codeFrom, newLowering } from "./lower";
import { lowerPlace, lowerValue } from "./lower-expression";
import { lowerGlobals } from "./lower-globals";
import { handleOf, isHandle } from "./names";
import type { Site } from "./sites";

/** Code that works out one expression from the slots and memories of other code, and changes neither. */
export interface Watch {
  /** Its slots and memories carry on from those of the other code. */
  readonly code: Code;
  readonly result: Binding;
}

/**
 * Lowers an expression with no side effect, as if it stood at a site of `traced`. It may use what
 * that code does not, if the scene supplies it.
 */
export function lowerWatch(
  { program, scene }: { readonly program: Program; readonly scene: Scene },
  traced: { readonly code: Code; readonly context: Lowering },
  site: Site,
  expression: Expression,
): Watch {
  const { builder, bindings } = traced.context;
  // Functions are lowered anew, since one that is running must keep its locals.
  const context = newLowering(program, { builder, observed: new Map() });
  const unbound = usesOf([expression]).values;
  for (const value of program.globals) {
    const binding = bindings.get(value);
    if (binding && unbound.delete(value)) context.bindings.set(value, binding);
  }
  const globals = { inputs: new Map<string, Slot>(), memories: [...traced.code.memories] };
  let result: Binding = { slots: [] };
  const body = builder.detached(() => {
    lowerGlobals(context, program, scene, unbound, globals);
    // The expression may call the very function that it stands in, which binds the same names.
    const locals = [...(site.owner?.locals ?? [])];
    const standing: Lowering = { ...context, bindings: new Map(context.bindings) };
    for (const [value, binding] of locals) if (binding) standing.bindings.set(value, binding);
    result = lowerResult(standing, expression);
  });
  return { code: codeFrom(context, { ...globals, parameters: [], result: [], body }), result };
}

/** A composite in memory is left there, since it may be a buffer of any length. */
function lowerResult(context: Lowering, expression: Expression): Binding {
  if (isHandle(expression)) return { handle: handleOf(context, expression) };
  const { kind } = expression.type;
  const isLeft = expression.memory && (kind === "array" || kind === "struct" || kind === "atomic");
  return isLeft || kind === "pointer"
    ? { place: lowerPlace(context, expression) }
    : { slots: lowerValue(context, expression) };
}
