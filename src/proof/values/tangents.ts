import type { Interval, Primitive } from "../../ops/primitive";
import { FLOAT_FORMATS } from "../../ops/scalar/format";
import { hasZero, magnitudes } from "../../ops/scalar/interval";
import { CURVES, type Curve, powerCurve } from "./curves";
import { type Line, magnitudeOf, middleOf, radiusOf } from "./line";
import { type Patch, type Value, gapBetween } from "./value";

/** Fills in a line that an f32 result stays near. Operands and result are all finite numbers. */
export type Tangent = (
  line: Line,
  a: Value,
  b: Value,
  c: Value,
  result: Interval,
  patch: Patch,
) => boolean;

const { roundoff, tiniest } = FLOAT_FORMATS.f32;
/** How far a primitive may be from the true function, as a share of its value. */
const KERNEL_ERROR = 8 * roundoff;

const within =
  (offset: number, residue: number): Tangent =>
  (line) =>
    line.set(offset, residue, 1);

/** `a + (b - a) * t`, however it is rounded on the way. */
export const blend: Tangent = (line, a, b, t, _, patch) => {
  const gap = gapBetween(b, a, patch);
  const lo = Math.max(gap.lo, b.lo - a.hi);
  const hi = Math.min(gap.hi, b.hi - a.lo);
  const share = middleOf(t);
  const rise = (lo + hi) / 2;
  const rounding = 3 * roundoff * (magnitudeOf(a) + magnitudeOf(b)) * (1 + magnitudeOf(t));
  const residue = (Math.abs(hi - lo) / 2) * radiusOf(t) + rounding + 2 * tiniest;
  return line.set(-rise * share, residue, 1 - share, share, rise);
};

const TANGENTS: Partial<Record<string, Tangent>> = {
  add: (line) => line.set(0, 0, 1, 1),
  sub: (line) => line.set(0, 0, 1, -1),
  neg: (line) => line.set(0, 0, -1),
  mul: (line, a, b) =>
    line.set(-middleOf(a) * middleOf(b), radiusOf(a) * radiusOf(b), middleOf(b), middleOf(a)),
  square: (line, a) => {
    const [middle, half] = [middleOf(a), radiusOf(a) ** 2 / 2];
    return line.set(half - middle * middle, half, 2 * middle);
  },
  div: (line, a, b, _c, _result, patch) => {
    if (hasZero(b)) return false;
    // a / b = q + (a - q b) / b, and only the last division is not linear.
    const quotient = middleOf(a) / middleOf(b);
    const rest = Math.min(
      magnitudeOf(gapBetween(a, b, patch, quotient)),
      radiusOf(a) + Math.abs(quotient) * radiusOf(b),
    );
    const inverse = (1 / b.lo + 1 / b.hi) / 2;
    const residue = (rest * Math.abs(1 / b.lo - 1 / b.hi)) / 2;
    return line.set(quotient, residue, inverse, -quotient * inverse);
  },
  mix: blend,
  abs: (line, { lo, hi }) => {
    if (lo >= 0 || hi <= 0) return line.set(0, 0, lo >= 0 ? 1 : -1);
    const half = (-lo * hi) / (hi - lo);
    return line.set(half, half, (hi + lo) / (hi - lo));
  },
  max: extreme(1),
  min: extreme(-1),
  floor: within(-0.5, 0.5),
  ceil: within(0.5, 0.5),
  round: within(0, 0.5),
  trunc: (line, { lo, hi }) =>
    line.set(lo >= 0 ? -0.5 : hi <= 0 ? 0.5 : 0, lo * hi < 0 ? 1 : 0.5, 1),
  fract: (line, { lo, hi }) => Math.floor(lo) === Math.floor(hi) && line.set(-Math.floor(lo), 0, 1),
  pow: (line, a, b, c, result, patch) =>
    b.isSingle && along(powerCurve(b.lo))(line, a, b, c, result, patch),
  atan2: (line, y, x) => {
    // Away from the cut, the second derivative along any line is at most 1 / r².
    if (hasZero(y) && x.lo <= 0) return false;
    const [rise, run] = [middleOf(y), middleOf(x)];
    const nearest = magnitudes(y).lo ** 2 + magnitudes(x).lo ** 2;
    const residue = (radiusOf(y) ** 2 + radiusOf(x) ** 2) / (2 * nearest) + 4 * KERNEL_ERROR;
    const squared = rise * rise + run * run;
    return line.set(Math.atan2(rise, run), residue, run / squared, -rise / squared);
  },
};

export function tangentOf({ name, operands, result }: Primitive): Tangent | undefined {
  if (result !== "f32" || operands[0] !== "f32") return undefined;
  const curve = CURVES[name];
  return curve ? along(curve) : TANGENTS[name];
}

function along({ at, bend, scale = 0 }: Curve): Tangent {
  return (line, x, _b, _c, result) => {
    const pad = KERNEL_ERROR * Math.max(magnitudeOf(result), scale) + tiniest;
    const { lo, hi } = bend(x, result);
    const wider = { lo: lo * 1.001, hi: hi * 1.001, nan: false };
    return line.chord(x, at(x.lo), at(x.hi), wider, pad);
  };
}

/** The greater of two is `b + max(a - b, 0)`, and that lies under its chord. */
function extreme(sign: 1 | -1): Tangent {
  return (line, a, b, _c, _result, patch) => {
    const gap = gapBetween(a, b, patch);
    const [lo, hi] = [Math.max(gap.lo, a.lo - b.hi), Math.min(gap.hi, a.hi - b.lo)];
    const [under, over] = [Math.max(-lo, 0), Math.max(hi, 0)];
    const share = (sign > 0 ? over : under) / (under + over);
    const half = (under * over) / (under + over) / 2;
    return line.set(sign * half, half, share, 1 - share);
  };
}
