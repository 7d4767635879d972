import type { Interval } from "../../ops/primitive";

/**
 * Before its last rounding, a result is within `residue` of `offset + a * A + b * B + c * C`, where
 * A, B and C are its operands. One is filled in over and over, since this is the innermost loop.
 */
export class Line {
  offset = 0;
  a = 0;
  b = 0;
  c = 0;
  residue = 0;

  set(offset: number, residue: number, a: number, b = 0, c = 0): true {
    this.offset = offset;
    this.residue = residue;
    this.a = a;
    this.b = b;
    this.c = c;
    return true;
  }

  /**
   * The chord of a function over `x`, given its values at the ends and the range of its second
   * derivative. The function strays from the chord by at most an eighth of that times the width².
   */
  chord(x: Interval, first: number, last: number, bend: Interval, pad: number): true {
    const width = x.hi - x.lo;
    const slope = (last - first) / width;
    const over = (Math.max(-bend.lo, 0) * width * width) / 8;
    const under = (Math.max(bend.hi, 0) * width * width) / 8;
    return this.set(first - slope * x.lo + (over - under) / 2, (over + under) / 2 + pad, slope);
  }
}

export const middleOf = ({ lo, hi }: Interval): number => (lo + hi) / 2;
export const radiusOf = ({ lo, hi }: Interval): number => (hi - lo) / 2;
export const magnitudeOf = ({ lo, hi }: Interval): number => Math.max(hi, -lo);
