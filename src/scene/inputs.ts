import { evaluate } from "../language/constants";
import { scalarOffsets } from "../language/layout";
import type { Program, Value } from "../language/program";
import { type Known, convertKnown } from "../ops/fold";
import { type Type, scalarCount, scalarsOf } from "../ops/types";
import { toWord } from "../ops/words";
import { type Diagnostic, attempt } from "../text/diagnostic";
import { at, joined, times } from "../text/lists";
import type { Assignments, SetScalar } from "./assignments";
import { bevyInput, withBevyDepth } from "./bevy-values";
import { gatherClues } from "./clues";
import { matrixComponents } from "./following";
import { guessValue, liveComponents } from "./guess";
import { cameraRoles } from "./matrices";
import { type Part, isTable, leavesOf, nameOf, wholeOf } from "./paths";
import type { InputRange } from "./ranges";
import type { Component, Input, Live, Variable } from "./scene";

/** A module-scope value that the host supplies, as the program and as a scene know it. */
export type Supplied = ReadonlyMap<Value, Variable>;

/** Each input of the program with the value that it will run with, and the overrides' values. */
export function reflectInputs(
  program: Program,
  supplied: Supplied,
  assignments: Assignments,
  ranges: readonly InputRange[],
  isStorageCleared: boolean,
  diagnostics: Diagnostic[],
): { inputs: Input[]; overrides: Map<Value, readonly Known[]> } {
  const owners = [...supplied].map(([value, variable]) => ({
    value,
    variable,
    parts: leavesOf(wholeOf(variable)).filter((leaf) => !isTable(leaf)),
  }));
  const uniforms = [...supplied].filter(([, { space }]) => /uniform|immediate/.test(space));
  const clues = gatherClues(program, [...new Map(uniforms).keys()]);
  const hasMesh = program.functions.some(({ stage }) => stage === "vertex");
  const leaves = joined(owners.map(({ parts }) => parts));
  const roles = withBevyDepth(cameraRoles(leaves, hasMesh), leaves);
  const overrides = new Map<Value, readonly Known[]>();

  /** What a leaf has unless it is set. */
  const fallbackOf = (value: Value, leaf: Part): [Input["origin"], (Live | number)[]] => {
    const { path, type, start, variable } = leaf;
    const { initializer } = value;
    const isUnset = assignments.scalarsOf(variable).size === 0;
    const declared =
      isUnset && initializer && attempt(diagnostics, () => evaluate(initializer, overrides));
    if (declared) return ["default", declared.map(Number)];
    if (variable.isWritable)
      return [isStorageCleared ? "default" : "guess", times(scalarCount(type), () => 0)];
    const known = bevyInput(leaf);
    if (known) return [known.some((part) => typeof part === "string") ? "live" : "guess", known];
    const role = roles.get(nameOf(leaf));
    const live = role ? matrixComponents(role, type) : liveComponents(path, type);
    // An override is fixed when the pipeline is made, so it cannot follow the clock.
    if (live && variable.space !== "override") return ["live", live];
    const own = clues.get(value)?.slice(start, start + scalarCount(type)) ?? [];
    return ["guess", guessValue(path, type, own)];
  };

  const ends = endsOf(ranges);
  const inputs = owners.map(({ value, variable, parts }) =>
    parts.map((leaf): Input => {
      const offsets = scalarOffsets(leaf.type, leaf.offset);
      const given = offsets.map((offset) => assignments.scalarsOf(variable).get(offset));
      const [origin, fallback] = fallbackOf(value, leaf);
      const values = fallback.map((component, index) => given[index]?.value ?? component);
      const isOverride = variable.space === "override";
      if (isOverride) overrides.set(value, rounded(leaf.type, values).map(Number));
      const own = offsets.map((offset) => ends.get(`${variable.name} ${offset}`) ?? null);
      const input = {
        name: nameOf(leaf),
        variable: variable.name,
        type: leaf.type,
        offset: isOverride ? undefined : leaf.offset,
        origin: given.every((set) => set !== undefined) ? originOf(given) : origin,
        components: toComponents(leaf.type, values),
      };
      return own.some(Boolean) ? { ...input, ranges: own } : input;
    }),
  );
  return { inputs: joined(inputs), overrides };
}

function originOf(given: readonly SetScalar[]): Input["origin"] {
  if (given.some(({ setting }) => !setting.origin)) return "set";
  if (given.some(({ value }) => typeof value === "string")) return "live";
  return given.some(({ setting }) => setting.origin === "guess") ? "guess" : "default";
}

/** Rounds each number to its scalar, and takes its bits. */
export function toComponents(type: Type, values: readonly (Live | number)[]): Component[] {
  const scalars = scalarsOf(type);
  return rounded(type, values).map((value, index) =>
    typeof value === "string" ? value : toWord(value, at(scalars, index)),
  );
}

function rounded(type: Type, values: readonly (Live | number)[]): (Live | number)[] {
  return scalarsOf(type).map((scalar, index) => {
    const value = at(values, index);
    return typeof value === "string"
      ? value
      : Number(convertKnown(value, "abstract-float", scalar));
  });
}

/** By variable and byte offset. A later range outranks an earlier one. */
function endsOf(ranges: readonly InputRange[]): Map<string, [number, number]> {
  return new Map(
    ranges.flatMap(({ variable, offsets, low, high }) =>
      offsets.map((offset, index) => [`${variable} ${offset}`, [at(low, index), at(high, index)]]),
    ),
  );
}
