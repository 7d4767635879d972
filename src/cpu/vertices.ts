import { lower } from "../ir/lower";
import type { Program } from "../language/program";
import { memberStart } from "../ops/types";
import { entryPoint } from "../scene/stages";
import type { LoopIndex } from "../scene/results";
import type { DrawScene, Moment, Scene } from "../scene/scene";
import { variableValue } from "../scene/values";
import { vertexArguments, vertexData } from "../scene/vertex-data";
import { at, times } from "../text/lists";
import { type Facet, fullScreenFacet } from "./facets";
import { Machine } from "./machine";
import { triangleFacet } from "./triangles";

export interface Surface {
  /** Topmost first. */
  readonly facets: readonly Facet[];
  readonly cappedLoops: readonly LoopIndex[];
  /** Whether a vertex lies outside the picture. */
  readonly isCut: boolean;
}

/** Runs the vertex stage, and lays its triangles on the picture. */
export function surfaceOf(
  program: Program,
  scene: DrawScene,
  moment: Moment,
  maxTriangles = Infinity,
): Surface {
  const { geometry } = scene;
  if (!geometry)
    return { facets: [fullScreenFacet(scene.fields, moment)], cappedLoops: [], isCut: true };
  const machine = new Machine(
    lower(program, entryPoint(program, geometry.vertex)),
    scene.loopLimit,
  );
  loadInputs(machine, scene, moment);
  const { indices, vertexCount } = vertexData(geometry);
  const results = new Map<number, number[]>();
  const runVertex = (vertex: number, instance: number): number[] => {
    const known = results.get(instance * vertexCount + vertex);
    if (known) return known;
    const args = vertexArguments(geometry, vertex, instance);
    for (const [position, slot] of machine.code.parameters.entries())
      machine.set(slot, 0, at(args, position));
    machine.run(1);
    const result = machine.code.result.map((slot) => machine.get(slot, 0));
    results.set(instance * vertexCount + vertex, result);
    return result;
  };
  const [outputs, each] = [geometry.results, indices.length / 3];
  const facets = times(Math.min(each * geometry.instances, maxTriangles), (count) => {
    const index = count % each;
    const vertices = indices
      .slice(index * 3, index * 3 + 3)
      .map((vertex) => runVertex(vertex, Math.floor(count / each)));
    return triangleFacet({ index, outputs, vertices }, scene.fields, moment);
  });
  const start = memberStart(
    outputs,
    outputs.findIndex(({ io }) => io.builtin === "position"),
  );
  return {
    facets: facets.filter((facet) => facet !== undefined).reverse(),
    cappedLoops: [...machine.guards.capped],
    isCut: [...results.values()].some((result) => {
      const [x = 0, y = 0, , w = 0] = result.slice(start);
      return Math.max(Math.abs(x), Math.abs(y)) > w;
    }),
  };
}

export function loadInputs(machine: Machine, scene: Scene, moment: Moment): void {
  for (const variable of scene.variables) {
    const start = machine.code.inputs.get(variable.name);
    if (start !== undefined) machine.fill(start, variableValue(scene, variable, moment));
  }
}
