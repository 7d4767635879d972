import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ScalarKind } from "../../src/ops/primitive";
import { conversion, reinterpretation } from "../../src/ops/scalar/convert";
import { halfFromBits, halfToBits, roundToHalf } from "../../src/ops/scalar/half";
import { primitive, realValue, type PrimitiveName } from "../../src/ops/scalar/table";

const RUNS = { seed: 1, numRuns: Number(process.env.SCALAR_RUNS ?? 400) * 5 };
const I32_MIN = -0x8000_0000;
const U32_MAX = 0xffff_ffff;
/** The f32 that lies closest to a multiple of pi / 2. */
const HARDEST_ANGLE = 16367173 * 2 ** 72;

describe("kernels agree with the engine's", () => {
  const operand = fc
    .oneof(
      fc.float(),
      fc.noBias(fc.integer()).map((n) => n / 2 ** 30),
      fc.noBias(fc.integer()).map((n) => n / 2 ** 24),
      fc.integer({ min: -1e6, max: 1e6 }).map((n) => (n * Math.PI) / 2),
      fc.integer({ min: -70, max: 70 }),
      fc.integer({ min: -70, max: 70 }).map((n) => 1 + n * 2 ** -24),
      fc.constantFrom(-0, 0, -Infinity, Infinity, NaN, HARDEST_ANGLE),
    )
    .map(Math.fround);

  const engineFunctions = [
    "exp",
    "log",
    "log2",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "atan2",
    "sinh",
    "cosh",
    "tanh",
    "asinh",
    "acosh",
    "atanh",
  ] as const;
  test.each(engineFunctions)("%s", (name) => checkAgainst(name, Math[name], 1e-14));
  test("exp2", () => checkAgainst("exp2", (x) => 2 ** x, 1e-14));
  test("pow", () => {
    const reference = (x: number, y: number) => {
      if (x < 0 || Number.isNaN(x) || Number.isNaN(y)) return NaN;
      return x === 1 ? 1 : Math.abs(x) ** y;
    };
    checkAgainst("pow", reference, 1e-13);
  });

  function checkAgainst(
    name: PrimitiveName,
    reference: (a: number, b: number) => number,
    tolerance: number,
  ): void {
    const agrees = (a: number, b: number) => {
      const actual = realValue(name)(a, b, 0);
      const expected = reference(a, b);
      const rounded = Math.fround(expected);
      if (rounded === 0 || !Number.isFinite(rounded))
        return Object.is(Math.fround(actual), rounded);
      return Math.abs(actual / expected - 1) < tolerance;
    };
    fc.assert(fc.property(operand, operand, agrees), RUNS);
  }
});

describe("values", () => {
  test.each<[PrimitiveName, ScalarKind, number[], number]>([
    ["add", "f32", [2 ** 24, 1], 2 ** 24],
    ["add", "f16", [2048, 1], 2048],
    ["mul", "f16", [256, 256], Infinity],
    ["rem", "f32", [-7, 4], -3],
    ["rem", "f32", [1, 0], NaN],
    ["fract", "f32", [Math.fround(-1e-9)], 1],
    ["fract", "f32", [-0.25], 0.75],
    ["round", "f32", [2.5], 2],
    ["round", "f32", [3.5], 4],
    ["round", "f32", [-1.5], -2],
    ["round", "f32", [-0.5], -0],
    ["sign", "f32", [-0], 0],
    ["min", "f32", [NaN, 2], 2],
    ["max", "f32", [2, NaN], 2],
    ["min", "f32", [0, -0], -0],
    ["max", "f32", [-0, 0], 0],
    ["pow", "f32", [-2, 2], NaN],
    ["pow", "f32", [0, 2.5], 0],
    ["pow", "f32", [0, 0], 1],
    ["pow", "f32", [9, 0.5], 3],
    ["log", "f32", [-1], NaN],
    ["log", "f32", [1], 0],
    ["tanh", "f32", [100], 1],
    ["atan2", "f32", [-0, -1], Math.fround(-Math.PI)],
    ["inverseSqrt", "f32", [4], 0.5],
    ["fade", "f32", [0.5], 0.5],
    ["mix", "f32", [2, 4, 0.25], 2.5],
    ["ldexp", "f32", [1.5, 4], 24],
    ["ldexp", "f32", [0, 2 ** 31 - 1], 0],
    ["ldexp", "f32", [1, I32_MIN], 0],
    ["frexpFraction", "f32", [-24], -0.75],
    ["frexpExponent", "f32", [-24], 5],
    ["frexpExponent", "f32", [0.5], 0],
    ["eq", "f32", [0, -0], 1],
    ["ne", "f32", [NaN, NaN], 1],
    ["le", "f32", [NaN, 1], 0],
    ["select", "f32", [3, 4, 1], 4],
    ["add", "i32", [2 ** 31 - 1, 1], I32_MIN],
    ["sub", "u32", [0, 1], U32_MAX],
    ["mul", "u32", [U32_MAX, U32_MAX], 1],
    ["div", "i32", [-7, 2], -3],
    ["div", "i32", [7, 0], 7],
    ["div", "i32", [I32_MIN, -1], I32_MIN],
    ["rem", "i32", [-7, 2], -1],
    ["rem", "u32", [7, 0], 0],
    ["rem", "i32", [I32_MIN, -1], 0],
    ["neg", "i32", [0], 0],
    ["abs", "i32", [I32_MIN], I32_MIN],
    ["shl", "u32", [1, 63], 2 ** 31],
    ["shr", "i32", [-8, 1], -4],
    ["shr", "u32", [U32_MAX, 31], 1],
    ["countOneBits", "i32", [-1], 32],
    ["countLeadingZeros", "u32", [0], 32],
    ["countTrailingZeros", "u32", [0], 32],
    ["countTrailingZeros", "i32", [I32_MIN], 31],
    ["firstLeadingBit", "i32", [-1], -1],
    ["firstLeadingBit", "i32", [-8], 2],
    ["firstLeadingBit", "u32", [0], U32_MAX],
    ["firstLeadingBit", "u32", [U32_MAX], 31],
    ["firstTrailingBit", "u32", [12], 2],
    ["reverseBits", "u32", [3], 0xc000_0000],
    ["not", "u32", [0], U32_MAX],
    ["not", "bool", [0], 1],
  ])("%s of %s %j is %d", (name, kind, [a = 0, b = 0, c = 0], expected) => {
    expect(primitive(name, kind).value(a, b, c)).toBe(expected);
  });

  test.each<[PrimitiveName, number[], number]>([
    ["add", [0.1, 0.2], 0.1 + 0.2],
    ["cos", [0], 1],
    ["cos", [Math.PI], -1],
    ["sin", [Math.PI / 2], 1],
    ["exp2", [3], 8],
    ["log2", [8], 3],
    ["log2", [2 ** -1074], -1074],
    ["pow", [3, 2], 9],
    ["pow", [10, 2], 100],
    ["lt", [1, 1 + 1e-15], 1],
    ["ldexp", [2 ** -1074, 2000], 2 ** 926],
  ])("unrounded %s of %j is %d", (name, [a = 0, b = 0], expected) => {
    expect(realValue(name)(a, b, 0)).toBe(expected);
  });

  test("a sine past the range of f32 is still a sine", () => {
    const [sine, cosine] = [realValue("sin")(1e300, 0, 0), realValue("cos")(1e300, 0, 0)];
    expect(Math.hypot(sine, cosine)).toBeCloseTo(1, 12);
  });

  test("the steepest tangent is inside the bound across a pole", () => {
    expect(Math.abs(primitive("tan", "f32").value(HARDEST_ANGLE, 0, 0))).toBeLessThan(1e9);
  });

  test("a primitive is always the same object, and a missing one throws", () => {
    expect(primitive("add", "f32")).toBe(primitive("add", "f32"));
    expect(conversion("f32", "i32")).toBe(conversion("f32", "i32"));
    expect(() => primitive("sin", "i32")).toThrow("no primitive sin for i32");
    expect(() => reinterpretation("f16", "f32")).toThrow("no reinterpretation");
  });
});

