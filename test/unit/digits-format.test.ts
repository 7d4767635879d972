import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBits, formatFloat, shortestPrecision } from "../../src/digits/format";

const bitsOf = (x) => new Uint32Array(Float32Array.of(x).buffer)[0];
const floatOf = (bits) => new Float32Array(Uint32Array.of(bits).buffer)[0];

test.each([
  [0, "0"],
  [-0, "-0"],
  [4, "4"],
  [0.1, "0.1"],
  [-1 / 3, "-0.33333334"],
  [0.00001, "0.00001"],
  [0.000001, "1e-6"],
  [1.5e-7, "1.5e-7"],
  [100000, "100000"],
  [16777216, "16777216"],
  [123456792, "123456792"],
  [999999936, "999999936"],
  [1e9, "1e9"],
  [1.5e12, "1.5e12"],
  [1e-45, "1e-45"],
  [3.4028235e38, "3.4028235e38"],
  [NaN, "NaN"],
  [Infinity, "Inf"],
  [-Infinity, "-Inf"],
])("the float %d prints as %s", (x, text) => {
  expect(formatFloat(x)).toBe(text);
});

test("a precision rounds ties away from zero and trims zeros", () => {
  expect(formatBits(bitsOf(2.5), "f32", 1)).toBe("3");
  expect(formatBits(bitsOf(-0.125), "f32", 2)).toBe("-0.13");
  expect(formatBits(bitsOf(0.5), "f32", 9)).toBe("0.5");
  expect(formatBits(bitsOf(0.1), "f32", 9)).toBe("0.100000001");
  expect(formatBits(bitsOf(999999936), "f32", 3)).toBe("1e9");
});

test("the kind decides what bits mean", () => {
  expect(formatBits(0xffffffff, "u32")).toBe("4294967295");
  expect(formatBits(0xffffffff, "i32")).toBe("-1");
  expect(formatBits(0xffffffff, "f32")).toBe("NaN");
  expect(formatBits(0xffffffff, "bool")).toBe("true");
  expect(formatBits(0, "bool")).toBe("false");
});

test("the default text reads back as the same float, and fewer digits would not", () => {
  const finiteBits = fc.float({ noNaN: true, noDefaultInfinity: true }).map(bitsOf);
  const readsBack = (bits, precision) => {
    const [x, read] = [floatOf(bits), Number(formatBits(bits, "f32", precision))];
    return Object.is(Number.isInteger(x) && Math.abs(x) < 1e9 ? read : Math.fround(read), x);
  };
  const property = fc.property(finiteBits, (bits) => {
    const precision = shortestPrecision(bits);
    return readsBack(bits, undefined) && (precision === 1 || !readsBack(bits, precision - 1));
  });
  fc.assert(property, { numRuns: 20_000, seed: 1 });
});
