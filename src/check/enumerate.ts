import type { VertexId } from "../scene/results";
import type { ComputeScene, Geometry, Moment } from "../scene/scene";
import type { Brief, Goal } from "./goal";
import { Intervals } from "./intervals";
import { choicesAt, namesOf, pointsToTry, withChoices } from "./ranged";
import { type Run, computeRuns, drawnVertices, vertexRuns } from "./runs";

export function* searchInvocations(brief: Brief, scene: ComputeScene): Generator<undefined> {
  const limit = "a compute stage is not bounded over a range";
  yield* enumerate(brief, limit, (moment) => computeRuns(brief.shader, scene, moment));
}

/** Intervals have one try at the ranges, which are not divided. */
export function* searchVertices(brief: Brief, geometry: Geometry): Generator<undefined> {
  const { shader, ranged } = brief;
  const intervals = new Intervals(brief);
  const goals = !pointsToTry(ranged).isAll
    ? yield* unbounded(intervals, drawnVertices(geometry), brief.goals)
    : brief.goals;
  for (const goal of brief.goals) goal.isExhausted = !goals.includes(goal);
  const limit = "intervals are too wide for it";
  yield* enumerate({ ...brief, goals }, limit, (moment) => vertexRuns(shader, geometry, moment));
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

/** Makes every run of a stage. A range with many values can only be sampled so. */
function* enumerate(
  { shader, moment, ranged, goals }: Brief,
  limit: string,
  runsAt: (moment: Moment) => Iterable<Run>,
): Generator<undefined> {
  const { points, isAll } = pointsToTry(ranged);
  const doubt = `Only some values of ${namesOf(ranged)} were tried, since ${limit}.`;
  for (const goal of isAll ? [] : goals) goal.doubt = doubt;
  for (const point of points) {
    const choices = choicesAt(ranged, point, moment);
    for (const { at, report, share } of runsAt(withChoices(moment, choices))) {
      const run = { entry: shader.scene.entry, at, choices };
      for (const goal of goals) {
        const isClear = goal.accountFor(goal.learn(shader, report, run));
        if (isClear && isAll) goal.cleared += share / points.length;
      }
      if (!goals.some((goal) => goal.isOpen)) return;
      yield;
    }
  }
  for (const goal of goals) goal.isExhausted = true;
}
