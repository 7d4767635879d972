import { lower } from "../ir/lower";
import type { Program } from "../language/program";
import { scalarsOf } from "../ops/types";
import { entryPoint } from "../scene/build";
import { parameterFields, resultFields } from "../scene/fields";
import type { LoopIndex } from "../scene/results";
import type { Moment, Scene } from "../scene/scene";
import { variableValue } from "../scene/values";
import { at, times } from "../text/lists";
import { type Facet, fullScreenFacet } from "./facets";
import { Machine } from "./machine";
import { triangleFacet } from "./triangles";

export interface Surface {
  /** Topmost first. */
  readonly facets: readonly Facet[];
  readonly cappedLoops: readonly LoopIndex[];
}

/** Runs the vertex stage, and lays its triangles on the picture. */
export function surfaceOf(program: Program, scene: Scene, moment: Moment): Surface {
  if (!scene.geometry) return { facets: [fullScreenFacet(scene.fields, moment)], cappedLoops: [] };
  const { attributes, indices } = scene.geometry;
  const entry = entryPoint(program, scene.geometry.vertex);
  const machine = new Machine(lower(program, entry), scene.loopLimit);
  loadInputs(machine, scene, moment);

  const runVertex = (index: number): number[] => {
    const args = parameterFields(entry).flatMap(({ io, type }) => {
      const attribute = attributes.find(({ field }) => field.io.location === io.location);
      return (
        attribute?.values[index] ??
        scalarsOf(type).map(() => (io.builtin === "vertex_index" ? index : 0))
      );
    });
    for (const [position, slot] of machine.code.parameters.entries())
      machine.set(slot, 0, at(args, position));
    machine.run(1);
    return machine.code.result.map((slot) => machine.get(slot, 0));
  };
  const [vertices, outputs] = [indices.map(runVertex), resultFields(entry)];
  const facets = times(indices.length / 3, (index) =>
    triangleFacet(
      { index, outputs, vertices: vertices.slice(index * 3, index * 3 + 3) },
      scene.fields,
      moment,
    ),
  );
  return {
    facets: facets.filter((facet) => facet !== undefined).reverse(),
    cappedLoops: [...machine.guards.capped],
  };
}

export function loadInputs(machine: Machine, scene: Scene, moment: Moment): void {
  for (const variable of scene.variables) {
    const start = machine.code.inputs.get(variable.name);
    if (start !== undefined) machine.fill(start, variableValue(scene, variable, moment));
  }
}
