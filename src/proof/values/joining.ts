import { type Patch, Value, greatestOver, leastOver, safeError } from "./value";

/** Holds either value, for where paths meet. `condition` is true on the path that gave `b`. */
export function joined(a: Value, b: Value, patch: Patch, condition?: Value): Value {
  if (a === b) return a;
  const both = merged([a, b], [patch, patch]);
  both.a = a;
  both.b = b;
  both.c = condition;
  return both;
}

/** Holds each value over its own patch. One with no patch is at no pixel. */
export function merged(values: readonly Value[], patches: readonly (Patch | undefined)[]): Value {
  let lo = Infinity;
  let hi = -Infinity;
  let nan = false;
  let dx = 0;
  let dy = 0;
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (!value || !patches[index]) continue;
    nan ||= value.nan;
    if (value.lo > value.hi) continue;
    lo = Math.min(lo, value.lo);
    hi = Math.max(hi, value.hi);
    dx += value.dx;
    dy += value.dy;
    count++;
  }
  const all = new Value(lo, hi, nan);
  if (all.error === Infinity || (dx === 0 && dy === 0)) return all;

  dx /= count;
  dy /= count;
  let least = Infinity;
  let greatest = -Infinity;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const patch = patches[index];
    if (!value || !patch || value.lo > value.hi) continue;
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
