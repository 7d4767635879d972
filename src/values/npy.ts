import { roundUp } from "../language/layout";
import type { ScalarKind } from "../ops/primitive";
import { halfToBits } from "../ops/scalar/half";
import type { Moment } from "../scene/scene";
import { type ValueFrame, numbersOf } from "../scene/value-frame";

const DTYPES: Record<ScalarKind, string> = {
  f32: "<f4",
  f16: "<f2",
  i32: "<i4",
  u32: "<u4",
  bool: "|b1",
};

/** A file in pieces, so that a large picture need not be copied. */
export type Chunks = Uint8Array<ArrayBuffer>[];

export function pictureNpy(
  pixels: Float32Array,
  { width, height }: Pick<Moment, "width" | "height">,
): Chunks {
  return npyOf("f32", [height, width, 4], pixels);
}

/** In the value's own type, with no axis of components for a scalar. A pixel with no value has zeros. */
export function valueNpy(frame: ValueFrame): Chunks {
  const { scalar, size, width, height, words } = frame;
  const shape = size > 1 ? [height, width, size] : [height, width];
  if (scalar === "f16") return npyOf(scalar, shape, Uint16Array.from(numbersOf(frame), halfToBits));
  return npyOf(scalar, shape, scalar === "bool" ? new Uint8Array(words) : words);
}

/** The number of passes at each pixel, which is -1 where nothing was drawn. */
export function countsNpy({ counts, width, height }: ValueFrame): Chunks {
  return npyOf("i32", [height, width], counts);
}

/** Version 1.0: a magic string, a 16-bit length, and a dictionary padded to a multiple of 64 bytes. */
function npyOf(scalar: ScalarKind, shape: readonly number[], data: ArrayBufferView): Chunks {
  const dictionary = `{'descr': '${DTYPES[scalar]}', 'fortran_order': False, 'shape': (${shape.join(", ")}), }`;
  const start = `\x93NUMPY\x01\x00\0\0${dictionary}`;
  const text = `${start.padEnd(roundUp(start.length + 1, 64) - 1)}\n`;
  const header = Uint8Array.from(text, (character) => character.charCodeAt(0));
  new DataView(header.buffer).setUint16(8, header.length - 10, true);
  return [header, new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength)];
}
