import type { Expression } from "../language/program";
import { SourceError } from "../text/diagnostic";
import type { Binding, Handle, Lowering } from "./context";

export function bindingOf(
  { bindings }: Lowering,
  { value, syntax }: Extract<Expression, { kind: "name" }>,
): Binding {
  const binding = bindings.get(value);
  if (binding) return binding;
  throw new SourceError(`The CPU engine cannot use \`${value.name}\` in this stage.`, syntax.span);
}

export function isHandle({ type }: Expression): boolean {
  return type.kind === "texture" || type.kind === "sampler";
}

export function handleOf(context: Lowering, expression: Expression): Handle {
  const binding = expression.kind === "name" ? bindingOf(context, expression) : undefined;
  if (binding && "handle" in binding) return binding.handle;
  throw new SourceError("A texture or sampler must be given by name.", expression.syntax.span);
}
