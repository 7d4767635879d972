import type { Pixel, Rectangle } from "../../scene/scene";
import type { Doubts, Goal } from "../claims/goal";
import type { Suspects } from "../claims/suspects";
import { Agenda, type Task } from "./agenda";
import { type Box, axesOf, collapsed, hasOnePoint, likeliestPoint, regionOf, split } from "./box";
import { chooseAxes } from "./choose-axis";
import type { Meter } from "./meter";
import type { Point } from "./ranged";

/** Makes runs on the CPU engine. Vertices and invocations stand in rows, as pixels do. */
export interface Trier {
  /** In milliseconds for each run of a sweep. */
  readonly meter: Meter;
  /** Every goal learns from the run. */
  run(pixel: Pixel, point: Point): Doubts;
  /** Makes every run of a region, which is this share of all runs. */
  sweep(
    region: Rectangle,
    point: Point,
    goals: readonly Goal[],
    share: number,
  ): Iterable<undefined>;
  /** Whether no earlier stage stops a loop. */
  isPlacedAt(point: Point): boolean;
}

/** Makes interval runs. */
export interface Sifter {
  readonly meter: Meter;
  /** `isPlaced` says that no earlier stage stops a loop. */
  sift(box: Box, goals: readonly Goal[], isPlaced: boolean): Suspects;
}

/** Running every pixel is sure to end the matter, so it is worth this many interval runs. */
const RUNS_WORTH_A_SWEEP = 24;
/** A box this small is given up if it holds a run that can never be cleared. */
const SHARE_GIVEN_UP = 1 / 64;
/** For each millisecond of branching. */
const HUNTING_SHARE = 0.5;

/** Branch and bound over the runs and the ranges of one stage. */
export class Search {
  private readonly agenda: Agenda;

  constructor(
    goals: readonly Goal[],
    private readonly whole: Box,
    private readonly trials: Trier,
    private readonly intervals: Sifter,
  ) {
    this.agenda = new Agenda(goals);
  }

  /** Yields between runs. `hunting` looks for witnesses in a share of the time. */
  *steps(roots: readonly Task[], hunting: Iterator<undefined>): Generator<undefined> {
    for (const root of roots) this.agenda.add(root);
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

  private *settle({ box, share, goals }: Task): Generator<undefined> {
    const { trials, intervals } = this;
    const [region, point] = [regionOf(box), likeliestPoint(box)];
    const area = region.width * region.height;
    const sought = goals.filter((goal) => goal.isOpen);
    const suspects = intervals.sift(box, sought, trials.isPlacedAt(point));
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
      ...this.intervals.sift(part, own, true).keys(),
    ];
    for (const [axis, own] of yield* chooseAxes(box, axes, goals, sift)) add([axis], own);
  }
}
