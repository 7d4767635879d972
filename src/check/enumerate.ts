import type { Moment } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import type { Goal } from "./goal";
import { type Ranged, choicesAt, namesOf, pointsToTry, withChoices } from "./ranged";
import type { Run } from "./runs";

/** What a search over one stage is given. */
export interface Brief {
  readonly shader: Shader;
  readonly moment: Moment;
  readonly ranged: readonly Ranged[];
  readonly goals: readonly Goal[];
}

/** Makes every run of a stage that intervals do not cover. A range can only be sampled so. */
export function* enumerate(
  { shader, moment, ranged, goals }: Brief,
  stage: string,
  runsAt: (moment: Moment) => Iterable<Run>,
): Generator<undefined> {
  const { points, isAll } = pointsToTry(ranged);
  const doubt = `Only some values of ${namesOf(ranged)} were tried, since a ${stage} stage is not bounded over a range.`;
  for (const goal of isAll ? [] : goals) goal.doubt = doubt;
  for (const point of points) {
    const choices = choicesAt(ranged, point, moment);
    for (const { at, report, share } of runsAt(withChoices(moment, choices))) {
      const run = { entry: shader.scene.entry, at, choices };
      for (const goal of goals)
        if (goal.learn(shader, report, run) && isAll) goal.cleared += share / points.length;
      if (!goals.some((goal) => goal.isOpen)) return;
      yield;
    }
  }
  for (const goal of goals) goal.isExhausted = true;
}
