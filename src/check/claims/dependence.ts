import { codeOf } from "../../cpu/stage";
import type { Code, Slot } from "../../ir/code";
import { whole } from "../../ops/scalar/interval";
import { concreteScalar, scalarCount, scalarsOf } from "../../ops/types";
import { rangesIn } from "../../proof/input-ranges";
import { resultFields } from "../../scene/fields";
import type { Field, Input, Scene } from "../../scene/scene";
import { entryPoint } from "../../scene/stages";
import type { Shader } from "../../shader/prepare";
import { times } from "../../text/lists";
import type { Claim } from "./claims";
import { Influence } from "./influence";

/** Tells the claims that may hold at one value of some inputs and fail at another. */
export type Dependence = (claim: Claim) => boolean;

export const DEPENDS: Dependence = () => true;

/** Of the claims of one entry point. */
export function dependenceOn(shader: Shader, entry: string, inputs: readonly Input[]): Dependence {
  const { program, scene } = shader;
  const code = codeOf(program, scene, entry, shader);
  const among = ({ swayed }: Influence): Dependence => {
    return ({ instructions }) => [...instructions].some((own) => swayed.has(own));
  };
  if (scene.kind === "compute" || !scene.geometry || entry !== scene.fragment)
    return among(influenceOf(code, scene, inputs));

  const vertex = codeOf(program, scene, scene.geometry.vertex);
  const moved = swayedFields(scene.geometry.results, vertex, influenceOf(vertex, scene, inputs));
  if (moved.some(isBuiltin)) return DEPENDS;
  const locations = new Set(moved.map(({ io }) => io.location));
  const fields = eachScalar(scene.fields);
  const varyings = code.parameters.filter((_, index) => locations.has(fields[index]?.io.location));
  const influence = influenceOf(code, scene, inputs, varyings);
  const results = swayedFields(resultFields(entryPoint(program, entry)), code, influence);
  // Another fragment may then be the one that shows.
  return influence.discards || results.some(isBuiltin) ? DEPENDS : among(influence);
}

function influenceOf(code: Code, scene: Scene, inputs: readonly Input[], more: Slot[] = []) {
  const anything = ({ type }: Input) => scalarsOf(type).map((own) => whole(concreteScalar(own)));
  const ranges = new Map(inputs.map((input) => [input.name, anything(input)]));
  const { slots, words } = rangesIn(code, scene, ranges);
  // An earlier pass may have left anything there.
  const isFed = scene.kind === "compute" && scene.passes;
  const memories = isFed ? code.memories.keys() : words.map(({ memory }) => memory);
  return new Influence(code, [...slots.keys(), ...more], memories);
}

function swayedFields(results: readonly Field[], code: Code, { slots }: Influence): Field[] {
  return eachScalar(results).filter((_, index) => slots.has(code.result[index] ?? -1));
}

function eachScalar(fields: readonly Field[]): Field[] {
  return fields.flatMap((field) => times(scalarCount(field.type), () => field));
}

function isBuiltin({ io }: Field): boolean {
  return io.builtin !== undefined;
}
