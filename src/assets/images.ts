import jpeg from "jpeg-js";
import { messageOf } from "../text/diagnostic";
import { onceForEachFile } from "./file";
import { decodePng, isInterlacedBitmap } from "./png";
import type { Raster } from "./raster";

/** WebGPU's default limit. */
export const MAX_TEXTURE_SIDE = 8192;
const [FIRST_BYTE_OF_JPEG, FIRST_BYTE_OF_PNG] = [0xff, 0x89];
const [ADOBE_SEGMENT, SCAN] = [0xee, 0xda];
/** The decoder's own limit on memory refuses a camera's photographs. */
const JPEG_OPTIONS = {
  useTArray: true,
  tolerantDecoding: false,
  maxMemoryUsageInMB: 2048,
} as const;

/** Throws an Error that says what is wrong with the file. */
export const decodeImage = onceForEachFile(({ bytes }): Raster => {
  const image = decode(bytes);
  if (Math.max(image.width, image.height) <= MAX_TEXTURE_SIDE) return image;
  throw new RangeError(
    `It is ${image.width}×${image.height}, and a texture's side may be up to ${MAX_TEXTURE_SIDE}.`,
  );
});

function decode(bytes: Uint8Array): Raster {
  if (bytes[0] === FIRST_BYTE_OF_PNG && isInterlacedBitmap(bytes))
    throw new Error("An interlaced PNG of 1 bit to a pixel cannot be read. Save it uninterlaced.");
  try {
    if (bytes[0] === FIRST_BYTE_OF_PNG) return decodePng(bytes);
    if (bytes[0] !== FIRST_BYTE_OF_JPEG) throw new Error("it starts as neither does");
    const options = { ...JPEG_OPTIONS, colorTransform: !hasAdobeSegment(bytes) };
    const { width, height, data } = jpeg.decode(bytes, options);
    return { width, height, depth: 1, rgba: data };
  } catch (cause) {
    throw new Error(
      `It is not a whole PNG or JPEG image of a kind that can be read (${messageOf(cause)}).`,
      { cause },
    );
  }
}

/** It says whether the channels are YCbCr, but the decoder heeds it only when it says that they are. */
function hasAdobeSegment(bytes: Uint8Array): boolean {
  for (let start = 2; bytes[start] === FIRST_BYTE_OF_JPEG && bytes[start + 1] !== SCAN;) {
    const [, marker, high = 0, low = 0] = bytes.subarray(start, start + 4);
    if (marker === ADOBE_SEGMENT) return true;
    start += 2 + high * 256 + low;
  }
  return false;
}
