import { at } from "../text/lists";
import { Agenda, type Task } from "./agenda";
import { axesOf, boxOf, collapsed, hasOnePoint, likeliestPoint, regionOf, split } from "./box";
import type { Box } from "./box";
import { chooseAxes } from "./choose-axis";
import type { Brief } from "./enumerate";
import type { Goal } from "./goal";
import { hunt } from "./hunt";
import { Intervals } from "./intervals";
import { namesOf, pointsToTry } from "./ranged";
import { stretchOf } from "./stretch";
import { Trials } from "./trials";

/** Running every pixel is sure to end the matter, so it is worth this many interval runs. */
const RUNS_WORTH_A_SWEEP = 24;
/** A box this small is given up if it holds a run that can never be cleared. */
const SHARE_GIVEN_UP = 1 / 64;
/** Of the time, while any input is a range. */
const HUNTING_SHARE = 0.3;

/** Branch and bound over the pixels and the ranges of a fragment stage. */
export class Search {
  private readonly agenda: Agenda;
  private readonly trials: Trials;
  private readonly intervals: Intervals;
  private readonly whole: Box;

  constructor(private readonly brief: Brief) {
    const { moment, ranged, goals } = brief;
    this.agenda = new Agenda(goals);
    this.trials = new Trials(brief);
    this.intervals = new Intervals(brief);
    const stretches = ranged.map(({ stretch }) => stretch);
    this.whole = boxOf({ x: 0, y: 0, width: moment.width, height: moment.height }, stretches);
  }

  /** Yields between runs. */
  *steps(): Generator<undefined> {
    this.addRoots();
    const hunting = hunt(this.brief, this.trials);
    const spent = { hunting: 0, all: 0 };
    for (let task = this.agenda.next(); task; task = this.agenda.next()) {
      const start = Date.now();
      yield* this.settle(task);
      this.agenda.finish(task);
      const settled = Date.now();
      spent.all += settled - start;
      while (spent.hunting + Date.now() - settled < spent.all * HUNTING_SHARE) {
        if (hunting.next().done) break;
        yield;
      }
      spent.hunting += Date.now() - settled;
    }
  }

  /** Inputs that intervals cannot range over are given one value at a time. */
  private addRoots(): void {
    const { ranged, goals } = this.brief;
    const fixed = ranged.filter((own) => !this.intervals.canRange(own));
    const { points, isAll } = pointsToTry(fixed);
    const doubt = `Only some values of ${namesOf(fixed)} were tried, since ${Intervals.LIMIT}`;
    for (const goal of isAll ? [] : goals) goal.doubt = doubt;
    for (const point of points) {
      const stretches = ranged.map((own) =>
        fixed.includes(own) ? stretchOf(own.stretch.scalar, at(point, fixed.indexOf(own))) : own.stretch,
      );
      const box = boxOf(regionOf(this.whole), stretches);
      this.agenda.add({ box, share: isAll ? 1 / points.length : 0, goals });
    }
  }

  private *settle({ box, share, goals }: Task): Generator<undefined> {
    const { trials, intervals } = this;
    const [region, point] = [regionOf(box), likeliestPoint(box)];
    const area = region.width * region.height;
    const sought = goals.filter((goal) => goal.isOpen);
    const isOneRun = area === 1 && hasOnePoint(box);
    let open = isOneRun ? sought : intervals.sift(box, sought, true);
    for (const goal of sought) if (!open.includes(goal)) goal.cleared += share;
    yield;
    if (open.length === 0) return;

    const { x, y } = regionOf(collapsed(box, [0, 1]));
    const clear = trials.run([x, y], point, open);
    const isSmall = share <= SHARE_GIVEN_UP;
    open = open.filter((goal) => goal.isOpen && (!isSmall || clear.includes(goal)));
    yield;
    if (open.length === 0) return;

    const isCheap = area * trials.costFor(open) <= RUNS_WORTH_A_SWEEP * intervals.meter.each;
    if (hasOnePoint(box) && (isOneRun || isCheap)) yield* trials.sweep(region, point, open, share);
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
    const sift = (part: Box, own: readonly Goal[]): Goal[] => this.intervals.sift(part, own, false);
    for (const [axis, own] of yield* chooseAxes(box, axes, goals, sift)) add([axis], own);
  }
}
