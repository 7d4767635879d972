import { scalarsOf } from "../../ops/types";
import type { Field, Moment, Pixel, Ramp, Rectangle } from "../../scene/scene";

/** Holds the pixel centres where `a * x + b * y + c` is positive, and maybe those where it is 0. */
export interface HalfPlane {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly inclusive: boolean;
}

/** One scalar of the fragment stage's input over a facet, before it is rounded to its type. */
export interface Varying {
  /** Over a rectangle, this is least and greatest at corners, give or take the slack. */
  readonly at: (x: number, y: number) => number;
  /**
   * The same as numbers, for compiled code: the planes above and below a quotient. For a supplied
   * stage that is then rounded to f32, multiplied by the seventh, and added to the eighth.
   */
  readonly terms: readonly number[];
  /** How far rounding can carry `at` past its values at these corners. Infinite across a pole. */
  readonly slack?: (corners: readonly Pixel[]) => number;
}

/** A triangle as it lies on the picture, or the whole picture if the vertex stage is supplied. */
export interface Facet {
  /** Later ones are drawn later. */
  readonly order: number;
  readonly instance: number;
  readonly triangle: number;
  /** Holds every pixel of the picture that the edges hold. */
  readonly bounds: Rectangle;
  readonly edges: readonly HalfPlane[];
  readonly depth: Varying;
  readonly varyings: readonly Varying[];
}

/** The terms of a plane by itself. Adding -0 changes no number. */
export const termsOf = (a: number, b: number, c: number): number[] => [a, b, c, 0, 0, 1, 1, -0];

export const steady = (value: number): Varying => ({
  at: () => value,
  terms: termsOf(-0, -0, value),
});

export function holds({ a, b, c, inclusive }: HalfPlane, x: number, y: number): boolean {
  const side = a * x + b * y + c;
  return side > 0 || (inclusive && side === 0);
}

export function coversPixel({ edges }: Facet, x: number, y: number): boolean {
  for (const edge of edges) if (!holds(edge, x + 0.5, y + 0.5)) return false;
  return true;
}

/**
 * The facet's edges that pass through the region: none if it covers all of it, and undefined if it
 * covers nothing. Rounding is monotone, so an edge that treats the corners alike treats all alike.
 */
export function edgesThrough({ edges }: Facet, corners: readonly Pixel[]): HalfPlane[] | undefined {
  const inside = (edge: HalfPlane): number => corners.filter(([x, y]) => holds(edge, x, y)).length;
  if (edges.some((edge) => inside(edge) === 0)) return undefined;
  return edges.filter((edge) => inside(edge) < corners.length);
}

/** The supplied vertex stage. Each step rounds as the instrumented shader's does. */
export function fullScreenFacet(fields: readonly Field[], { width, height }: Moment): Facet {
  const sources: Record<Ramp["along"], Varying["at"]> = {
    u: (x) => Math.fround(x / width),
    v: (_, y) => Math.fround(y / height),
    x: (x) => x,
    y: (_, y) => y,
  };
  const quotients = {
    u: [1, 0, 0, 0, 0, width],
    v: [0, 1, 0, 0, 0, height],
    x: [1, 0, 0, 0, 0, 1],
    y: [0, 1, 0, 0, 0, 1],
  };
  const ramp = ({ along, scale, bias }: Ramp): Varying => ({
    at: (x, y) => scale * sources[along](x, y) + bias,
    terms: [...quotients[along], scale, bias],
  });
  const facts = { depth: steady(0), inverseW: steady(1), isFrontFacing: true, index: 0 };
  return {
    order: 0,
    instance: 0,
    triangle: 0,
    bounds: { x: 0, y: 0, width, height },
    edges: [],
    depth: facts.depth,
    varyings: fields.flatMap((field) => field.supplied?.map(ramp) ?? builtinVaryings(field, facts)),
  };
}

export function builtinVaryings(
  { io, type }: Field,
  facts: { depth: Varying; inverseW: Varying; isFrontFacing: boolean; index: number },
): Varying[] {
  switch (io.builtin) {
    case "position":
      return [
        { at: (x) => x, terms: termsOf(1, 0, 0) },
        { at: (_, y) => y, terms: termsOf(0, 1, 0) },
        facts.depth,
        facts.inverseW,
      ];
    case "front_facing":
      return [steady(Number(facts.isFrontFacing))];
    case "primitive_index":
      return [steady(facts.index)];
    case "sample_mask":
      return [steady(1)];
    default:
      return scalarsOf(type).map(() => steady(0));
  }
}
