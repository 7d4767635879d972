import { EMPTY, isEmpty, join } from "../../ops/scalar/interval";
import { type Patch, type Value, greatestOver, leastOver, safeError, valueOf } from "./value";

/** Holds either value, for where paths meet. `condition` is true on the path that gave `b`. */
export function joined(a: Value, b: Value, patch: Patch, condition?: Value): Value {
  if (a === b) return a;
  const both = merged([a, b], [patch, patch]);
  [both.a, both.b, both.c] = [a, b, condition];
  return both;
}

/** Holds each value over its own patch. One with no patch is at no pixel. */
export function merged(values: readonly Value[], patches: readonly (Patch | undefined)[]): Value {
  let range = EMPTY;
  let [dx, dy, count] = [0, 0, 0];
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (!value || !patches[index] || isEmpty(value)) continue;
    range = join(range, value);
    dx += value.dx;
    dy += value.dy;
    count++;
  }
  const all = valueOf(range);
  if (all.error === Infinity || (dx === 0 && dy === 0)) return all;

  dx /= count;
  dy /= count;
  let [least, greatest] = [Infinity, -Infinity];
  for (let index = 0; index < values.length; index++) {
    const [value, patch] = [values[index], patches[index]];
    if (!value || !patch || isEmpty(value)) continue;
    const error = safeError(value, patch);
    least = Math.min(least, value.base + leastOver(value.dx - dx, value.dy - dy, patch) - error);
    greatest = Math.max(
      greatest,
      value.base + greatestOver(value.dx - dx, value.dy - dy, patch) + error,
    );
  }
  all.offerPlane((least + greatest) / 2, dx, dy, (greatest - least) / 2);
  return all;
}
