import { pixelsOf } from "../../cpu/regions";
import type { Interval } from "../../ops/primitive";
import { StageInspector } from "../../proof/stage-inspector";
import type { Report } from "../../scene/results";
import type { Moment, Pixel, Rectangle } from "../../scene/scene";
import { type Brief, type Goal, learnFrom } from "../claims/goal";
import { Suspicion } from "../claims/suspects";
import { type Box, boxOf, inputsOf, regionOf } from "../search/box";
import { Meter } from "../search/meter";
import { type Point, choicesAt, rangesOver, withChoices } from "../search/ranged";
import { Search, type Sifter, type Trier } from "../search/search";
import type { Place } from "../verdict";

/** The runs of a vertex or compute stage, laid out in rows so that boxes can divide them. */
export interface Grid {
  readonly entry: string;
  readonly width: number;
  readonly height: number;
  /** Holds the stage's arguments in each of these runs. */
  argumentsOver(region: Rectangle): Interval[];
  run(moment: Moment, cell: Pixel): { report: Report; at: Place };
}

/** Branch and bound over the runs and the ranges. `hunting` looks for witnesses meanwhile. */
export function* searchGrid(
  brief: Brief,
  grid: Grid,
  hunting: Iterator<undefined>,
): Generator<undefined> {
  const { ranged, goals } = brief;
  const stretches = ranged.map(({ stretch }) => stretch);
  const box = boxOf({ x: 0, y: 0, width: grid.width, height: grid.height }, stretches);
  const search = new Search(goals, box, trierOf(brief, grid), sifterOf(brief, grid));
  yield* search.steps([{ box, share: 1, goals }], hunting);
}

function trierOf(brief: Brief, grid: Grid): Trier {
  const { shader, moment, ranged } = brief;
  const meter = new Meter(0.2);
  const run: Trier["run"] = (cell, point) => {
    const choices = choicesAt(ranged, point, moment);
    const { report, at } = meter.time(1, () => grid.run(withChoices(moment, choices), cell));
    return learnFrom(brief, report, { entry: shader.scene.entry, at, choices });
  };
  function* sweep(region: Rectangle, point: Point, open: readonly Goal[], share: number) {
    const cells = pixelsOf(region);
    for (const cell of cells) {
      if (!open.some((goal) => goal.isOpen)) return;
      const doubts = run(cell, point);
      for (const goal of open)
        if (goal.accountFor(doubts.get(goal))) goal.cleared += share / cells.length;
      yield;
    }
  }
  return { meter, run, sweep, isPlacedAt: () => true };
}

function sifterOf({ shader, moment, ranged }: Brief, grid: Grid): Sifter {
  const prints = { prints: [], assertions: shader.assertions };
  const inspector = new StageInspector(shader, moment, grid.entry, prints);
  const [meter, suspicion] = [new Meter(0.2), new Suspicion(shader)];
  const inspect = (box: Box) =>
    inspector.inspect(grid.argumentsOver(regionOf(box)), rangesOver(ranged, inputsOf(box)));
  return {
    meter,
    sift: (box, goals) =>
      suspicion.suspectsIn(
        meter.time(1, () => inspect(box)),
        goals,
      ),
  };
}
