import type { Moment } from "../scene/scene";
import type { Brief } from "./goal";
import { choicesAt, namesOf, pointsToTry, withChoices } from "./ranged";
import type { Choice } from "./verdict";

/** Makes every run of a stage at one value of each input, which are this share of all its runs. */
export type Sweep = (
  moment: Moment,
  choices: readonly Choice[],
  share: number,
) => Generator<undefined>;

/** Sweeps at every value of the ranges. If there are too many, `limit` says why some must do. */
export function* enumerate(
  { moment, ranged, goals }: Brief,
  limit: string,
  sweep: Sweep,
): Generator<undefined> {
  const { points, isAll } = pointsToTry(ranged);
  const doubt = `Only some values of ${namesOf(ranged)} were tried, since ${limit}.`;
  for (const goal of isAll ? [] : goals) goal.doubt = doubt;
  for (const point of points) {
    if (!goals.some((goal) => goal.isOpen)) break;
    const choices = choicesAt(ranged, point, moment);
    yield* sweep(withChoices(moment, choices), choices, isAll ? 1 / points.length : 0);
  }
  for (const goal of goals) goal.isExhausted = true;
}
