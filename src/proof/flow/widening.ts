import type { Interval, ScalarKind } from "../../ops/primitive";
import { between, contains, hasNumbers, join, whole } from "../../ops/scalar/interval";

/** Colours, weights and signs tend to stay within these, so an end tries them before the extreme. */
const STOPS = [-1, 0, 1];

/** Holds both intervals. Each end can move only a few times, so repeated widening comes to rest. */
export function widen(before: Interval, after: Interval, kind: ScalarKind): Interval {
  const joined = join(before, after);
  if (!hasNumbers(before)) return joined;
  const { lo, hi } = whole(kind);
  return between(
    Object.is(joined.lo, before.lo)
      ? before.lo
      : (STOPS.findLast((stop) => contains(between(stop, hi), joined.lo)) ?? lo),
    Object.is(joined.hi, before.hi)
      ? before.hi
      : (STOPS.find((stop) => contains(between(lo, stop), joined.hi)) ?? hi),
    joined.nan,
  );
}
