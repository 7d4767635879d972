import { at } from "../text/lists";
import { type Raster, type Size, paint } from "./raster";

const CHECKS = 8;
/** For the faces of a cube these are +x, -x, +y, -y, +z and -z: each axis and its opposite. */
const LAYER_TINTS = [
  [1, 0.25, 0.25],
  [0.25, 1, 1],
  [0.25, 1, 0.25],
  [1, 0.25, 1],
  [0.25, 0.25, 1],
  [1, 1, 0.25],
];

const isLight = (...place: number[]): boolean =>
  place.reduce((sum, along) => sum + Math.floor(along * CHECKS), 0) % 2 === 0;

/** Red grows with `u` and green with `v`. The checks show filtering, and the ring stretching. */
export function colorPattern(size: Size): Raster {
  return paint(size, (u, v, layer) => {
    const radius = Math.sqrt((u - 0.5) ** 2 + (v - 0.5) ** 2);
    if (size.height > 1 && Math.abs(radius - 0.34) < 0.02) return [1, 1, 1, 1];
    const shade = isLight(u, v) ? 1 : 0.55;
    const base = [0.15 + 0.85 * u, 0.15 + 0.85 * v, 0.9 - 0.4 * (u + v)];
    const tint = size.depth > 1 ? at(LAYER_TINTS, layer % LAYER_TINTS.length) : base;
    return [...base.map((value, i) => shade * (0.35 * value + 0.65 * at(tint, i))), 1];
  });
}

/** A checked ball that thins outwards, so that a ray through it gathers something. */
export function volumePattern(size: Size): Raster {
  return paint(size, (u, v, slice) => {
    const w = (slice + 0.5) / size.depth;
    const radius = 2 * Math.sqrt((u - 0.5) ** 2 + (v - 0.5) ** 2 + (w - 0.5) ** 2);
    const density = (isLight(u / 2, v / 2, w / 2) ? 1 : 0.6) * Math.max(0.1, 1 - radius / 1.5);
    return [density, density * v, density * w, density];
  });
}

/** A ball before a sloping floor, with nothing as far as the far plane. */
export function depthPattern(size: Size): Raster {
  return paint(size, (u, v) => {
    const bulge = 0.09 - (u - 0.5) ** 2 - (v - 0.5) ** 2;
    const depth = bulge > 0 ? 0.55 - Math.sqrt(bulge) : 0.99 - 0.3 * v;
    return [depth, depth, depth, 1];
  });
}
