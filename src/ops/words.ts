import type { Scalar } from "./types";

const view = new DataView(new ArrayBuffer(4));

/** A scalar as the 32 raw bits that carry it off the GPU. An f16 travels as an f32. */
export function toWord(value: number, scalar: Scalar): number {
  if (scalar !== "f32" && scalar !== "f16") return value >>> 0;
  view.setFloat32(0, value);
  return view.getUint32(0);
}

export function fromWord(word: number, scalar: Scalar): number {
  if (scalar !== "f32" && scalar !== "f16") return scalar === "i32" ? word | 0 : word;
  return floatFromBits(word);
}

export function floatFromBits(bits: number): number {
  view.setUint32(0, bits);
  return view.getFloat32(0);
}
