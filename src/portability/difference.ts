import { at, times } from "../text/lists";

/** Two colours agree if their gap is no more than this. */
export const TOLERANCE = 2 / 255;

/** Channels are not clamped, and past 1 a gap counts as a share of their size. */
export function channelGap(a: number, b: number): number {
  if (!Number.isFinite(a) || !Number.isFinite(b)) return Number(!Object.is(a, b));
  return Math.abs(a - b) / Math.max(1, Math.abs(a), Math.abs(b));
}

/** The greatest gap in any channel of the pixel at this index. */
export function colorGap(a: ArrayLike<number>, b: ArrayLike<number>, pixel = 0): number {
  let gap = 0;
  for (let index = pixel * 4; index < pixel * 4 + 4; index++)
    gap = Math.max(gap, channelGap(at(a, index), at(b, index)));
  return gap;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** One from each equal stretch of the list, at a place in it that no row or column keeps step with. */
export function sampleOf(indices: readonly number[], count: number): number[] {
  if (indices.length <= count) return [...indices];
  const start = (stretch: number): number => Math.floor((stretch * indices.length) / count);
  return times(count, (own) => {
    const along = (((own + 1) * GOLDEN) % 1) * (start(own + 1) - start(own));
    return at(indices, start(own) + Math.floor(along));
  });
}
