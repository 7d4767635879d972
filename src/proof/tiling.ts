import type { Moment, Rectangle } from "../scene/scene";
import { type Tile, isSettled } from "./bound";
import type { Prover } from "./prover";

export interface TilingStep {
  /** The tiles that this step settled. Earlier steps' tiles are not repeated. */
  readonly settled: readonly Tile[];
  /** The share of pixels in settled tiles of more than one pixel, so far. */
  readonly provenShare: number;
  /** From 0 to 1, for a progress bar. */
  readonly progress: number;
}

/**
 * A quadtree, coarse to fine, of aligned squares that are cut off at the picture's edges. Yields
 * after every run, so that a caller can stop or report. Single pixels are left to the renderer.
 */
export function* tilePicture(
  prover: Prover,
  { width, height }: Moment,
  tolerance: number,
): Generator<TilingStep> {
  const picture = { x: 0, y: 0, width, height };
  const allWork = workUnder(picture);
  let [provenArea, workLeft] = [0, allWork];
  for (let level = width * height > 1 ? [picture] : []; level.length > 0;) {
    const next: Rectangle[] = [];
    for (const region of level) {
      const { bound, coverage, mayCapLoop } = prover.bound(region);
      const settles = coverage !== "partial" && isSettled(bound, tolerance);
      const parts = settles ? [] : quarters(region);
      next.push(...parts);
      if (settles) provenArea += region.width * region.height;
      workLeft -= parts.reduce((work, part) => work - workUnder(part), workUnder(region));
      yield {
        settled: settles ? [{ ...region, bound, mayCapLoop }] : [],
        provenShare: provenArea / (width * height),
        progress: 1 - workLeft / allWork,
      };
    }
    level = next;
  }
}

/** Those of more than one pixel. */
function quarters({ x, y, width, height }: Rectangle): Rectangle[] {
  let half = 1;
  while (half * 2 < Math.max(width, height)) half *= 2;
  const parts: Rectangle[] = [];
  for (let top = 0; top < height; top += half) {
    for (let left = 0; left < width; left += half) {
      const size = { width: Math.min(half, width - left), height: Math.min(half, height - top) };
      if (size.width * size.height > 1) parts.push({ x: x + left, y: y + top, ...size });
    }
  }
  return parts;
}

/** In proportion to the runs that a region needs if nothing in it settles. */
function workUnder({ width, height }: Rectangle): number {
  return width * height - 1;
}
