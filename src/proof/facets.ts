import type { HalfPlane, Varying } from "../cpu/facets";
import { roundInput } from "../cpu/fragments";
import type { Interval, ScalarKind } from "../ops/primitive";
import { between, whole } from "../ops/scalar/interval";
import type { Pixel } from "../scene/scene";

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
