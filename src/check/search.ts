import type { DrawScene } from "../scene/scene";
import { at } from "../text/lists";
import { Agenda, type Task } from "./agenda";
import {
  type Box,
  axesOf,
  boxOf,
  collapsed,
  hasOnePoint,
  likeliestPoint,
  regionOf,
  split,
} from "./box";
import { chooseAxes } from "./choose-axis";
import type { Brief, Goal } from "./goal";
import { hunt } from "./hunt";
import { Intervals } from "./intervals";
import { namesOf, pointsToTry } from "./ranged";
import { stretchOf } from "./stretch";
import { Trials } from "./trials";

/** Running every pixel is sure to end the matter, so it is worth this many interval runs. */
const RUNS_WORTH_A_SWEEP = 24;
/** A box this small is given up if it holds a run that can never be cleared. */
const SHARE_GIVEN_UP = 1 / 64;
/** For each millisecond of branching. */
const HUNTING_SHARE = 0.5;

/** Branch and bound over the pixels and the ranges of a fragment stage. */
export class Search {
  private readonly agenda: Agenda;
  private readonly trials: Trials;
  private readonly intervals: Intervals;
  private readonly whole: Box;

  constructor(
    private readonly brief: Brief,
    scene: DrawScene,
  ) {
    const { moment, ranged, goals } = brief;
    this.agenda = new Agenda(goals);
    this.trials = new Trials(brief, scene);
    this.intervals = new Intervals(brief);
    const stretches = ranged.map(({ stretch }) => stretch);
    this.whole = boxOf({ x: 0, y: 0, width: moment.width, height: moment.height }, stretches);
  }

  /** Yields between runs. */
  *steps(): Generator<undefined> {
    this.addRoots();
    const hunting = hunt(this.brief, this.trials);
    let credit = 0;
    for (let task = this.agenda.next(); task; task = this.agenda.next()) {
      const start = Date.now();
      yield* this.settle(task);
      this.agenda.finish(task);
      const settled = Date.now();
      credit += (settled - start) * HUNTING_SHARE;
      while (Date.now() - settled < credit && !hunting.next().done) yield;
      credit -= Date.now() - settled;
    }
  }

  /** An input that moves the triangles has one try as a range, and is then given one value at a time. */
  private addRoots(): void {
    const { brief, intervals, whole } = this;
    const { ranged } = brief;
    const fixed = ranged.filter((own) => intervals.movesTriangles(own));
    const goals =
      fixed.length === 0
        ? brief.goals
        : [...intervals.overPixels(whole, brief.goals, false).keys()];
    for (const goal of brief.goals) goal.isExhausted = !goals.includes(goal);

    const { points, isAll } = pointsToTry(fixed);
    const doubt = `Only some values of ${namesOf(fixed)} were tried, since triangles are not bounded over a range.`;
    for (const goal of isAll ? [] : goals) goal.doubt = doubt;
    for (const point of points) {
      const stretches = ranged.map((own) =>
        fixed.includes(own)
          ? stretchOf(own.stretch.scalar, at(point, fixed.indexOf(own)))
          : own.stretch,
      );
      const box = boxOf(regionOf(whole), stretches);
      this.agenda.add({ box, share: isAll ? 1 / points.length : 0, goals });
    }
  }

  private *settle({ box, share, goals }: Task): Generator<undefined> {
    const { trials, intervals } = this;
    const [region, point] = [regionOf(box), likeliestPoint(box)];
    const area = region.width * region.height;
    const sought = goals.filter((goal) => goal.isOpen);
    const suspects = intervals.overPixels(box, sought, trials.isPlacedAt(point));
    for (const goal of sought) {
      const span = suspects.get(goal);
      if (span) goal.span = span;
      else goal.cleared += share;
    }
    yield;
    if (suspects.size === 0) return;

    const { x, y } = regionOf(collapsed(box, [0, 1]));
    const doubts = trials.run([x, y], point);
    const isOneRun = area === 1 && hasOnePoint(box);
    const isSmall = isOneRun || share <= SHARE_GIVEN_UP;
    const open = [...suspects.keys()].filter((goal) =>
      isSmall ? goal.accountFor(doubts.get(goal)) : goal.isOpen,
    );
    yield;
    if (open.length === 0) return;

    const isCheap = area * trials.meter.each <= RUNS_WORTH_A_SWEEP * intervals.meter.each;
    const isSwept =
      isOneRun || (hasOnePoint(box) && isCheap && !open.some((goal) => doubts.has(goal)));
    if (isSwept) yield* trials.sweep(region, point, open, share);
    else yield* this.divide({ box, share, goals: open });
  }

  private *divide({ box, share, goals }: Task): Generator<undefined> {
    const axes = axesOf(box, this.whole);
    const add = (along: readonly number[], own: readonly Goal[]): void => {
      for (const part of split(box, along))
        this.agenda.add({ box: part.box, share: share * part.share, goals: own });
    };
    if (hasOnePoint(box)) {
      add(axes, goals);
      return;
    }
    const sift = (part: Box, own: readonly Goal[]): Goal[] => [
      ...this.intervals.overPixels(part, own, true).keys(),
    ];
    for (const [axis, own] of yield* chooseAxes(box, axes, goals, sift)) add([axis], own);
  }
}
