import type { Interval } from "../../ops/primitive";
import { between } from "../../ops/scalar/interval";
import type { Patch } from "../values/value";

/** A query looks at up to this many cells along each axis. */
const MOST_CELLS = 8;

interface Tier {
  readonly width: number;
  readonly height: number;
  readonly least: (x: number, y: number) => number;
  readonly greatest: (x: number, y: number) => number;
}

/** The least and greatest of a grid of numbers, over squares of each size. Built as it is needed. */
export class Pyramid {
  private readonly tiers: Tier[];

  constructor(width: number, height: number, cell: (x: number, y: number) => number) {
    this.tiers = [{ width, height, least: cell, greatest: cell }];
  }

  /** Holds the cells of a patch that lies within the grid. */
  over({ left, right, top, bottom }: Patch): Interval {
    let shift = 0;
    while (Math.max(right - left, bottom - top) >> shift >= MOST_CELLS) shift++;
    const { least, greatest } = this.tier(shift);
    let [lo, hi] = [Infinity, -Infinity];
    for (let y = top >> shift; y <= bottom >> shift; y++) {
      for (let x = left >> shift; x <= right >> shift; x++) {
        lo = Math.min(lo, least(x, y));
        hi = Math.max(hi, greatest(x, y));
      }
    }
    return Number.isNaN(lo) ? between(-Infinity, Infinity, true) : between(lo, hi);
  }

  private tier(shift: number): Tier {
    return (this.tiers[shift] ??= halved(this.tier(shift - 1)));
  }
}

function halved(finer: Tier): Tier {
  const [width, height] = [Math.ceil(finer.width / 2), Math.ceil(finer.height / 2)];
  const reduced = (cell: Tier["least"], pick: (...values: number[]) => number): Tier["least"] => {
    const cells = new Float64Array(width * height);
    for (let y = 0; y < height; y++) {
      const [top, bottom] = [2 * y, Math.min(2 * y + 1, finer.height - 1)];
      for (let x = 0; x < width; x++) {
        const [left, right] = [2 * x, Math.min(2 * x + 1, finer.width - 1)];
        const upper = pick(cell(left, top), cell(right, top));
        cells[y * width + x] = pick(upper, cell(left, bottom), cell(right, bottom));
      }
    }
    return (x, y) => cells[y * width + x] ?? NaN;
  };
  const [least, greatest] = [reduced(finer.least, Math.min), reduced(finer.greatest, Math.max)];
  return { width, height, least, greatest };
}
