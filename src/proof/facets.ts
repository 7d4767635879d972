import { type Facet, type HalfPlane, type Varying, holds } from "../cpu/facets";
import { roundInput } from "../cpu/renderer";
import type { Interval, ScalarKind } from "../ops/primitive";
import { between, whole } from "../ops/scalar/interval";
import type { Pixel, Rectangle } from "../scene/scene";

/** The centres of a region's four corner pixels. */
export function cornersOf({ x, y, width, height }: Rectangle): Pixel[] {
  const [left, right, top, bottom] = [x + 0.5, x + width - 0.5, y + 0.5, y + height - 0.5];
  return [
    [left, top],
    [right, top],
    [left, bottom],
    [right, bottom],
  ];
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

/** Whether each pixel is in one of the two. Negation is exact, so rounding cannot open a crack. */
export function areComplements(p: HalfPlane, q: HalfPlane): boolean {
  return p.a === -q.a && p.b === -q.b && p.c === -q.c && (p.inclusive || q.inclusive);
}

export function boundVarying(
  varying: Varying,
  corners: readonly Pixel[],
  scalar: ScalarKind,
): Interval {
  const values = corners.map(([x, y]) => varying.at(x, y));
  const slack = varying.slack?.(corners);
  const lo = slack === undefined ? Math.min(...values) : Math.min(...values) - slack;
  const hi = slack === undefined ? Math.max(...values) : Math.max(...values) + slack;
  if (!Number.isFinite(lo) || !Number.isFinite(hi)) return whole(scalar);
  return between(roundInput(lo, scalar), roundInput(hi, scalar));
}
