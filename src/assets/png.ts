import upng from "upng-js";
import { at, times } from "../text/lists";
import type { Raster } from "./raster";

const [SIGNATURE_LENGTH, CHUNK_FRAME] = [8, 12];
const [GREY, INDEXED] = [0, 3];
/** Where the header has its bit depth and its interlace method. */
const [DEPTH_AT, INTERLACE_AT] = [24, 28];
/** The others say nothing of the texels, and the decoder can hang on text that is cut short. */
const WANTED_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];

/** Of an animation, the image that a still viewer shows. */
export function decodePng(bytes: Uint8Array): Raster {
  const png = upng.decode(wantedChunks(bytes));
  const { width, height, depth, ctype, tabs } = png;
  const rgba = new Uint8Array(
    at(upng.toRGBA8(ctype === GREY && depth <= 8 ? asIndexed(png) : png), 0),
  );
  // The decoder takes a transparent level of 0 for none.
  if (ctype === GREY && depth === 16 && tabs.tRNS === 0) {
    const levels = new Uint8Array(png.data);
    for (let texel = 0; texel < width * height; texel++)
      if (!levels[2 * texel] && !levels[2 * texel + 1]) rgba[4 * texel + 3] = 0;
  }
  return { width, height, depth: 1, rgba };
}

/** The decoder puts such an image's texels in the wrong places. */
export function isInterlacedBitmap(bytes: Uint8Array): boolean {
  return bytes[DEPTH_AT] === 1 && bytes[INTERLACE_AT] === 1;
}

function wantedChunks(bytes: Uint8Array): ArrayBuffer {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const kept = new Uint8Array(bytes.length);
  kept.set(bytes.subarray(0, SIGNATURE_LENGTH));
  let length = SIGNATURE_LENGTH;
  for (let start = length, type = ""; type !== "IEND";) {
    const hasFrame = start + CHUNK_FRAME <= bytes.length;
    const end = hasFrame ? start + CHUNK_FRAME + view.getUint32(start) : Infinity;
    if (end > bytes.length) throw new RangeError("its end is missing");
    type = String.fromCharCode(...bytes.subarray(start + 4, start + 8));
    // The size has been checked in the first, and the decoder would take the last.
    if ((type === "IHDR") !== (start === SIGNATURE_LENGTH))
      throw new RangeError("its header is out of place");
    if (WANTED_CHUNKS.includes(type)) {
      kept.set(bytes.subarray(start, end), length);
      length += end - start;
    }
    start = end;
  }
  return kept.buffer;
}

/** The decoder minds the padding after a row of small indices, but not after one of small greys. */
function asIndexed(png: upng.Image): upng.Image {
  const count = 2 ** png.depth;
  const PLTE = times(3 * count, (index) => (Math.floor(index / 3) * 255) / (count - 1));
  const tRNS = times(count, (level) => (level === png.tabs.tRNS ? 0 : 255));
  return { ...png, ctype: INDEXED, tabs: { PLTE, tRNS } };
}
