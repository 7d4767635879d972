import jpeg from "jpeg-js";
import { messageOf } from "../text/diagnostic";
import { LIMITS, pastLimit } from "../text/limits";
import { onceForEachFile } from "./file";
import { decodePng, isInterlacedBitmap } from "./png";
import type { Raster } from "./raster";

const [FIRST_BYTE_OF_JPEG, FIRST_BYTE_OF_PNG] = [0xff, 0x89];
const [ADOBE_SEGMENT, SCAN] = [0xee, 0xda];
/** Those that the decoder reads: baseline, extended and progressive. */
const FRAME_SEGMENTS = [0xc0, 0xc1, 0xc2];
const PNG_SIZE_AT = 16;
/** The decoder's own limit on memory refuses a camera's photographs. */
const JPEG_OPTIONS = {
  useTArray: true,
  tolerantDecoding: false,
  maxMemoryUsageInMB: 2048,
} as const;

/** Throws an Error that says what is wrong with the file. */
export const decodeImage = onceForEachFile(({ bytes }): Raster => {
  // A small file can claim a vast picture, so its header is read first.
  const [width = 0, height = 0] = claimedSize(bytes);
  if (Math.max(width, height) <= LIMITS.textureSide.most) return decode(bytes);
  throw new RangeError(pastLimit(`At ${width}×${height}, it`, LIMITS.textureSide));
});

function decode(bytes: Uint8Array): Raster {
  if (bytes[0] === FIRST_BYTE_OF_PNG && isInterlacedBitmap(bytes))
    throw new Error("An interlaced PNG of 1 bit to a pixel cannot be read. Save it uninterlaced.");
  try {
    if (claimedSize(bytes).includes(0)) throw new Error("its header gives it no texels");
    if (bytes[0] === FIRST_BYTE_OF_PNG) return decodePng(bytes);
    if (bytes[0] !== FIRST_BYTE_OF_JPEG) throw new Error("it starts as neither does");
    // It says whether the channels are YCbCr, but the decoder heeds it only when it says that they are.
    const options = { ...JPEG_OPTIONS, colorTransform: !segmentOf(bytes, [ADOBE_SEGMENT]) };
    const { width, height, data } = jpeg.decode(bytes, options);
    return { width, height, depth: 1, rgba: data };
  } catch (cause) {
    throw new Error(
      `It is not a whole PNG or JPEG image of a kind that can be read (${messageOf(cause)}).`,
      { cause },
    );
  }
}

/** Empty for a file with no such header, which the decoder then explains. */
function claimedSize(bytes: Uint8Array): number[] {
  const numberAt = (own: Uint8Array, start: number, length: number): number =>
    own.subarray(start, start + length).reduce((sum, byte) => sum * 256 + byte, 0);
  if (bytes[0] === FIRST_BYTE_OF_PNG)
    return [0, 4].map((offset) => numberAt(bytes, PNG_SIZE_AT + offset, 4));
  const frame = segmentOf(bytes, FRAME_SEGMENTS);
  return frame ? [numberAt(frame, 7, 2), numberAt(frame, 5, 2)] : [];
}

/** The first of a JPEG's segments with one of these markers, and all that follows it. */
function segmentOf(bytes: Uint8Array, markers: readonly number[]): Uint8Array | undefined {
  for (let start = 2; bytes[start] === FIRST_BYTE_OF_JPEG && bytes[start + 1] !== SCAN;) {
    const [, marker = 0, high = 0, low = 0] = bytes.subarray(start, start + 4);
    if (markers.includes(marker)) return bytes.subarray(start);
    // A marker may have any number of fill bytes before it.
    start += marker === FIRST_BYTE_OF_JPEG ? 1 : 2 + high * 256 + low;
  }
  return undefined;
}
