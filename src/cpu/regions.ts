import type { Pixel, Rectangle } from "../scene/scene";
import { times } from "../text/lists";

export function overlap(p: Rectangle, q: Rectangle): Rectangle | undefined {
  const [x, y] = [Math.max(p.x, q.x), Math.max(p.y, q.y)];
  const width = Math.min(p.x + p.width, q.x + q.width) - x;
  const height = Math.min(p.y + p.height, q.y + q.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** A region's pixels are counted row by row. */
export function indexIn(region: Rectangle, x: number, y: number): number {
  return (y - region.y) * region.width + x - region.x;
}

export function pixelIn({ x, y, width }: Rectangle, index: number): Pixel {
  return [x + (index % width), y + Math.floor(index / width)];
}

/** As `pixelIn`, for a whole picture of this width. */
export function pixelAt(index: number, width: number): Pixel {
  return [index % width, Math.floor(index / width)];
}

export function pixelsOf(region: Rectangle): Pixel[] {
  return times(region.width * region.height, (index) => pixelIn(region, index));
}

/** The centres of a region's four corner pixels. */
export function cornersOf({ x, y, width, height }: Rectangle): Pixel[] {
  const [left, right, top, bottom] = [x + 0.5, x + width - 0.5, y + 0.5, y + height - 0.5];
  return [
    [left, top],
    [right, top],
    [left, bottom],
    [right, bottom],
  ];
}

/** Up to four squares, whose side is a power of two, cut off at the region's edges. */
export function quartersOf({ x, y, width, height }: Rectangle): Rectangle[] {
  let half = 1;
  while (half * 2 < Math.max(width, height)) half *= 2;
  const parts: Rectangle[] = [];
  for (let top = 0; top < height; top += half) {
    for (let left = 0; left < width; left += half) {
      const [across, down] = [Math.min(half, width - left), Math.min(half, height - top)];
      parts.push({ x: x + left, y: y + top, width: across, height: down });
    }
  }
  return parts;
}
