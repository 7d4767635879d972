import { describe, expect, test } from "vitest";
import type { Interval, Primitive, ScalarKind } from "../../src/ops/primitive";
import {
  between,
  contains,
  EMPTY,
  encloses,
  isEmpty,
  isSingle,
  join,
  meet,
  single,
  whole,
} from "../../src/ops/scalar/interval";
import { primitive, type PrimitiveName } from "../../src/ops/scalar/table";

describe("bounds are tight", () => {
  type Range = [number, number];
  const BELOW_ONE = 1 - 2 ** -24;
  const f32 = Math.fround;

  // prettier-ignore
  const cases: [PrimitiveName, ScalarKind, Range[], Range][] = [
    ["add", "f32", [[1, 2], [3, 4]], [4, 6]],
    ["div", "f32", [[1, 2], [0, 4]], [0.25, Infinity]],
    ["square", "f32", [[-2, 3]], [0, 9]],
    ["fade", "f32", [[0, 1]], [0, 1]],
    ["fade", "f32", [[0.25, 0.5]], [0.15625, 0.5]],
    ["mix", "f32", [[0, 1], [0, 1], [0, 1]], [0, 1]],
    ["fract", "f32", [[2.25, 2.5]], [0.25, 0.5]],
    ["fract", "f32", [[0, 100]], [0, BELOW_ONE]],
    ["fract", "f32", [[-1, 1]], [0, 1]],
    ["rem", "f32", [[9, 10], [8, 8]], [1, 2]],
    ["rem", "f32", [[0, 1e9], [8, 8]], [0, 8 * BELOW_ONE]],
    ["rem", "f32", [[0, 1000], [3, 3]], [0, 3 - 2 ** -22]],
    ["sqrt", "f32", [[0, 4]], [0, 2]],
    ["exp", "f32", [[-Infinity, 0]], [0, 1]],
    ["pow", "f32", [[0, 1], [0.5, 3]], [0, 1]],
    ["sin", "f32", [[0, 3]], [0, 1]],
    ["sin", "f32", [[-1e9, 1e9]], [-1, 1]],
    ["cos", "f32", [[-1, 1]], [f32(Math.cos(1)), 1]],
    ["tan", "f32", [[-1.5, 1.5]], [f32(Math.tan(-1.5)), f32(Math.tan(1.5))]],
    ["tanh", "f32", [[0, Infinity]], [0, 1]],
    ["atan2", "f32", [[0, 1], [-1, 1]], [0, f32(Math.PI)]],
    ["lt", "f32", [[0, 1], [2, 3]], [1, 1]],
    ["eq", "f32", [[-0, 0], [0, 0]], [1, 1]],
    ["sub", "u32", [[0, 1], [2, 3]], [2 ** 32 - 3, 2 ** 32 - 1]],
    ["mul", "i32", [[-2, 3], [0, 5]], [-10, 15]],
    ["rem", "u32", [[0, 1000], [7, 7]], [0, 6]],
    ["rem", "i32", [[15, 17], [7, 7]], [1, 3]],
    ["and", "i32", [[-1000, 1000], [255, 255]], [0, 255]],
    ["and", "u32", [[16, 19], [15, 15]], [0, 3]],
    ["or", "u32", [[0, 3], [16, 16]], [16, 19]],
    ["xor", "u32", [[16, 19], [24, 24]], [8, 11]],
    ["shl", "u32", [[1, 3], [34, 34]], [4, 12]],
    ["shr", "i32", [[-16, 16], [1, 2]], [-8, 8]],
  ];

  test.each(cases)("%s of %s %j", (name, kind, ranges, expected) => {
    const intervals = ranges.map((range) => between(...range));
    expect(boundOf(primitive(name, kind), intervals)).toEqual(between(...expected));
  });

  test("mix of equal ends is within rounding of them", () => {
    const bound = primitive("mix", "f32").bound(single(5), single(5), between(0, 1));
    expect(encloses(between(4.999999, 5.000001), bound)).toBe(true);
  });

  test("a range outside the domain is NaN alone", () => {
    expect(isSingle(boundOf(primitive("sqrt", "f32"), [between(-2, -1)]))).toBe(true);
  });

  test("an empty operand gives an empty bound", () => {
    expect(isEmpty(boundOf(primitive("add", "i32"), [EMPTY, single(1)]))).toBe(true);
  });
});

describe("intervals", () => {
  test("tell the zeros apart", () => {
    expect(contains(between(0, 1), -0)).toBe(false);
    expect(encloses(single(-0), single(0))).toBe(false);
    expect(join(single(0), single(-0))).toEqual(between(-0, 0));
    expect(isSingle(between(-0, 0))).toBe(false);
    expect(isEmpty(meet(between(-1, -0), between(0, 1)))).toBe(true);
  });

  test("carry NaN beside the numbers", () => {
    expect(isSingle(single(NaN))).toBe(true);
    expect(join(single(NaN), single(1))).toEqual(between(1, 1, true));
    expect(isSingle(between(1, 1, true))).toBe(false);
    expect(encloses(between(-Infinity, Infinity), single(NaN))).toBe(false);
    expect(encloses(whole("f32"), single(NaN))).toBe(true);
  });
});

function boundOf(operation: Primitive, [a = EMPTY, b = EMPTY, c = EMPTY]: Interval[]): Interval {
  return operation.bound(a, b, c);
}
