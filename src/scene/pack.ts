import { layoutOf, scalarOffsets } from "../language/layout";
import { halfFromBits, halfToBits } from "../ops/scalar/half";
import { type Scalar, type Type, scalarsOf } from "../ops/types";
import { fromWord, toWord } from "../ops/words";
import { at } from "../text/lists";

export function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

export function writeScalar(view: DataView, offset: number, scalar: Scalar, value: number): void {
  if (scalar === "f16") view.setUint16(offset, halfToBits(value), true);
  else view.setUint32(offset, toWord(value, scalar), true);
}

export function readScalar(view: DataView, offset: number, scalar: Scalar): number {
  if (scalar === "f16") return halfFromBits(view.getUint16(offset, true));
  return fromWord(view.getUint32(offset, true), scalar);
}

/** Lays out flat values of one type, one after another, with zeros for padding. */
export function pack(
  type: Type,
  flat: readonly number[],
  stride = layoutOf(type).size,
): Uint8Array<ArrayBuffer> {
  const [scalars, offsets] = [scalarsOf(type), scalarOffsets(type)];
  const bytes = new Uint8Array(Math.ceil(flat.length / scalars.length) * stride);
  const view = viewOf(bytes);
  for (const [index, value] of flat.entries()) {
    const [item, own] = [Math.floor(index / scalars.length), index % scalars.length];
    writeScalar(view, item * stride + at(offsets, own), at(scalars, own), value);
  }
  return bytes;
}

/** The flat value that a shader would read at this offset. */
export function unpack(type: Type, bytes: Uint8Array, offset = 0): number[] {
  const [view, offsets] = [viewOf(bytes), scalarOffsets(type, offset)];
  return scalarsOf(type).map((scalar, index) => readScalar(view, at(offsets, index), scalar));
}
