import type { Interval } from "../../ops/primitive";
import { between } from "../../ops/scalar/interval";

const single = new Float32Array(1);
const bits = new Int32Array(single.buffer);

/** The least f32 that compares as greater. Infinity stays as it is. */
export function above(x: number): number {
  if (x === Infinity) return x;
  single[0] = x === 0 ? 0 : x;
  bits[0] = (bits[0] ?? 0) + (x < 0 ? -1 : 1);
  return x < 0 && single[0] === 0 ? -0 : single[0];
}

export function below(x: number): number {
  return -above(-x);
}

/**
 * Holds the f32 that any real number between these limits rounds to, since rounding is monotone.
 * A limit that rounds to zero admits both zeros. Neither may be NaN.
 */
export function roundedRange(lo: number, hi: number): Interval {
  return between(Math.fround(lo) || -0, Math.fround(hi) || 0);
}
