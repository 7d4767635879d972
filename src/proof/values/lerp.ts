import type { Interval, Primitive } from "../../ops/primitive";
import { FLOAT_FORMATS } from "../../ops/scalar/format";
import { between, hasFiniteEnds, meet } from "../../ops/scalar/interval";
import { primitive } from "../../ops/scalar/table";
import { magnitudeOf } from "./line";
import { roundedRange } from "./neighbours";

const { roundoff, tiniest } = FLOAT_FORMATS.f32;
const [ADD, SUB, MUL] = [primitive("add", "f32"), primitive("sub", "f32"), primitive("mul", "f32")];

/** `a + (b - a) * t`, with each step rounded. Step by step, the two uses of `a` are unrelated. */
export const LERP: Primitive = {
  name: "lerp",
  operands: ["f32", "f32", "f32"],
  result: "f32",
  value: (a, b, t) => Math.fround(a + Math.fround(Math.fround(b - a) * t)),
  bound: (a, b, t) => {
    const stepByStep = ADD.bound(a, MUL.bound(SUB.bound(b, a, a), t, t), a);
    if (stepByStep.nan || !hasFiniteEnds(stepByStep)) return stepByStep;
    const [first, last] = [exactAt(a, b, t.lo), exactAt(a, b, t.hi)];
    const size = magnitudeOf(a) + magnitudeOf(b);
    const pad = size * (2.1 * roundoff * magnitudeOf(t) + 1e-14) + tiniest;
    const [lo, hi] = [Math.min(first.lo, last.lo), Math.max(first.hi, last.hi)];
    return meet(stepByStep, roundedRange(lo - pad, hi + pad));
  },
};

function exactAt(a: Interval, b: Interval, t: number): Interval {
  const rest = 1 - t;
  return between(
    Math.min(a.lo * rest, a.hi * rest) + Math.min(b.lo * t, b.hi * t),
    Math.max(a.lo * rest, a.hi * rest) + Math.max(b.lo * t, b.hi * t),
  );
}
