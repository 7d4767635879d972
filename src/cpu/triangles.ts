import { isFloat, memberStart, scalarsOf } from "../ops/types";
import type { Field, Moment, Pixel } from "../scene/scene";
import { at, times } from "../text/lists";
import { type Facet, type HalfPlane, type Varying, builtinVaryings, steady } from "./facets";

/** The coefficients of `a * x + b * y + c`. */
type Plane = readonly [number, number, number];

/** Well above the relative error of a few f64 steps, and far below that of an f32. */
const ROUNDING = 1e-14;

export interface Triangle {
  readonly index: number;
  /** Each vertex's flat result. */
  readonly vertices: readonly (readonly number[])[];
  readonly outputs: readonly Field[];
}

/**
 * Sets a triangle up in homogeneous coordinates, where a vertex behind the eye needs no clipping.
 * Undefined if it has no area.
 */
export function triangleFacet(
  triangle: Triangle,
  fields: readonly Field[],
  { width, height }: Moment,
): Facet | undefined {
  const component = (wanted: (field: Field) => boolean, index: number): number[] => {
    const start = memberStart(triangle.outputs, triangle.outputs.findIndex(wanted));
    return triangle.vertices.map((vertex) => at(vertex, start + index));
  };
  const [xs = [], ys = [], zs = [], ws = []] = times(4, (index) =>
    component(({ io }) => io.builtin === "position", index),
  );
  const corners = ws.map((w, i): Plane => [
    ((at(xs, i) + w) / 2) * width,
    ((w - at(ys, i)) / 2) * height,
    w,
  ]);
  const sides = times(3, (i) => cross(at(corners, (i + 1) % 3), at(corners, (i + 2) % 3)));
  const determinant = at(sides, 0).reduce(
    (sum, value, axis) => sum + value * at(at(corners, 0), axis),
    0,
  );
  if (!determinant || !Number.isFinite(determinant)) return undefined;

  /** The plane of `value / w`, given the value at each vertex. */
  const planeOf = (values: readonly number[]): Plane => {
    const blend = (axis: number): number =>
      values.reduce((sum, value, i) => sum + value * at(at(sides, i), axis), 0) / determinant;
    return [blend(0), blend(1), blend(2)];
  };
  const inverseW = planeOf([1, 1, 1]);
  const varying = (values: readonly number[], interpolation = "perspective"): Varying => {
    if (interpolation === "flat" || values.every((value) => value === values[0]))
      return steady(at(values, 0));
    return interpolation === "linear"
      ? planar(planeOf(values.map((value, i) => value * at(ws, i))))
      : quotient(planeOf(values), inverseW);
  };
  const onScreen = (values: readonly number[]): Varying =>
    ws.includes(0)
      ? planar(planeOf(values))
      : varying(
          values.map((value, i) => value / at(ws, i)),
          "linear",
        );

  const facts = {
    depth: onScreen(zs),
    inverseW: onScreen([1, 1, 1]),
    isFrontFacing: determinant < 0,
    index: triangle.index,
  };
  const varyings = fields.flatMap((field) => {
    const { location, interpolation } = field.io;
    if (location === undefined) return builtinVaryings(field, facts);
    return scalarsOf(field.type).map((scalar, index) =>
      varying(
        component(({ io }) => io.location === location, index),
        isFloat(scalar) ? interpolation : "flat",
      ),
    );
  });
  const depthLimits = [zs, zs.map((z, i) => at(ws, i) - z)].filter((values) =>
    values.some((value) => !(value >= 0)),
  );
  const edges = [
    ...sides.map((side) => topLeftEdge(side, Math.sign(determinant))),
    ...depthLimits.map((values) => halfPlane(planeOf(values), true)),
  ];
  return { edges, varyings };
}

/** Rounding is monotone, so a plane needs no slack. */
function planar(plane: Plane): Varying {
  return { at: (x, y) => valueOn(plane, x, y) };
}

/** A plane's error follows the size of its terms, which in a sliver far exceeds their sum. */
function quotient(above: Plane, below: Plane): Varying {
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
  return { at: value, slack };
}

/** A pixel on an edge that two triangles share belongs to just one of them. */
function topLeftEdge([a, b, c]: Plane, sign: number): HalfPlane {
  return halfPlane([a * sign, b * sign, c * sign], a * sign > 0 || (a === 0 && b * sign > 0));
}

function halfPlane([a, b, c]: Plane, inclusive: boolean): HalfPlane {
  return { a, b, c, inclusive };
}

function valueOn([a, b, c]: Plane, x: number, y: number): number {
  return a * x + b * y + c;
}

function cross(p: Plane, q: Plane): Plane {
  return [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]];
}
