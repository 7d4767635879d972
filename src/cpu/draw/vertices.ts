import type { VertexId, VertexReport } from "../../scene/results";
import type { Geometry } from "../../scene/scene";
import { requireVertices, vertexArguments } from "../../scene/vertex-data";
import { times } from "../../text/lists";
import { type Batch, LANES, emptyBatch, resultOf, setParameters } from "../shading";
import { ObservedStage, type Setting, type Stage } from "../stage";

/** Runs the vertex stage for these vertices of one instance. Each takes the next lane. */
export function shadeVertices(
  { code, shading }: Stage,
  geometry: Geometry,
  vertices: readonly number[],
  instance: number,
): Batch {
  const batch = emptyBatch(code, Math.ceil(vertices.length / LANES));
  for (const [index, vertex] of vertices.entries())
    setParameters(batch, index, vertexArguments(geometry, vertex, instance));
  shading.shade(batch);
  return batch;
}

export function reportVertices(
  setting: Setting,
  geometry: Geometry,
  ids: readonly VertexId[],
): VertexReport[] {
  requireVertices(geometry, ids);
  const stage = new ObservedStage(setting, geometry.vertex);
  const { length } = stage.code.result;
  return ids.map(({ vertex, instance }) => {
    const batch = emptyBatch(stage.code, 1);
    setParameters(batch, 0, vertexArguments(geometry, vertex, instance));
    const report = stage.report(batch, 0, 0);
    const results = times(length, (index) => resultOf(batch, length, 0, index));
    return { ...report, vertex, instance, results };
  });
}
