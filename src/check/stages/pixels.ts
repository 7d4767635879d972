import type { DrawScene } from "../../scene/scene";
import { at } from "../../text/lists";
import type { Brief } from "../claims/goal";
import type { Task } from "../search/agenda";
import { type Box, boxOf, regionOf } from "../search/box";
import { namesOf, pointsToTry } from "../search/ranged";
import { Search } from "../search/search";
import { stretchOf } from "../search/stretch";
import { hunt } from "./hunt";
import { PixelIntervals } from "./intervals";
import { Trials } from "./trials";

/** Searches the pixels and the ranges of a fragment stage. */
export function* searchPixels(brief: Brief, scene: DrawScene): Generator<undefined> {
  const { width, height } = brief.moment;
  const stretches = brief.ranged.map(({ stretch }) => stretch);
  const whole = boxOf({ x: 0, y: 0, width, height }, stretches);
  const [trials, intervals] = [new Trials(brief, scene), new PixelIntervals(brief)];
  const search = new Search(brief.goals, whole, trials, intervals);
  yield* search.steps(rootsOf(brief, whole, intervals), hunt(brief, trials));
}

/** An input that the vertex stage reads has one try as a range, and is then given one value at a time. */
function rootsOf(brief: Brief, whole: Box, intervals: PixelIntervals): Task[] {
  const { ranged } = brief;
  const fixed = ranged.filter((own) => intervals.movesTriangles(own));
  const goals =
    fixed.length === 0 ? brief.goals : [...intervals.sift(whole, brief.goals, false).keys()];
  for (const goal of brief.goals) goal.isExhausted = !goals.includes(goal);

  const { points, isAll } = pointsToTry(fixed);
  const doubt = `Only some values of ${namesOf(fixed)} were tried, since triangles are not bounded over a range.`;
  for (const goal of isAll ? [] : goals) goal.doubt = doubt;
  return points.map((point) => {
    const stretches = ranged.map((own) =>
      fixed.includes(own)
        ? stretchOf(own.stretch.scalar, at(point, fixed.indexOf(own)))
        : own.stretch,
    );
    return { box: boxOf(regionOf(whole), stretches), share: isAll ? 1 / points.length : 0, goals };
  });
}
