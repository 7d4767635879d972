import type { Pixel } from "../../scene/scene";
import { type HalfPlane, type Varying, termsOf } from "./facets";

/** The coefficients of `a * x + b * y + c`. */
export type Plane = readonly [number, number, number];

/** Well above the relative error of a few f64 steps, and far below that of an f32. */
const ROUNDING = 1e-14;

/** Rounding is monotone, so a plane needs no slack. */
export function planar(plane: Plane): Varying {
  return { at: (x, y) => valueOn(plane, x, y), terms: termsOf(...plane) };
}

/** A plane's error follows the size of its terms, which in a sliver far exceeds their sum. */
export function quotient(above: Plane, below: Plane): Varying {
  const value = (x: number, y: number): number => valueOn(above, x, y) / valueOn(below, x, y);
  const slack = (corners: readonly Pixel[]): number => {
    const greatest = (measure: Varying["at"]): number =>
      Math.max(...corners.map(([x, y]) => measure(x, y)));
    const error = ([a, b, c]: Plane): number =>
      ROUNDING * greatest((x, y) => Math.abs(a * x) + Math.abs(b * y) + Math.abs(c));
    const leastBelow = -greatest((x, y) => -valueOn(below, x, y));
    if (!(leastBelow > error(below))) return Infinity;
    return (error(above) + greatest((x, y) => Math.abs(value(x, y))) * error(below)) / leastBelow;
  };
  return {
    at: value,
    terms: [above[0], above[1], above[2], below[0], below[1], below[2], 1, -0],
    slack,
  };
}

/** A pixel on an edge that two triangles share belongs to just one of them. */
export function topLeftEdge([a, b, c]: Plane, sign: number): HalfPlane {
  return halfPlane([a * sign, b * sign, c * sign], a * sign > 0 || (a === 0 && b * sign > 0));
}

export function halfPlane([a, b, c]: Plane, inclusive: boolean): HalfPlane {
  return { a, b, c, inclusive };
}

function valueOn([a, b, c]: Plane, x: number, y: number): number {
  return a * x + b * y + c;
}

export function cross(p: Plane, q: Plane): Plane {
  return [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]];
}
