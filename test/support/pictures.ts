import { TOLERANCE, colorGap } from "../../src/portability/difference";
import { times } from "../../src/text/lists";

/** The share of pixels that differ, in some channel, by more than this fraction of their size or of 1. */
export function differingShare(a: Float32Array, b: Float32Array, tolerance: number): number {
  let differing = 0;
  for (let start = 0; start < a.length; start += 4) {
    if ([0, 1, 2, 3].some((channel) => !isClose(a[start + channel], b[start + channel], tolerance)))
      differing++;
  }
  return differing / (a.length / 4);
}

/** The index of each pixel where the panel would mark a difference, in reading order. */
export function differingPixels(a: Float32Array, b: Float32Array): number[] {
  return times(a.length / 4, (pixel) => pixel).filter((pixel) => colorGap(a, b, pixel) > TOLERANCE);
}

export function isClose(x: number, y: number, tolerance: number): boolean {
  if (!Number.isFinite(x) || !Number.isFinite(y)) return Object.is(x, y);
  return Math.abs(x - y) <= tolerance * Math.max(1, Math.abs(x));
}

/** Whether a screen would show one colour all over. */
export function isFlat(pixels: Float32Array): boolean {
  const levels = Uint8ClampedArray.from(pixels, (channel) => channel * 255);
  return levels.every((level, index) => index % 4 === 3 || level === levels[index % 4]);
}
