import type { Interval, Primitive } from "../../ops/primitive";
import { above } from "./neighbours";

/**
 * For a function that jumps: the least operand that is past the jump, if the range holds just one.
 * Any answer is sound, since each side is then bounded by the function's own rule.
 */
export type Threshold = (x: Interval) => number | undefined;

const downwards: Threshold = ({ lo, hi }) =>
  Math.floor(hi) - Math.floor(lo) === 1 ? Math.floor(hi) : undefined;
const upwards: Threshold = ({ lo, hi }) =>
  Math.ceil(hi) - Math.ceil(lo) === 1 ? above(Math.ceil(lo)) : undefined;
const inwards: Threshold = (x) => {
  if (Math.trunc(x.hi) - Math.trunc(x.lo) !== 1) return undefined;
  return x.hi >= 1 ? Math.floor(x.hi) : above(Math.ceil(x.lo));
};
const nearest: Threshold = ({ lo, hi }) => {
  const upper = Math.round(hi);
  if (upper - Math.round(lo) !== 1) return undefined;
  const tie = Math.fround(upper - 0.5);
  return upper % 2 === 0 ? tie : above(tie);
};

const THRESHOLDS: Partial<Record<string, Threshold>> = {
  floor: downwards,
  fract: downwards,
  ceil: upwards,
  trunc: inwards,
  round: nearest,
  "convert<i32>": inwards,
  "convert<u32>": inwards,
};

export function thresholdOf({ name, operands }: Primitive): Threshold | undefined {
  return operands[0] === "f32" ? THRESHOLDS[name] : undefined;
}
