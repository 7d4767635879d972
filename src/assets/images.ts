import jpeg from "jpeg-js";
import upng from "upng-js";
import { messageOf } from "../text/diagnostic";
import { at } from "../text/lists";
import { onceForEachFile } from "./file";
import type { Raster } from "./raster";

/** WebGPU's default limit. */
export const MAX_TEXTURE_SIDE = 8192;
const FIRST_BYTE_OF_JPEG = 0xff;

/** Throws an Error that says what is wrong with the file. */
export const decodeImage = onceForEachFile(({ bytes }): Raster => {
  const image = decode(bytes);
  if (Math.max(image.width, image.height) <= MAX_TEXTURE_SIDE) return image;
  throw new RangeError(
    `It is ${image.width}×${image.height}, and a texture's side may be up to ${MAX_TEXTURE_SIDE}.`,
  );
});

function decode(bytes: Uint8Array): Raster {
  try {
    if (bytes[0] === FIRST_BYTE_OF_JPEG) {
      const options = { useTArray: true, tolerantDecoding: false } as const;
      const { width, height, data } = jpeg.decode(bytes, options);
      return { width, height, depth: 1, rgba: data };
    }
    const png = upng.decode(new Uint8Array(bytes).buffer);
    const rgba = new Uint8Array(at(upng.toRGBA8(png), 0));
    return { width: png.width, height: png.height, depth: 1, rgba };
  } catch (cause) {
    throw new Error(`It is not a whole PNG or JPEG image (${messageOf(cause)}).`, { cause });
  }
}
