import type { Interval } from "../../ops/primitive";
import { between, magnitudes, spanning } from "../../ops/scalar/interval";
import { magnitudeOf } from "./line";

/** A smooth function of one real number. */
export interface Curve {
  readonly at: (x: number) => number;
  /** Holds its second derivative over `x`, where its values are `y`. Not finite if unknown. */
  readonly bend: (x: Interval, y: Interval) => Interval;
  /** Its primitive's error is measured against this where its value is smaller. */
  readonly scale?: number;
}

const UNKNOWN = between(-Infinity, Infinity);
/** Beyond this, how well a primitive follows the true wave is not relied on. */
const FARTHEST_ANGLE = 1e4;

/** For a second derivative that is monotone wherever the function is finite. */
const monotone =
  (second: (x: number) => number): Curve["bend"] =>
  ({ lo, hi }) =>
    spanning(second(lo), second(hi));

const wave = (at: Curve["at"]): Curve => ({
  at,
  bend: (x, y) => (magnitudeOf(x) < FARTHEST_ANGLE ? between(-y.hi - 1e-6, 1e-6 - y.lo) : UNKNOWN),
  scale: 1,
});

/** For an odd function that bends towards the axis, by at most this much. */
const sigmoid = (at: Curve["at"], most: (x: Interval) => number): Curve => ({
  at,
  bend: (x) => {
    const limit = most(magnitudes(x));
    return between(x.hi > 0 ? -limit : 0, x.lo < 0 ? limit : 0);
  },
  scale: 1,
});

export const CURVES: Partial<Record<string, Curve>> = {
  sqrt: { at: Math.sqrt, bend: monotone((x) => -0.25 / (x * Math.sqrt(x))) },
  inverseSqrt: {
    at: (x) => 1 / Math.sqrt(x),
    bend: monotone((x) => 0.75 / (x * x * Math.sqrt(x))),
  },
  exp: { at: Math.exp, bend: monotone(Math.exp) },
  exp2: { at: (x) => 2 ** x, bend: monotone((x) => Math.LN2 ** 2 * 2 ** x) },
  log: { at: Math.log, bend: monotone((x) => -1 / (x * x)), scale: 1 },
  log2: { at: Math.log2, bend: monotone((x) => -Math.LOG2E / (x * x)), scale: 1 },
  sin: wave(Math.sin),
  cos: wave(Math.cos),
  tan: {
    at: Math.tan,
    bend: (x, y) =>
      magnitudeOf(x) < FARTHEST_ANGLE && magnitudeOf(y) < 100
        ? between(2 * y.lo * (1 + y.lo ** 2) - 1e-6, 2 * y.hi * (1 + y.hi ** 2) + 1e-6)
        : UNKNOWN,
    scale: 1,
  },
  asin: { at: Math.asin, bend: monotone((x) => x / (1 - x * x) ** 1.5), scale: 1 },
  acos: { at: Math.acos, bend: monotone((x) => -x / (1 - x * x) ** 1.5), scale: 1 },
  atan: sigmoid(Math.atan, ({ lo, hi }) => Math.min(0.65, (2 * hi) / (1 + lo * lo) ** 2)),
  tanh: sigmoid(Math.tanh, ({ lo, hi }) => Math.min(0.77, 2 * hi, 2 / Math.cosh(lo) ** 2)),
  sinh: { at: Math.sinh, bend: monotone(Math.sinh), scale: 1 },
  cosh: { at: Math.cosh, bend: (_, y) => y },
  fade: { at: (t) => t * t * (3 - 2 * t), bend: monotone((t) => 6 - 12 * t), scale: 1 },
};

/** `pow` of a base that is not negative, to a fixed exponent. */
export function powerCurve(exponent: number): Curve {
  return {
    at: (x) => Math.abs(x) ** exponent,
    bend: monotone((x) => exponent * (exponent - 1) * Math.abs(x) ** (exponent - 2)),
  };
}
