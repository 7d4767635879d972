import { toSrgb } from "../../src/assets/texel-formats";

export type Bytes = readonly [red: number, green: number, blue: number, alpha: number];

/** A colour as present.wgsl shows it: clamped and opaque, or clear where nothing was drawn. */
export function displayBytes(color: ArrayLike<number>, start = 0, isLinear = false): Bytes {
  const word = displayWord(color, start, isLinear);
  return [word & 255, (word >> 8) & 255, (word >> 16) & 255, word >>> 24];
}

/** The same bytes as one little-endian word, for whole pictures. */
export function displayWord(color: ArrayLike<number>, start: number, isLinear = false): number {
  const red = color[start] ?? 0;
  const green = color[start + 1] ?? 0;
  const blue = color[start + 2] ?? 0;
  if (red === 0 && green === 0 && blue === 0 && (color[start + 3] ?? 0) === 0) return 0;
  if (isLinear) return wordOf(toSrgb(red), toSrgb(green), toSrgb(blue));
  return wordOf(red, green, blue);
}

function wordOf(red: number, green: number, blue: number): number {
  return levelOf(red) | (levelOf(green) << 8) | (levelOf(blue) << 16) | (255 << 24);
}

function levelOf(channel: number): number {
  return channel >= 1 ? 255 : channel > 0 ? (channel * 255 + 0.5) | 0 : 0;
}

export function cssColor([red, green, blue, alpha]: Bytes): string {
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}
