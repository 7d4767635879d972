import { overriddenLength } from "../../language/check-type";
import { usesOf } from "../../language/flow";
import type { Expression, Program } from "../../language/program";
import { workgroupSides } from "../../scene/dispatch";
import type { Input } from "../../scene/scene";
import { isOverride } from "../../scene/values";
import type { Shader } from "../../shader/prepare";
import { entriesOf } from "../../shader/staged";
import type { Choice } from "../verdict";
import { DEPENDS, type Dependence, dependenceOn } from "./dependence";

/**
 * Those that a shader must be prepared again for: they size a workgroup or an array, or give another
 * override its value. Code reads any other just as it reads a uniform.
 */
export function shapingOverrides(shader: Shader): Input[] {
  const defaults = shader.program.globals.flatMap(({ kind, initializer }) =>
    kind === "override" ? (initializer ?? []) : [],
  );
  const names = namesIn([...sizesOf(shader), ...defaults]);
  return shader.scene.inputs.filter((input) => isOverride(input) && names.has(input.variable));
}

/** With a moment able to set the other overrides. */
export function withLooseOverrides(shader: Shader): Shader {
  const shaping = shapingOverrides(shader);
  const inputs = shader.scene.inputs.map((input) =>
    input.ranges && isOverride(input) && !shaping.includes(input) ? { ...input, offset: 0 } : input,
  );
  const isSame = inputs.every((input, index) => input === shader.scene.inputs[index]);
  return isSame ? shader : { ...shader, scene: { ...shader.scene, inputs } };
}

/** A choice of a loose override, as one of the override itself. */
export function asDeclared(shaders: readonly Shader[], choice: Choice): Choice {
  const input = shaders
    .flatMap(({ scene }) => scene.inputs)
    .find((own) => isOverride(own) && own.name === choice.input.name);
  return input ? { ...choice, input } : choice;
}

/** On these overrides, through those that follow from them too. */
export function dependenceOnOverrides(
  shader: Shader,
  entry: string,
  names: readonly string[],
): Dependence {
  const usesAny = (roots: readonly Expression[]): boolean =>
    names.some((name) => namesIn(roots).has(name));
  if (usesAny(sizesOf(shader))) return DEPENDS;
  const follows = ({ variable }: Input): boolean =>
    names.includes(variable) || usesAny(defaultOf(shader.program, variable));
  return dependenceOn(shader, entry, shader.scene.inputs.filter(follows));
}

function sizesOf({ program, scene }: Shader): Expression[] {
  if (scene.kind !== "compute") return [];
  const lengths = program.globals.flatMap(({ type }) => overriddenLength(type) ?? []);
  return [
    ...entriesOf(program, scene).flatMap((entry) => workgroupSides(program, entry)),
    ...lengths,
  ];
}

function defaultOf({ globals }: Program, name: string): Expression[] {
  return globals.flatMap((own) => (own.name === name ? (own.initializer ?? []) : []));
}

function namesIn(roots: readonly Expression[]): Set<string> {
  return new Set([...usesOf(roots).values].map(({ name }) => name));
}
