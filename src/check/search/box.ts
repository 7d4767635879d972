import type { Rectangle } from "../../scene/scene";
import { at } from "../../text/lists";
import type { Point } from "./ranged";
import {
  type Stretch,
  countOf,
  halvesOf,
  lengthOf,
  roundestIn,
  stretchOf,
  valueAlong,
} from "./stretch";

/** Pixels and inputs: a stretch of columns, one of rows, and then one for each ranged scalar. */
export type Box = readonly Stretch[];

const PIXEL_AXES = 2;

export function boxOf({ x, y, width, height }: Rectangle, inputs: readonly Stretch[]): Box {
  return [stretchOf("u32", x, x + width - 1), stretchOf("u32", y, y + height - 1), ...inputs];
}

export function regionOf(box: Box): Rectangle {
  const [across, down] = [at(box, 0), at(box, 1)];
  return { x: across.first, y: down.first, width: countOf(across), height: countOf(down) };
}

export function inputsOf(box: Box): Stretch[] {
  return box.slice(PIXEL_AXES);
}

/** A single pixel is not a single run while any input is a range. */
export function hasOnePoint(box: Box): boolean {
  return inputsOf(box).every((stretch) => countOf(stretch) === 1);
}

export function likeliestPoint(box: Box): Point {
  return inputsOf(box).map(roundestIn);
}

/** Those with more than one value, the least divided first. */
export function axesOf(box: Box, whole: Box): number[] {
  const shareAlong = (axis: number): number => lengthOf(at(box, axis)) / lengthOf(at(whole, axis));
  return [...box.keys()]
    .filter((axis) => countOf(at(box, axis)) > 1)
    .sort((a, b) => shareAlong(b) - shareAlong(a));
}

/** With only the middle value of each of these axes. */
export function collapsed(box: Box, axes: readonly number[]): Box {
  return box.map((stretch, axis) =>
    axes.includes(axis) ? stretchOf(stretch.scalar, valueAlong(stretch, 0.5)) : stretch,
  );
}

/** Halves each of these axes, and gives each part's share of the box. */
export function split(box: Box, axes: readonly number[]): { box: Box; share: number }[] {
  return axes.reduce(
    (parts, axis) => {
      const halves = halvesOf(at(box, axis));
      const length = lengthOf(halves[0]) + lengthOf(halves[1]);
      return parts.flatMap((part) =>
        halves.map((half) => ({
          box: part.box.with(axis, half),
          share: (part.share * lengthOf(half)) / length,
        })),
      );
    },
    [{ box, share: 1 }],
  );
}