describe("conversions", () => {
  test.each<[ScalarKind, number, ScalarKind, number]>([
    ["f32", -3.75, "i32", -3],
    ["f32", -0.5, "i32", 0],
    ["f32", -1, "u32", 0],
    ["f32", 2 ** 40, "i32", 2147483520],
    ["f32", -Infinity, "i32", I32_MIN],
    ["f32", Infinity, "u32", 4294967040],
    ["f32", NaN, "u32", 0],
    ["f16", Infinity, "i32", 65504],
    ["f32", -0, "bool", 0],
    ["f32", NaN, "bool", 1],
    ["i32", -1, "u32", U32_MAX],
    ["u32", U32_MAX, "f32", 2 ** 32],
    ["i32", 70000, "f16", Infinity],
  ])("%s %d to %s is %d", (from, x, to, expected) => {
    expect(conversion(from, to).value(x, 0, 0)).toBe(expected);
  });

  test.each<[ScalarKind, number, ScalarKind, number]>([
    ["f32", 1, "u32", 0x3f80_0000],
    ["f32", -0, "i32", I32_MIN],
    ["f32", -NaN, "u32", 0x7fc0_0000],
    ["i32", -0x4080_0000, "f32", -1],
    ["f16", -2, "u32", 0xc000],
    ["f16", NaN, "u32", 0x7e00],
    ["u32", 0xffff_3c00, "f16", 1],
  ])("the bits of %s %d as %s are %d", (from, x, to, expected) => {
    expect(reinterpretation(from, to).value(x, 0, 0)).toBe(expected);
  });
});

describe("f16", () => {
  const finiteBits = Array.from({ length: 0x7c00 }, (_, bits) => bits);

  test("has the known landmarks", () => {
    const landmarks = [0x0001, 0x0400, 0x3c00, 0x7bff, 0x7c00, 0x7c01, 0x8000].map(halfFromBits);
    expect(landmarks).toEqual([2 ** -24, 2 ** -14, 1, 65504, Infinity, NaN, -0]);
  });

  test("every finite value keeps its bits", () => {
    const signed = finiteBits.flatMap((bits) => [bits, bits | 0x8000]);
    expect(signed.filter((bits) => halfToBits(halfFromBits(bits)) !== bits)).toEqual([]);
  });

  test("every midpoint rounds to even, and its neighbours to the nearer side", () => {
    const misrounded = finiteBits.filter((bits) => {
      const below = halfFromBits(bits);
      const above = halfFromBits(bits + 1);
      const middle = (below + Math.min(above, 65536)) / 2;
      return (
        roundToHalf(middle) !== (bits % 2 ? above : below) ||
        roundToHalf(middle * (1 - 1e-15)) !== below ||
        roundToHalf(middle * (1 + 1e-15)) !== above
      );
    });
    expect(misrounded).toEqual([]);
  });
});
