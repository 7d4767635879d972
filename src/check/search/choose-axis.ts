import type { Goal } from "../claims/goal";
import { type Box, collapsed } from "./box";

/** Gives those of the goals that an interval run over the box cannot clear. */
export type Sift = (box: Box, goals: readonly Goal[]) => Goal[];

/**
 * Gives each goal an axis that is worth halving for it, since halving one that it does not depend on
 * doubles its work. An axis helps if the goal clears once that alone is one value, or else if the
 * goal stays open with all the others so. The choice decides speed, and never a verdict.
 */
export function* chooseAxes(
  box: Box,
  axes: readonly number[],
  goals: readonly Goal[],
  sift: Sift,
): Generator<undefined, Map<number, Goal[]>> {
  const chosen = new Map<number, Goal[]>();
  let left = goals;
  const give = (axis: number, helped: readonly Goal[]): void => {
    if (helped.length > 0) chosen.set(axis, [...(chosen.get(axis) ?? []), ...helped]);
    left = left.filter((goal) => !helped.includes(goal));
  };
  for (const isAlone of axes.length > 1 ? [true, false] : []) {
    for (const axis of axes) {
      if (left.length === 0) return chosen;
      const others = axes.filter((other) => other !== axis);
      const open = sift(collapsed(box, isAlone ? [axis] : others), left);
      give(axis, isAlone ? left.filter((goal) => !open.includes(goal)) : open);
      yield;
    }
  }
  give(axes[0] ?? 0, left);
  return chosen;
}
