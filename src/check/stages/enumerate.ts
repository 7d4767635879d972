import type { Moment } from "../../scene/scene";
import type { Brief } from "../claims/goal";
import { type Point, choicesAt, namesOf, pointsToTry, withChoices } from "../search/ranged";
import type { Choice } from "../verdict";
import { type Grid, searchGrid } from "./grid";

/** Makes every run of a stage at one value of each input, which are this share of all its runs. */
export type Sweep = (
  moment: Moment,
  choices: readonly Choice[],
  share: number,
) => Generator<undefined>;

/** Sweeps at every value of the ranges. If there are too many, it divides them, which takes a grid. */
export function* enumerate(brief: Brief, sweep: Sweep, grid?: Grid): Generator<undefined> {
  const { ranged, goals } = brief;
  const { points, isAll } = pointsToTry(ranged);
  const sweeps = sweepsAt(brief, sweep, points, isAll ? 1 / points.length : 0);
  if (!isAll && grid && grid.width * grid.height > 0) {
    yield* searchGrid(brief, grid, sweeps);
    return;
  }
  const doubt = `Only some values of ${namesOf(ranged)} were tried, since a frame of several passes is not bounded over a range.`;
  for (const goal of isAll || grid ? [] : goals) goal.doubt = doubt;
  yield* sweeps;
  for (const goal of goals) goal.isExhausted = true;
}

function* sweepsAt(
  { moment, ranged, goals }: Brief,
  sweep: Sweep,
  points: readonly Point[],
  share: number,
): Generator<undefined> {
  for (const point of points) {
    if (!goals.some((goal) => goal.isOpen)) break;
    const choices = choicesAt(ranged, point, moment);
    yield* sweep(withChoices(moment, choices), choices, share);
  }
}
