import { halfFromBits, halfToBits } from "../ops/scalar/half";
import { floatFromBits, toWord } from "../ops/words";
import { at, times } from "../text/lists";

export type TexelFormatName = GPUTextureFormat;

/** How a texel is held in bytes. Values are as a shader sees them. */
export interface TexelFormat {
  readonly bytes: number;
  readonly channels: number;
  readonly scalar: "f32" | "u32" | "i32";
  /** Four channels: a missing one is 0, and a missing alpha 1. */
  read(view: DataView, offset: number): number[];
  write(view: DataView, offset: number, rgba: readonly number[]): void;
}

/** Turns one channel's bits into its value, and back. */
interface Coding {
  readonly scalar: TexelFormat["scalar"];
  decode(word: number, bits: number): number;
  encode(value: number, bits: number): number;
}

export const fromSrgb = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
export const toSrgb = (light: number): number =>
  light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;

const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value || 0, low), high);
const greatest = (bits: number): number => 2 ** bits - 1;
const signed = (word: number, bits: number): number => (word << (32 - bits)) >> (32 - bits);

const UNORM: Coding = {
  scalar: "f32",
  decode: (word, bits) => Math.fround(word / greatest(bits)),
  encode: (value, bits) => Math.round(clamp(value, 0, 1) * greatest(bits)),
};
const SRGB: Coding = {
  scalar: "f32",
  decode: (word, bits) => Math.fround(fromSrgb(word / greatest(bits))),
  encode: (value, bits) => UNORM.encode(toSrgb(value), bits),
};
const SNORM: Coding = {
  scalar: "f32",
  decode: (word, bits) => Math.fround(Math.max(signed(word, bits) / greatest(bits - 1), -1)),
  encode: (value, bits) => Math.round(clamp(value, -1, 1) * greatest(bits - 1)),
};
const UINT: Coding = {
  scalar: "u32",
  decode: (word) => word,
  encode: (value, bits) => Math.min(value, greatest(bits)),
};
const SINT: Coding = {
  scalar: "i32",
  decode: signed,
  encode: (value, bits) => clamp(value, -greatest(bits - 1) - 1, greatest(bits - 1)),
};
const FLOAT: Coding = {
  scalar: "f32",
  decode: (word, bits) => (bits === 16 ? halfFromBits(word) : floatFromBits(word)),
  encode: (value, bits) => (bits === 16 ? halfToBits(value) : toWord(value, "f32")),
};
/** An f16 with no sign, and its fraction cut short. */
const UFLOAT: Coding = {
  scalar: "f32",
  decode: (word, bits) => halfFromBits(word << (15 - bits)),
  encode: (value, bits) => halfToBits(value <= 0 ? 0 : value) >> (15 - bits),
};

/** Each channel as it lies in memory: which of RGBA it is, its width in bits and its coding. */
type Channel = readonly [index: number, bits: number, coding: Coding];

function format(channels: readonly Channel[]): TexelFormat {
  let end = 0;
  const placed = channels.map(([index, bits, coding]) => {
    const start = end;
    end += bits;
    return { index, bits, coding, byte: (start >> 5) * 4, shift: start & 31 };
  });
  const bytes = end / 8;
  const load = (view: DataView, offset: number): number =>
    bytes === 1
      ? view.getUint8(offset)
      : bytes === 2
        ? view.getUint16(offset, true)
        : view.getUint32(offset, true);
  return {
    bytes,
    channels: channels.length,
    scalar: at(placed, 0).coding.scalar,
    read(view, offset) {
      const rgba = [0, 0, 0, 1];
      for (const { index, bits, coding, byte, shift } of placed) {
        const word = ((load(view, offset + byte) >>> shift) & greatest(bits)) >>> 0;
        rgba[index] = coding.decode(word, bits);
      }
      return rgba;
    },
    write(view, offset, rgba) {
      let word = 0;
      for (const { index, bits, coding, byte, shift } of placed) {
        const own = (coding.encode(at(rgba, index), bits) & greatest(bits)) << shift;
        word = shift === 0 ? own : word | own;
        if (bytes === 1) view.setUint8(offset, word);
        else if (bytes === 2) view.setUint16(offset, word, true);
        else view.setUint32(offset + byte, word, true);
      }
    },
  };
}

const inOrder = (coding: Coding, ...widths: number[]): Channel[] =>
  widths.map((bits, index) => [index, bits, coding]);

const CODINGS_BY_WIDTH: [number, Record<string, Coding>][] = [
  [8, { unorm: UNORM, snorm: SNORM, uint: UINT, sint: SINT }],
  [16, { unorm: UNORM, snorm: SNORM, uint: UINT, sint: SINT, float: FLOAT }],
  [32, { uint: UINT, sint: SINT, float: FLOAT }],
];

/** WGSL's storage formats, and those that sampled textures are supplied in. */
const FORMATS = new Map<string, TexelFormat>([
  ...["r", "rg", "rgba"].flatMap((letters) =>
    CODINGS_BY_WIDTH.flatMap(([bits, codings]) =>
      Object.entries(codings).map(([suffix, coding]): [string, TexelFormat] => [
        `${letters}${bits}${suffix}`,
        format(inOrder(coding, ...times(letters.length, () => bits))),
      ]),
    ),
  ),
  ["bgra8unorm", format([2, 1, 0, 3].map((index) => [index, 8, UNORM]))],
  ["rgb10a2unorm", format(inOrder(UNORM, 10, 10, 10, 2))],
  ["rgb10a2uint", format(inOrder(UINT, 10, 10, 10, 2))],
  ["rg11b10ufloat", format(inOrder(UFLOAT, 11, 11, 10))],
  ["rgba8unorm-srgb", format([...inOrder(SRGB, 8, 8, 8), [3, 8, UNORM]])],
  ["depth16unorm", format(inOrder(UNORM, 16))],
]);

export function isStorageFormat(name: string): name is TexelFormatName {
  return FORMATS.has(name) && !/srgb|depth/.test(name);
}

export function texelFormat(name: TexelFormatName): TexelFormat {
  const found = FORMATS.get(name);
  if (!found) throw new RangeError(`No texture is supplied in ${name}.`);
  return found;
}
