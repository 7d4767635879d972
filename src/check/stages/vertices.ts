import { reportVertices } from "../../cpu/draw/vertices";
import { pixelsOf } from "../../cpu/regions";
import { plainSetting } from "../../cpu/stage";
import { hullOf } from "../../proof/stage-inspector";
import type { VertexId } from "../../scene/results";
import type { Geometry, Moment, Pixel } from "../../scene/scene";
import { vertexArguments, vertexData } from "../../scene/vertex-data";
import { at, times } from "../../text/lists";
import type { Brief } from "../claims/goal";
import { type Sweep, enumerate } from "./enumerate";
import type { Grid } from "./grid";

const VERTICES_AT_ONCE = 16;

/** Its grid has a row for each instance. */
export function* searchVertices(brief: Brief, geometry: Geometry): Generator<undefined> {
  const { shader, goals } = brief;
  const { program, scene } = shader;
  const ids = drawnVertices(geometry);
  const width = ids.length / geometry.instances || 0;
  const idAt = ([x, y]: Pixel): VertexId => at(ids, y * width + x);
  const reportsAt = (moment: Moment, some: readonly VertexId[]) =>
    reportVertices(plainSetting(program, scene, moment, { prints: shader }), geometry, some);
  const grid: Grid = {
    entry: geometry.vertex,
    width,
    height: geometry.instances,
    argumentsOver: (region) =>
      hullOf(
        pixelsOf(region)
          .map(idAt)
          .map(({ vertex, instance }) => vertexArguments(geometry, vertex, instance)),
      ),
    run: (moment, cell) => ({ report: at(reportsAt(moment, [idAt(cell)]), 0), at: idAt(cell) }),
  };
  const sweep: Sweep = function* (moment, choices, share) {
    for (let start = 0; start < ids.length; start += VERTICES_AT_ONCE) {
      if (!goals.some((goal) => goal.isOpen)) return;
      for (const report of reportsAt(moment, ids.slice(start, start + VERTICES_AT_ONCE))) {
        const { vertex, instance } = report;
        const run = { entry: scene.entry, at: { vertex, instance }, choices };
        for (const goal of goals)
          if (goal.accountFor(goal.learn(shader, report, run))) goal.cleared += share / ids.length;
      }
      yield;
    }
  };
  yield* enumerate(brief, sweep, grid);
}

/** Of every instance. */
export function drawnVertices(geometry: Geometry): VertexId[] {
  const used = [...new Set(vertexData(geometry).indices)];
  return times(geometry.instances, (instance) =>
    used.map((vertex) => ({ vertex, instance })),
  ).flat();
}
