import type { Moment, Pixel, Rectangle } from "../../scene/scene";
import type { Brief } from "../claims/goal";
import { type Point, pointsToTry } from "../search/ranged";
import { valueAlong } from "../search/stretch";
import { SWEPT_SIDE, type Trials } from "./trials";

/** The corners, the middles of the edges, and the middle. */
const LANDMARKS = [0.5, 0, 1];
const SQUARES_AT_A_POINT = 8;

/**
 * Looks for a witness where one is likely, which finds what intervals are too wide to point at. It
 * clears nothing. Landmarks come first, and then scattered squares, at likely and scattered inputs.
 */
export function* hunt(brief: Brief, trials: Trials): Generator<undefined> {
  const { moment, ranged, goals } = brief;
  const { points } = pointsToTry(ranged);
  for (const point of points) {
    for (const pixel of LANDMARKS.flatMap((y) => LANDMARKS.map((x) => pixelAlong(moment, x, y)))) {
      trials.run(pixel, point);
      yield;
    }
  }
  // With no range, the search itself comes to run every pixel.
  for (let round = 0; ranged.length > 0 && goals.some((goal) => goal.isOpen); round++) {
    const scattered: Point = ranged.map(({ stretch }, axis) =>
      valueAlong(stretch, scatter(round, axis + 2)),
    );
    const point = (round % 2 === 0 ? points[(round / 2) % points.length] : undefined) ?? scattered;
    for (let index = 0; index < SQUARES_AT_A_POINT; index++)
      yield* trials.glance(scatteredSquare(moment, round * SQUARES_AT_A_POINT + index), point);
  }
}

/** The pixel at these shares of the way across and down. */
function pixelAlong({ width, height }: Moment, across: number, down: number): Pixel {
  return [
    Math.min(Math.floor(across * width), width - 1),
    Math.min(Math.floor(down * height), height - 1),
  ];
}

function scatteredSquare(moment: Moment, index: number): Rectangle {
  const [column, row] = pixelAlong(moment, scatter(index, 0), scatter(index, 1));
  const [x, y] = [column - (column % SWEPT_SIDE), row - (row % SWEPT_SIDE)];
  const width = Math.min(SWEPT_SIDE, moment.width - x);
  return { x, y, width, height: Math.min(SWEPT_SIDE, moment.height - y) };
}

/** A sequence that fills 0 to 1 evenly, and differently on each axis. */
function scatter(index: number, axis: number): number {
  return ((index + 1) * Math.sqrt(4 * axis * axis + axis + 2)) % 1;
}
