import { usesOf } from "../../language/flow";
import type { Program } from "../../language/program";
import { loopsOf } from "../../language/walk";
import { numberToJson } from "../../scene/json";
import type { DrawScene } from "../../scene/scene";
import { entryPoint } from "../../scene/stages";
import { applyEdits } from "../../text/edits";

/**
 * All that a run of the vertex stage can depend on, as text: the whole scene, and the program less
 * the bodies that the stage never reaches. Undefined if a table is filled with given bytes, as
 * those have no id.
 */
export function trialKey(program: Program, scene: DrawScene): string | undefined {
  if (!scene.geometry || scene.tables.some(({ fill }) => fill.kind === "bytes")) return undefined;
  const vertex = entryPoint(program, scene.geometry.vertex);
  const reached = usesOf([vertex]).functions.add(vertex);
  const cuts = program.functions
    .filter((own) => !reached.has(own))
    .map((own) => {
      const { start, end } = own.body.span;
      // Loops are numbered through the whole program.
      return { start, end, text: `{${loopsOf({ functions: [own] }).length}}` };
    });
  return JSON.stringify(scene, exactly) + applyEdits(program.text, cuts).text;
}

/** JSON by itself confuses -0 with 0 and NaN with infinity, and would list every byte of a file. */
function exactly(_: string, value: unknown): unknown {
  if (typeof value === "number") return numberToJson(value);
  const isFile = typeof value === "object" && value !== null && "bytes" in value && "id" in value;
  return isFile ? { id: value.id } : value;
}
