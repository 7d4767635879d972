import fc from "fast-check";
import type { ScalarKind } from "../../src/ops/primitive";
import { conversion, reinterpretation } from "../../src/ops/scalar/convert";
import { roundToHalf } from "../../src/ops/scalar/half";
import { PRIMITIVES } from "../../src/ops/scalar/table";

const KINDS: ScalarKind[] = ["bool", "i32", "u32", "f32", "f16"];
const WORD_KINDS: ScalarKind[] = ["i32", "u32", "f32"];

export const EVERY_PRIMITIVE = [
  ...KINDS.flatMap((kind) => [...PRIMITIVES[kind].values()]),
  ...KINDS.flatMap((from) => KINDS.map((to) => conversion(from, to))),
  ...WORD_KINDS.flatMap((from) => WORD_KINDS.map((to) => reinterpretation(from, to))),
  reinterpretation("f16", "u32"),
  reinterpretation("u32", "f16"),
];

const FLOAT_EDGES = [
  0,
  2 ** -149,
  2 ** -126,
  1e-9,
  2 ** -25,
  2 ** -24,
  2 ** -14,
  0.1,
  0.5,
  1,
  1.5,
  2,
  3,
  8,
  64,
  88.7,
  2048,
  65504,
  2 ** 20,
  2 ** 24,
  2 ** 31,
  2 ** 32,
  2 ** 64,
  3.4028234e38,
  Infinity,
].flatMap((x) => [x, -x]);
const INTEGER_EDGES = [
  0, 1, -1, 31, 32, 255, 0x7c00, 0x8000, 0xfc00, 0x10000, 0x7f80_0000, 0x8000_0000, 0xff80_0000,
];

export const NEAREST: Record<ScalarKind, (x: number) => number> = {
  bool: (x) => x & 1,
  i32: (x) => x | 0,
  u32: (x) => x >>> 0,
  f32: Math.fround,
  f16: roundToHalf,
};

/** Numbers of the kind, with many at the places where operations turn or fail. */
export function anchorOf(kind: ScalarKind): fc.Arbitrary<number> {
  return (kind === "f32" || kind === "f16" ? floatAnchor() : integerAnchor()).map(NEAREST[kind]);
}

function floatAnchor(): fc.Arbitrary<number> {
  return fc.oneof(
    fc.constantFrom(...FLOAT_EDGES),
    fc.constantFrom(-Infinity, -1, -0, 0, 1, Infinity),
    uniform(-40, 40).map((n) => (n * Math.PI) / 2),
    uniform(-40, 40).map((n) => n / 2),
    uniform(0, 1e9).map((n) => n / 1e9),
    uniform(-1e9, 1e9).map((n) => n / 1e7),
    fc.noBias(fc.float({ noNaN: true })),
  );
}

function integerAnchor(): fc.Arbitrary<number> {
  return fc.oneof(
    fc.constantFrom(...INTEGER_EDGES),
    uniform(-40, 40),
    uniform(-70_000, 70_000),
    fc.integer(),
  );
}

export function uniform(min: number, max: number): fc.Arbitrary<number> {
  return fc.noBias(fc.integer({ min, max }));
}
