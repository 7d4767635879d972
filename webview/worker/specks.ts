import { pixelAt } from "../../src/cpu/regions";
import { type ChartPart, MARKS } from "../../src/protocol/charts";
import type { Pixel } from "../../src/scene/scene";

/** A mark is a speck if its cell and those round it hold no more than a few. */
const CELLS_ALONG = 32;
const LEAST_CELL = 4;
const FEW = 6;
/** More than this are a scatter that anyone can see, and rings would only hide it. */
const MOST_SPECKS = 48;

/** Counts the marks, and finds one in each small cluster that stands alone. */
export function chartOf(marks: Uint8Array, width: number): Required<Omit<ChartPart, "progress">> {
  const side = Math.max(LEAST_CELL, Math.ceil(Math.max(width, marks.length / width) / CELLS_ALONG));
  // The spare column keeps the end of one row from touching the start of the next.
  const columns = Math.ceil(width / side) + 1;
  const cells = new Map<number, { first: Pixel; count: number }>();
  let count = 0;
  for (let index = -1; (index = marks.indexOf(MARKS.marked, index + 1)) >= 0; count++) {
    const key = Math.floor(index / width / side) * columns + Math.floor((index % width) / side);
    const cell = cells.get(key);
    if (cell) cell.count++;
    else cells.set(key, { first: pixelAt(index, width), count: 1 });
  }
  const steps = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  const near = (key: number): number =>
    steps.reduce((sum, step) => sum + (cells.get(key + step)?.count ?? 0), 0);
  const specks = [...cells].flatMap(([key, { first }]) => (near(key) <= FEW ? [first] : []));
  return { marks, count, specks: specks.length > MOST_SPECKS ? [] : specks };
}
