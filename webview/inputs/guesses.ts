import type { PanelInputs } from "../../src/protocol/panel-inputs";
import type { Option } from "../../src/scene/option";
import type { Scene } from "../../src/scene/scene";
import { componentsOf } from "../../src/scene/values";
import type { Shot } from "../state";

export function countGuesses({ loaded, moment }: Shot): number {
  return guessesIn(loaded.job.instrumented.scene, moment.values);
}

/** How many of the things that a host would supply are only our guess. */
export function guessesIn(
  { inputs, fields, options }: Scene,
  values?: PanelInputs["values"],
): number {
  const guessed = inputs.filter(
    (input) => input.origin === "guess" && componentsOf(input, values) === input.components,
  );
  const supplied = fields.filter((field) => field.supplied);
  return guessed.length + supplied.length + options.filter(isGuess).length;
}

/** The file's only vertex stage, or a full-screen one where it has none, is no guess. */
export function isGuess({ name, origin, control }: Option): boolean {
  return origin === "guess" && (name !== "scene:vertex" || control.choices.length > 2);
}
