export type Bytes = readonly [red: number, green: number, blue: number, alpha: number];

/** A colour as present.wgsl shows it: clamped and opaque, or clear where nothing was drawn. */
export function displayBytes(color: ArrayLike<number>, start = 0): Bytes {
  const channel = (index: number): number => color[start + index] ?? 0;
  if ([0, 1, 2, 3].every((index) => channel(index) === 0)) return [0, 0, 0, 0];
  const byte = (index: number): number =>
    channel(index) > 0 ? Math.round(Math.min(channel(index), 1) * 255) : 0;
  return [byte(0), byte(1), byte(2), 255];
}

export function cssColor([red, green, blue, alpha]: Bytes): string {
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}
