import { at, times } from "../text/lists";
import { fromSrgb, toSrgb } from "./texel-formats";

export interface Size {
  readonly width: number;
  readonly height: number;
  /** The layers of an array or cube, or the slices of a volume. */
  readonly depth: number;
}

/** Four bytes to a texel, row by row from the top left, and then layer by layer. */
export interface Raster extends Size {
  readonly rgba: Uint8Array;
}

const LINEAR_LIGHT = times(256, (byte) => fromSrgb(byte / 255));

/** `color` is given a texel's centre from 0 to 1 and its layer, and gives channels from 0 to 1. */
export function paint(
  size: Size,
  color: (u: number, v: number, layer: number) => readonly number[],
): Raster {
  const { width, height, depth } = size;
  const rgba = new Uint8ClampedArray(width * height * depth * 4);
  let index = 0;
  for (let layer = 0; layer < depth; layer++) {
    for (let y = 0.5; y < height; y++) {
      for (let x = 0.5; x < width; x++) {
        for (const channel of color(x / width, y / height, layer)) rgba[index++] = channel * 255;
      }
    }
  }
  return { ...size, rgba: new Uint8Array(rgba.buffer) };
}

/** The image on every layer, stretched without blending. */
export function fitted(image: Raster, size: Size): Raster {
  if (image.width === size.width && image.height === size.height && size.depth === 1) return image;
  return paint(size, (u, v) => {
    const texel = Math.floor(v * image.height) * image.width + Math.floor(u * image.width);
    return [0, 1, 2, 3].map((channel) => at(image.rgba, texel * 4 + channel) / 255);
  });
}

/** The next mip level: each texel is the mean of the 2×2, or 2×2×2, under it. */
export function halved(source: Raster, isVolume: boolean, isSrgb: boolean): Raster {
  const half = (side: number): number => Math.max(1, side >> 1);
  const size = {
    width: half(source.width),
    height: half(source.height),
    depth: isVolume ? half(source.depth) : source.depth,
  };
  const [row, slice] = [source.width * 4, source.width * source.height * 4];
  const slices = size.depth < source.depth ? [0, slice] : [0];
  const taps = slices.flatMap((z) =>
    (source.height > 1 ? [z, z + row] : [z]).flatMap((y) => (source.width > 1 ? [y, y + 4] : [y])),
  );
  const rgba = new Uint8Array(size.width * size.height * size.depth * 4);
  let index = 0;
  for (let z = 0; z < size.depth; z++) {
    for (let y = 0; y < size.height; y++) {
      for (let x = 0; x < size.width; x++) {
        const corner = z * slices.length * slice + 2 * y * row + 8 * x;
        for (let channel = 0; channel < 4; channel++) {
          const isEncoded = isSrgb && channel < 3;
          let sum = 0;
          for (const tap of taps) {
            const byte = at(source.rgba, corner + tap + channel);
            sum += isEncoded ? at(LINEAR_LIGHT, byte) : byte;
          }
          const mean = sum / taps.length;
          rgba[index++] = Math.round(isEncoded ? toSrgb(mean) * 255 : mean);
        }
      }
    }
  }
  return { ...size, rgba };
}
