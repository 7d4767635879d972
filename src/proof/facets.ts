import type { Facet, HalfPlane, Varying } from "../cpu/draw/facets";
import { roundInput } from "../cpu/draw/fragments";
import { cornersOf } from "../cpu/regions";
import type { Code } from "../ir/code";
import type { Interval, ScalarKind } from "../ops/primitive";
import { FLOAT_FORMATS } from "../ops/scalar/format";
import { between, whole } from "../ops/scalar/interval";
import type { Pixel, Rectangle } from "../scene/scene";
import { at } from "../text/lists";
import { type Patch, SLOP, type Value, valueOf } from "./values/value";

/** Whether each pixel is in one of the two. Negation is exact, so rounding cannot open a crack. */
export function areComplements(p: HalfPlane, q: HalfPlane): boolean {
  return p.a === -q.a && p.b === -q.b && p.c === -q.c && (p.inclusive || q.inclusive);
}

export function boundVarying(
  varying: Varying,
  corners: readonly Pixel[],
  scalar: ScalarKind,
): Interval {
  let [lo, hi] = [Infinity, -Infinity];
  for (const corner of corners) {
    const value = varying.at(corner[0], corner[1]);
    lo = Math.min(lo, value);
    hi = Math.max(hi, value);
  }
  const slack = varying.slack?.(corners);
  if (slack !== undefined) [lo, hi] = [lo - slack, hi + slack];
  if (!Number.isFinite(lo) || !Number.isFinite(hi)) return whole(scalar);
  return between(roundInput(lo, scalar), roundInput(hi, scalar));
}

export function patchOf({ width, height }: Rectangle): Patch {
  return { left: 0, right: width - 1, top: 0, bottom: height - 1 };
}

/** The fragment stage's inputs over a region, as if the facet covered all of it. */
export function parametersOver(code: Code, { varyings }: Facet, region: Rectangle): Value[] {
  const corners = cornersOf(region);
  return code.parameters.map((slot, index) => {
    const [varying, scalar] = [at(varyings, index), at(code.scalars, slot)];
    const value = valueOf(boundVarying(varying, corners, scalar));
    if (scalar === "f32" && !value.isSingle) fitPlane(value, varying, region, corners);
    return value;
  });
}

/**
 * A varying is `scale * above / below + bias`. Beside the quotient's tangent plane at the middle,
 * it differs by that plane's rise times the relative change of `below`.
 */
function fitPlane(value: Value, varying: Varying, region: Rectangle, corners: readonly Pixel[]) {
  const [a = 0, b = 0, c = 0, p = 0, q = 0, r = 1, scale = 1, bias = 0] = varying.terms;
  const [across, down] = [(region.width - 1) / 2, (region.height - 1) / 2];
  const [x, y] = [region.x + 0.5 + across, region.y + 0.5 + down];
  const below = p * x + q * y + r;
  const change = Math.abs(p) * across + Math.abs(q) * down;
  if (!(below > 2 * change)) return;
  const quotient = (a * x + b * y + c) / below;
  const [dx, dy] = [(scale * (a - quotient * p)) / below, (scale * (b - quotient * q)) / below];
  const rise = Math.abs(dx) * across + Math.abs(dy) * down;
  const { roundoff, tiniest } = FLOAT_FORMATS.f32;
  const terms = Math.abs(a * x) + Math.abs(b * y) + Math.abs(c);
  const error =
    (1.001 * rise * change) / (below - change) +
    1.01 * roundoff * (Math.abs(scale * quotient) + rise + Math.max(value.hi, -value.lo)) +
    SLOP * ((Math.abs(scale) * terms) / below + Math.abs(bias)) +
    8 * (varying.slack?.(corners) ?? 0) +
    tiniest;
  value.offerPlane(scale * quotient + bias - dx * across - dy * down, dx, dy, error);
}
