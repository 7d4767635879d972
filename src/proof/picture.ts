import { at } from "../text/lists";
import type { Tile } from "./bound";

type Rgb = readonly number[];

const HATCH: readonly Rgb[] = [
  [150, 30, 130],
  [60, 20, 60],
];
const HATCH_WIDTH = 3;
/** An outline would hide most of a tile that is any smaller. */
const LEAST_OUTLINED_SIDE = 4;
const OUTLINE_STRENGTH = 0.35;

/** Opaque RGBA8: settled tiles in their proved colour and outlined, and the rest hatched. */
export function drawTiles(tiles: readonly Tile[], width: number, height: number): Uint8Array {
  const pixels = new Uint8Array(width * height * 4).fill(255);
  const paint = (x: number, y: number, color: Rgb): void => {
    pixels.set(color, (y * width + x) * 4);
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      paint(x, y, at(HATCH, Math.floor((x + y) / HATCH_WIDTH) % HATCH.length));
  }
  for (const tile of tiles) {
    const fill = tile.bound.slice(0, 3).map(({ lo, hi }) => toLevel((lo + hi) / 2));
    const isOutlined = Math.min(tile.width, tile.height) >= LEAST_OUTLINED_SIDE;
    const outline = isOutlined ? contrasting(fill) : fill;
    // Only the top and left are outlined, so that neighbours share one line.
    for (let y = tile.y; y < tile.y + tile.height; y++) {
      for (let x = tile.x; x < tile.x + tile.width; x++)
        paint(x, y, x === tile.x || y === tile.y ? outline : fill);
    }
  }
  return pixels;
}

function toLevel(channel: number): number {
  return Math.round(Math.min(Math.max(channel, 0), 1) * 255);
}

function contrasting(color: Rgb): Rgb {
  const [red = 0, green = 0, blue = 0] = color;
  const target = 0.3 * red + 0.6 * green + 0.1 * blue > 128 ? 0 : 255;
  return color.map((level) => Math.round(level + (target - level) * OUTLINE_STRENGTH));
}
