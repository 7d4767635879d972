import type { ShaderFile } from "../headless/shader-file";
import type { Value } from "../language/program";
import { isWithinPath } from "../scene/paths";
import type { Scene } from "../scene/scene";
import { componentsOf } from "../scene/values";

/** The inputs and choices that nobody has set, in the traced scene or in one with more. */
export function guessesOf(scene: Scene, { moment, guessed }: ShaderFile): string[] {
  const { values } = moment;
  const inputs = scene.inputs.filter(({ origin }) => origin === "guess").map(({ name }) => name);
  const all = [...new Set([...guessed, ...inputs])];
  const set = scene.inputs.filter((input) => componentsOf(input, values) !== input.components);
  return all.filter((name) => !set.some((input) => input.name === name));
}

/** What the shader can write is no longer the input that it started as. */
export function inputPath({ name, memory }: Value): string | undefined {
  return memory && memory.access !== "read" ? undefined : name;
}

/** An index that is not a plain number may choose any element. */
export function guessRemark(guesses: readonly string[], given: string): string | undefined {
  const [path = given] = given.split(/\[(?!\d+\])/);
  if (guesses.some((own) => isWithinPath(path, own))) return "guessed";
  return guesses.some((own) => isWithinPath(own, path)) ? "has guesses" : undefined;
}
