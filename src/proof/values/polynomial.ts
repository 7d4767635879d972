import type { Interval } from "../../ops/primitive";
import { between } from "../../ops/scalar/interval";
import { at, times } from "../../text/lists";

/** Real coefficients, the constant first. */
export type Polynomial = readonly number[];

export function plus(p: Polynomial, q: Polynomial, sign = 1): Polynomial {
  return times(Math.max(p.length, q.length), (power) => (p[power] ?? 0) + sign * (q[power] ?? 0));
}

export function product(p: Polynomial, q: Polynomial): Polynomial {
  return times(p.length + q.length - 1, (power) =>
    p.reduce((sum, own, index) => sum + own * (q[power - index] ?? 0), 0),
  );
}

export function derivative(p: Polynomial): Polynomial {
  return p.slice(1).map((own, index) => own * (index + 1));
}

export function valueAt(p: Polynomial, x: number): number {
  let sum = 0;
  for (let power = p.length - 1; power >= 0; power--) sum = sum * x + (p[power] ?? 0);
  return sum;
}

/** Gives the range over any interval within `reach` of zero, give or take f64 rounding. */
export function rangeFinder(p: Polynomial, reach: number): (x: Interval) => Interval {
  const turns = turnsOf(p, reach);
  return (x) => {
    const first = valueAt(p, x.lo);
    const last = valueAt(p, x.hi);
    let lo = Math.min(first, last);
    let hi = Math.max(first, last);
    for (const turn of turns) {
      if (turn <= x.lo || turn >= x.hi) continue;
      lo = Math.min(lo, valueAt(p, turn));
      hi = Math.max(hi, valueAt(p, turn));
    }
    return between(lo, hi);
  };
}

/** Points in order, between which it is monotone. Its slope has one root at most between its own. */
function turnsOf(p: Polynomial, reach: number): number[] {
  if (p.length <= 2) return [];
  const slope = derivative(p);
  const stops = [-reach, ...turnsOf(slope, reach), reach];
  return stops.slice(1).flatMap((end, index) => {
    let [low, high] = [at(stops, index), end];
    const sign = Math.sign(valueAt(slope, low));
    if (sign * valueAt(slope, high) >= 0) return end;
    for (let step = 0; step < 100; step++) {
      const middle = (low + high) / 2;
      if (sign * valueAt(slope, middle) > 0) low = middle;
      else high = middle;
    }
    return [high, end];
  });
}
