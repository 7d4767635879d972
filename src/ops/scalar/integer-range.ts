import type { Interval } from "../primitive";
import type { IntegerFormat } from "./format";
import { between, join, whole } from "./interval";

/** Wraps a range of exact whole numbers. It stays a range unless a wrap point falls inside it. */
export function wrapped({ kind, wrap }: IntegerFormat, exact: Interval): Interval {
  const lo = wrap(exact.lo);
  const hi = wrap(exact.hi);
  return hi - lo === exact.hi - exact.lo && lo <= hi ? between(lo, hi) : whole(kind);
}

/** Joins a rule's bounds over the bit patterns of x, read as u32 ranges with a fixed top bit. */
export function joinOverPatterns(x: Interval, rule: (patterns: Interval) => Interval): Interval {
  const lo = x.lo >>> 0;
  const hi = x.hi >>> 0;
  if (lo >>> 31 === hi >>> 31) return rule(between(lo, hi));
  return x.lo < 0
    ? join(rule(between(0, hi)), rule(between(lo, 0xffff_ffff)))
    : join(rule(between(lo, 0x7fff_ffff)), rule(between(0x8000_0000, hi)));
}
