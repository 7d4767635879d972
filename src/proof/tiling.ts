import { quartersOf } from "../cpu/regions";
import type { Moment, Rectangle } from "../scene/scene";
import { type Tile, isSettled } from "./bound";
import type { Prover, Tapes } from "./prover";

export interface TilingStep {
  /** The tiles that this step settled. Earlier steps' tiles are not repeated. */
  readonly settled: readonly Tile[];
  /** The pixels that this step has left to the renderer. */
  readonly leftovers?: readonly Rectangle[];
  /** The share of the picture's pixels in settled tiles of more than one pixel, so far. */
  readonly provenShare: number;
  /** From 0 to 1, for a progress bar. */
  readonly progress: number;
}

/** One of `count` workers, from 0. Their tiles, and so their shares, add up to those of one alone. */
export interface Part {
  readonly index: number;
  readonly count: number;
}

interface Pending {
  readonly region: Rectangle;
  readonly tapes?: Tapes;
}

/** The picture is cut into squares that are finished one at a time, so that few tapes are held. */
const SQUARES_ALONG = 16;
const LEAST_SQUARE_SIDE = 32;

/**
 * A quadtree of aligned squares that are cut off at the picture's edges, coarse ones first. Yields
 * after every run, so that a caller can stop or report. Single pixels are left to the renderer.
 * Every part runs the coarse levels, which only the first reports, and then takes its own squares.
 */
export function* tilePicture(
  prover: Prover,
  { width, height }: Moment,
  tolerance: number,
  part: Part = { index: 0, count: 1 },
): Generator<TilingStep> {
  const picture = { x: 0, y: 0, width, height };
  const allWork = workUnder(picture);
  let [provenArea, workLeft] = [0, allWork];
  const step = ({ region, tapes }: Pending, next: Pending[], isOwn: boolean): TilingStep => {
    const run = prover.refine(region, tapes);
    const { bound, mayCapLoop } = run;
    const settles = run.coverage !== "partial" && isSettled(bound, tolerance);
    const { parts, leftovers } = settles ? { parts: [], leftovers: [] } : divided(region);
    const specialised = parts.length > 0 ? run.specialise() : undefined;
    for (const own of parts) next.push({ region: own, tapes: specialised });
    if (settles && isOwn) provenArea += region.width * region.height;
    workLeft -= parts.reduce((work, own) => work - workUnder(own), workUnder(region));
    const { x, y, width: across, height: down } = region;
    return {
      settled: settles && isOwn ? [{ x, y, width: across, height: down, bound, mayCapLoop }] : [],
      leftovers: isOwn ? leftovers : [],
      provenShare: provenArea / (width * height),
      progress: 1 - workLeft / allWork,
    };
  };

  const side = Math.max(LEAST_SQUARE_SIDE, Math.max(width, height) / SQUARES_ALONG);
  const squares: Pending[] = [];
  const coarse: Pending[] = width * height > 1 ? [{ region: picture }] : [];
  for (let next = coarse.shift(); next; next = coarse.shift()) {
    if (Math.max(next.region.width, next.region.height) <= side) squares.push(next);
    else yield step(next, coarse, part.index === 0);
  }
  const isOwn = (_: Pending, index: number): boolean => index % part.count === part.index;
  const fine = squares.filter(isOwn).reverse();
  workLeft = fine.reduce((work, { region }) => work + workUnder(region), 0);
  squares.length = 0;
  for (let next = fine.pop(); next; next = fine.pop()) yield step(next, fine, true);
}

/** The parts to bound next, and the pixels that are left to the renderer. */
function divided(region: Rectangle): { parts: Rectangle[]; leftovers: Rectangle[] } {
  if (Math.max(region.width, region.height) <= 2) return { parts: [], leftovers: [region] };
  const quarters = quartersOf(region);
  return { parts: quarters.filter(isPlural), leftovers: quarters.filter((own) => !isPlural(own)) };
}

function isPlural({ width, height }: Rectangle): boolean {
  return width * height > 1;
}

/** In proportion to the runs that a region needs if nothing in it settles. */
function workUnder({ width, height }: Rectangle): number {
  return width * height - 1;
}
