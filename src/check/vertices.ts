import { plainSetting } from "../cpu/stage";
import { reportVertices } from "../cpu/vertices";
import type { VertexId } from "../scene/results";
import type { Geometry } from "../scene/scene";
import { vertexData } from "../scene/vertex-data";
import { times } from "../text/lists";
import { enumerate } from "./enumerate";
import type { Brief, Goal } from "./goal";
import { Intervals } from "./intervals";
import { pointsToTry } from "./ranged";

const VERTICES_AT_ONCE = 16;

/** Intervals have one try at the ranges, which are not divided. What is left is enumerated. */
export function* searchVertices(brief: Brief, geometry: Geometry): Generator<undefined> {
  const { shader, ranged } = brief;
  const ids = drawnVertices(geometry);
  const goals = pointsToTry(ranged).isAll
    ? brief.goals
    : yield* unbounded(new Intervals(brief), ids, brief.goals);
  for (const goal of brief.goals) goal.isExhausted = !goals.includes(goal);
  const limit = "intervals over the whole range are too wide";
  yield* enumerate({ ...brief, goals }, limit, function* (moment, choices, share) {
    const setting = { ...plainSetting(shader.program, shader.scene, moment), prints: shader };
    for (
      let start = 0;
      start < ids.length && goals.some((goal) => goal.isOpen);
      start += VERTICES_AT_ONCE
    ) {
      for (const report of reportVertices(
        setting,
        geometry,
        ids.slice(start, start + VERTICES_AT_ONCE),
      )) {
        const { vertex, instance } = report;
        const run = { entry: shader.scene.entry, at: { vertex, instance }, choices };
        for (const goal of goals)
          if (goal.accountFor(goal.learn(shader, report, run))) goal.cleared += share / ids.length;
      }
      yield;
    }
  });
}

/** Of every instance. */
export function drawnVertices(geometry: Geometry): VertexId[] {
  const used = [...new Set(vertexData(geometry).indices)];
  return times(geometry.instances, (instance) =>
    used.map((vertex) => ({ vertex, instance })),
  ).flat();
}

/** The goals that intervals cannot clear at one of these vertices, even taken alone. */
function* unbounded(
  intervals: Intervals,
  ids: readonly VertexId[],
  goals: readonly Goal[],
): Generator<undefined, readonly Goal[]> {
  if (goals.length === 0) return [];
  const open = [...intervals.overVertices(ids, goals).keys()];
  yield;
  if (ids.length <= 1) return open;
  const half = Math.floor(ids.length / 2);
  const failed = yield* unbounded(intervals, ids.slice(0, half), open);
  const rest = open.filter((goal) => !failed.includes(goal));
  return [...failed, ...(yield* unbounded(intervals, ids.slice(half), rest))];
}
