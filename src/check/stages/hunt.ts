import type { Pixel } from "../../scene/scene";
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
  const { width, height } = moment;
  const { points } = pointsToTry(ranged);
  const pixelAt = (across: number, down: number): Pixel => [
    Math.min(Math.floor(across * width), width - 1),
    Math.min(Math.floor(down * height), height - 1),
  ];
  for (const point of points) {
    for (const pixel of LANDMARKS.flatMap((y) => LANDMARKS.map((x) => pixelAt(x, y)))) {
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
    for (
      let index = round * SQUARES_AT_A_POINT;
      index < (round + 1) * SQUARES_AT_A_POINT;
      index++
    ) {
      const [x, y] = pixelAt(scatter(index, 0), scatter(index, 1));
      const [left, top] = [x - (x % SWEPT_SIDE), y - (y % SWEPT_SIDE)];
      const size = {
        width: Math.min(SWEPT_SIDE, width - left),
        height: Math.min(SWEPT_SIDE, height - top),
      };
      yield* trials.glance({ x: left, y: top, ...size }, point);
    }
  }
}

/** A sequence that fills 0 to 1 evenly, and differently on each axis. */
function scatter(index: number, axis: number): number {
  return ((index + 1) * Math.sqrt(4 * axis * axis + axis + 2)) % 1;
}
