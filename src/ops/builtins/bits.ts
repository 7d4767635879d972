import { at, times } from "../../text/lists";
import type { PrimitiveName } from "../scalar/table";
import { type Term, add, apply, choose, clamp, constant, convert, div, dot } from "../term";
import { equal, mul, reinterpret, sub } from "../term";
import { type Type, concreteScalar, scalarsOf } from "../types";
import { type Row, WORDS, componentwise } from "./row";

const COUNTS: PrimitiveName[] = [
  "countOneBits",
  "countLeadingZeros",
  "countTrailingZeros",
  "firstLeadingBit",
  "firstTrailingBit",
  "reverseBits",
];

const word = (value: number): Term => constant(value, "u32");
const asWord = (x: Term): Term => reinterpret(x, "u32");
const halfBits = (x: Term): Term => asWord(convert(x, "f16"));
const fromHalfBits = (bits: Term): Term => convert(reinterpret(bits, "f16"), "f32");
const quantize = (x: Term, low: number, top: number): Term =>
  asWord(convert(apply("floor", add(0.5, mul(top, clamp(x, low, 1)))), "i32"));
const normalized = (top: number) => (field: Term) =>
  apply("max", div(convert(field, "f32"), top), -1);

export const BIT_BUILTINS: Record<string, Row> = {
  ...Object.fromEntries(COUNTS.map((name) => [name, componentwise(WORDS, "T -> T", name)])),
  extractBits: componentwise(WORDS, "T, u32, u32 -> T", (x, offset, count) => {
    const { start, width } = fieldOf(offset, count);
    const atTop = apply("shl", x, sub(sub(32, start), width));
    return choose(equal(width, 0), 0, apply("shr", atTop, sub(32, width)));
  }),
  insertBits: componentwise(WORDS, "T, T, u32, u32 -> T", (x, bits, offset, count) => {
    const { start, width } = fieldOf(offset, count);
    const ones = choose(equal(width, 0), 0, apply("shr", word(0xffffffff), sub(32, width)));
    const mask = reinterpret(apply("shl", ones, start), concreteScalar(x.scalar));
    const inserted = apply("and", apply("shl", bits, start), mask);
    return apply("or", apply("and", x, apply("not", mask)), inserted);
  }),
  quantizeToF16: componentwise(["f32"], "T -> T", (x) => convert(convert(x, "f16"), "f32")),
  pack4x8snorm: packing("vec4<f32>", (x) => quantize(x, -1, 127)),
  pack4x8unorm: packing("vec4<f32>", (x) => quantize(x, 0, 255)),
  pack2x16snorm: packing("vec2<f32>", (x) => quantize(x, -1, 32767)),
  pack2x16unorm: packing("vec2<f32>", (x) => quantize(x, 0, 65535)),
  pack2x16float: packing("vec2<f32>", halfBits),
  pack4xI8: packing("vec4<i32>", asWord),
  pack4xU8: packing("vec4<u32>", asWord),
  pack4xI8Clamp: packing("vec4<i32>", (x) => asWord(clamp(x, -128, 127))),
  pack4xU8Clamp: packing("vec4<u32>", (x) => apply("min", x, 255)),
  unpack4x8snorm: unpacking(4, "i32", "f32", normalized(127)),
  unpack4x8unorm: unpacking(4, "u32", "f32", normalized(255)),
  unpack2x16snorm: unpacking(2, "i32", "f32", normalized(32767)),
  unpack2x16unorm: unpacking(2, "u32", "f32", normalized(65535)),
  unpack2x16float: unpacking(2, "u32", "f32", fromHalfBits),
  unpack4xI8: unpacking(4, "i32", "i32", (field) => field),
  unpack4xU8: unpacking(4, "u32", "u32", (field) => field),
  dot4I8Packed: packedDot("i32"),
  dot4U8Packed: packedDot("u32"),
};

/** The bits of `args` as another type of the same width. Two f16 share a word, low half first. */
export function bitcast(args: Term[], to: Type): Term[] {
  const targets = scalarsOf(to).map(concreteScalar);
  let parts = args;
  if (args.length > targets.length) {
    parts = targets.map((_, index) => pack(args.slice(index * 2, index * 2 + 2).map(asWord)));
  } else if (args.length < targets.length) {
    parts = args.flatMap((arg) => unpack(asWord(arg), 2, "u32"));
  }
  return parts.map((part, index) => reinterpret(part, at(targets, index)));
}

/** WGSL cuts a bit field short at the end of the word. */
function fieldOf(offset: Term, count: Term): { start: Term; width: Term } {
  const start = apply("min", offset, 32);
  return { start, width: apply("min", count, sub(32, start)) };
}

function packing(parameter: string, encode: (x: Term) => Term): Row {
  const value = (args: Term[][]): Term[] => [pack(args.flat().map(encode))];
  return { scalars: ["u32"], signatures: [`${parameter} -> u32`], value };
}

function unpacking(
  count: number,
  field: "i32" | "u32",
  result: string,
  decode: (field: Term) => Term,
): Row {
  const value = (args: Term[][]): Term[] => unpack(at(args.flat(), 0), count, field).map(decode);
  return { scalars: ["u32"], signatures: [`u32 -> vec${count}<${result}>`], value };
}

function packedDot(field: "i32" | "u32"): Row {
  const bytes = (args: Term[][], index: number): Term[] => unpack(at(args.flat(), index), 4, field);
  const value = (args: Term[][]): Term[] => [dot(bytes(args, 0), bytes(args, 1))];
  return { scalars: ["u32"], signatures: [`u32, u32 -> ${field}`], value };
}

function pack(fields: Term[]): Term {
  const width = 32 / fields.length;
  return fields
    .map((field, index) => apply("shl", apply("and", field, (1 << width) - 1), index * width))
    .reduce((a, b) => apply("or", a, b));
}

/** Shifting each field to the top and back extends its sign if it has one. */
function unpack(packed: Term, count: number, field: "i32" | "u32"): Term[] {
  const width = 32 / count;
  return times(count, (index) => {
    const atTop = apply("shl", packed, 32 - width * (index + 1));
    return apply("shr", reinterpret(atTop, field), word(32 - width));
  });
}
