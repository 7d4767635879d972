import type { FunctionDeclaration } from "../language/program";
import { concreteScalar, memberStart, scalarCount, scalarsOf } from "../ops/types";
import { at } from "../text/lists";
import { resultFields } from "./fields";
import type { Option } from "./option";
import type { ColorOutput } from "./scene";
import { type Settings, oneOf, toOption, usual } from "./settings";

/** The result that is shown: the lowest `@location` unless another is chosen, or else the depth. */
export function chooseTarget(
  fragment: FunctionDeclaration,
  settings: Settings,
  preferred?: string,
): { output: ColorOutput; options: Option[] } {
  const fields = resultFields(fragment);
  const targets = fields
    .filter(({ io }) => io.location !== undefined || io.builtin === "frag_depth")
    .sort((a, b) => (a.io.location ?? Infinity) - (b.io.location ?? Infinity));
  if (!targets[0]) return { output: { start: 0, size: 0, scalar: "f32" }, options: [] };

  const choices = targets.map(({ name }) => name);
  const read = (text: string): string =>
    targets.find(({ io }) => String(io.location) === text)?.name ?? oneOf(choices)(text);
  const spec = { name: "scene:target", label: "target", control: { choices } };
  const given = targets.length > 1 ? settings.given(spec.name, read) : undefined;
  const choice = given ? { ...given, text: given.value } : usual(preferred ?? targets[0].name);
  const index = fields.findIndex(({ name }) => name === choice.value);
  const { name, type } = at(fields, index);
  return {
    output: {
      member: name || undefined,
      start: memberStart(fields, index),
      size: scalarCount(type),
      scalar: concreteScalar(at(scalarsOf(type), 0)),
    },
    options: targets.length > 1 ? [toOption(spec, choice)] : [],
  };
}
