import type { Interval } from "../../ops/primitive";
import { EMPTY, between, encloses, meet } from "../../ops/scalar/interval";
import type { Cases, Split } from "./cases";
import type { Operation } from "./operation";

/** Whole pixels from `left` to `right` and `top` to `bottom`, counted from a region's corner. */
export interface Patch {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** Far above the relative error of a few f64 steps, and far below that of an f32. */
export const SLOP = 1e-13;

/**
 * One scalar over all the pixels on a path: an interval, and a plane that it stays near. Two values
 * with the same root are equal at each pixel, so unrelated scalars must never share one.
 */
export class Value implements Interval {
  // Declared only: a field that starts as undefined is never again stored as a plain number.
  declare readonly lo: number;
  declare readonly hi: number;
  declare readonly nan: boolean;
  /** At pixel (x, y) it is within `error` of `base + dx * x + dy * y`. */
  declare base: number;
  declare dx: number;
  declare dy: number;
  /** Infinite unless the value is always a finite number. */
  declare error: number;
  declare readonly isSingle: boolean;
  /** It strays from its plane `gain` times as far as this does, give or take the rest of `error`. */
  source: Value | undefined = undefined;
  declare gain: number;
  /** How many sources lie behind it. */
  generation = 0;
  /** What made it. A join has no operation: `a` and `b` are its sides, and `c` any condition. */
  operation: Operation | undefined = undefined;
  a: Value | undefined = undefined;
  b: Value | undefined = undefined;
  c: Value | undefined = undefined;
  /** What it is a narrowing of, or itself. */
  root: Value = this;
  /** On a root, what the present path has narrowed it to. */
  now: Value | undefined = undefined;
  /** Tighter values, for each side of some steps that cross the region. */
  cases: Cases | undefined = undefined;
  /** The last split that was made of it. */
  split: Split | undefined = undefined;

  constructor(lo: number, hi: number, nan: boolean) {
    this.lo = lo;
    this.hi = hi;
    this.nan = nan;
    this.dx = 0;
    this.dy = 0;
    this.gain = 0;
    const width = hi - lo;
    const isFinite = !nan && width >= 0 && width < Infinity;
    this.base = isFinite ? lo + width / 2 : 0;
    this.error = isFinite ? width / 2 + (width && SLOP * Math.max(hi, -lo)) : Infinity;
    this.isSingle = nan ? lo > hi : lo === hi && (lo !== 0 || 1 / lo === 1 / hi);
  }

  get isSloped(): boolean {
    return this.dx !== 0 || this.dy !== 0;
  }

  /** Takes this plane if it says more than the interval does. */
  offerPlane(base: number, dx: number, dy: number, error: number, source?: Value, gain = 1): void {
    if (!(error < this.error) || this.error === Infinity) return;
    this.base = base;
    this.dx = dx;
    this.dy = dy;
    this.error = error;
    this.source = source;
    this.gain = gain;
    this.generation = source ? source.generation + 1 : 0;
  }
}

/** The value of a slot that no path has written. */
export const NOTHING = valueOf(EMPTY);

export function valueOf({ lo, hi, nan }: Interval): Value {
  return new Value(lo, hi, nan);
}

export function exactly(x: number): Value {
  return Number.isNaN(x) ? new Value(Infinity, -Infinity, true) : new Value(x, x, false);
}

export function present(value: Value): Value {
  return value.root.now ?? value;
}

/** The same scalar, where it is known to lie within the limits. */
export function narrowed(value: Value, limits: Interval): Value {
  if (encloses(limits, value)) return value;
  const within = valueOf(meet(value, limits));
  within.offerPlane(value.base, value.dx, value.dy, value.error, value);
  within.root = value.root;
  within.cases = value.cases && {
    partition: value.cases.partition,
    values: value.cases.values.map((own) => narrowed(own, limits)),
  };
  return within;
}

export function leastOver(dx: number, dy: number, { left, right, top, bottom }: Patch): number {
  return dx * (dx > 0 ? left : right) + dy * (dy > 0 ? top : bottom);
}

export function greatestOver(dx: number, dy: number, { left, right, top, bottom }: Patch): number {
  return dx * (dx > 0 ? right : left) + dy * (dy > 0 ? bottom : top);
}

/** A value's error, with room for the f64 rounding of any sum that its plane is a term of. */
export function safeError({ base, dx, dy, error }: Value, { right, bottom }: Patch): number {
  return error + SLOP * (Math.abs(base) + Math.abs(dx) * right + Math.abs(dy) * bottom + error);
}

/** The real values of `a - scale * b`, by the planes alone. */
export function gapBetween(a: Value, b: Value, patch: Patch, scale = 1): Interval {
  const dx = a.dx - scale * b.dx;
  const dy = a.dy - scale * b.dy;
  const base = a.base - scale * b.base;
  const error = safeError(a, patch) + Math.abs(scale) * safeError(b, patch);
  return between(
    base + leastOver(dx, dy, patch) - error,
    base + greatestOver(dx, dy, patch) + error,
  );
}
