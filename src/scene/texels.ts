import { decodeImage } from "../assets/images";
import { colorPattern, depthPattern, volumePattern } from "../assets/patterns";
import { type Raster, type Size, fitted, halved } from "../assets/raster";
import { texelFormat } from "../assets/texel-formats";
import { at } from "../text/lists";
import { Recent } from "../text/recent";
import { viewOf } from "./pack";
import type { Texture } from "./resources";
import type { Moment } from "./scene";
import { extentOf } from "./values";

/** In the texture's format, with no padding: row by row, and then layer by layer. */
export interface MipLevel extends Size {
  readonly bytes: Uint8Array;
}

const TEXTURES_REMEMBERED = 16;
/** What a byte of an image is worth in a texture of each kind. Integers keep what they can. */
const BYTE_SCALES = { f32: 1 / 255, u32: 1, i32: 1 / 2 };

const recent = new Recent<readonly MipLevel[]>(TEXTURES_REMEMBERED);

export function textureSize({ size: [width, height, depth] }: Texture, moment: Moment): Size {
  return { width: extentOf(width, moment), height: extentOf(height, moment), depth };
}

/**
 * What a texture holds when a frame starts afresh, largest level first. The same array comes back
 * for as long as nothing in it changes, so it must not be written to.
 */
export function textureLevels(texture: Texture, moment: Moment): readonly MipLevel[] {
  const { content, format, dimension, hasMips } = texture;
  const size = textureSize(texture, moment);
  const source = typeof content === "string" ? content : { id: content.id };
  const key = JSON.stringify([source, format, dimension, hasMips, size]);
  return recent.get(key, () => rastersOf(texture, size).map((raster) => encoded(raster, texture)));
}

function rastersOf(texture: Texture, size: Size): Raster[] {
  const isVolume = texture.dimension === "3d";
  const rasters = [topLevel(texture, size)];
  const longest = Math.max(size.width, size.height, isVolume ? size.depth : 1);
  for (let side = longest; texture.hasMips && side > 1; side >>= 1)
    rasters.push(
      halved(at(rasters, rasters.length - 1), isVolume, texture.format.endsWith("srgb")),
    );
  return rasters;
}

function topLevel({ content, format, dimension }: Texture, size: Size): Raster {
  if (typeof content === "object") return fitted(decodeImage(content), size);
  if (content === "zeros")
    return { ...size, rgba: new Uint8Array(size.width * size.height * size.depth * 4) };
  if (format.startsWith("depth")) return depthPattern(size);
  return dimension === "3d" ? volumePattern(size) : colorPattern(size);
}

function encoded({ rgba, ...size }: Raster, { format: name, content }: Texture): MipLevel {
  if (/^rgba8(unorm|uint)/.test(name)) return { ...size, bytes: rgba };
  const format = texelFormat(name);
  const bytes = new Uint8Array((rgba.length / 4) * format.bytes);
  const [view, scale] = [viewOf(bytes), BYTE_SCALES[format.scalar]];
  for (let texel = 0; content !== "zeros" && texel * 4 < rgba.length; texel++) {
    const values = [0, 1, 2, 3].map((channel) => at(rgba, texel * 4 + channel) * scale);
    format.write(
      view,
      texel * format.bytes,
      format.scalar === "f32" ? values : values.map(Math.floor),
    );
  }
  return { ...size, bytes };
}
