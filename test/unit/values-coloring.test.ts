import fc from "fast-check";
import { expect, test } from "vitest";
import { readSavedPanel } from "../../src/extension/saved-state";
import type { ScalarKind } from "../../src/ops/primitive";
import { scalarType, vectorType } from "../../src/ops/types";
import { toWord } from "../../src/ops/words";
import { cellRows, cellSide, columnsIn } from "../../src/report/cells";
import { valueText } from "../../src/report/values";
import { NOTHING_DRAWN, type ValueFrame, valueAt } from "../../src/scene/value-frame";
import { categoriesOf, colorFrame } from "../../src/values/coloring";
import { LOOKS, ODDITIES, lookAt } from "../../src/values/looks";
import { CATEGORY_COLORS, RAMPS, channelsOf, colorWord } from "../../src/values/palettes";
import { schemeOf, viewedFrame } from "../../src/values/scheme";
import { squeeze, squeezeToLevel, unsqueeze, unsqueezeLevel } from "../../src/values/squeeze";
import { statisticsOf } from "../../src/values/statistics";
import { type ValueView, findPrint, nameOfPrint } from "../../src/values/view";

const SEEDED = { seed: 6, numRuns: 2000 };

function row(scalar: ScalarKind, values: (number | number[])[], counts?: number[]): ValueFrame {
  const words = Uint32Array.from(values.flat(), (value) => toWord(value, scalar));
  const [width, size] = [values.length, words.length / values.length];
  const hits = Int32Array.from(counts ?? values.map(() => 1));
  return { width, height: 1, scalar, size, hit: "last", words, counts: hits, cappedLoops: [] };
}

function shown(whole: ValueFrame, view: Omit<ValueView, "print"> = {}) {
  const frame = viewedFrame(whole, view);
  const scheme = schemeOf(frame, statisticsOf(frame), view);
  return { frame, ...scheme, colors: [...new Int32Array(colorFrame(frame, scheme).buffer)] };
}

test("squeeze puts positives under a half and negatives over it", () => {
  const values = [0, 0.5, Infinity, -0.5, -Infinity];
  expect(values.map((value) => squeeze(value, 2))).toEqual([0, 0.25, 0.5, 0.75, 1]);
  expect([0.25, 0.75].map((channel) => unsqueeze(channel, 2))).toEqual([0.5, -0.5]);
  expect([1e30, -1e-30].map((value) => squeezeToLevel(value, 1))).toEqual([127, 128]);
});

test("a value lies in the interval that its 8-bit level decodes to", () => {
  const factors = fc.constantFrom(1e-3, 0.3, 1, 40);
  const values = fc.oneof(
    fc.float({ noNaN: true }),
    fc.integer({ min: -9999, max: 9999 }).map((n) => n / 97),
  );
  const property = fc.property(values, factors, (value, factor) => {
    const level = squeezeToLevel(value, factor);
    const { low, high, value: middle } = unsqueezeLevel(level, factor);
    expect(value >= low - 1e-12 * Math.abs(low) && value <= high + 1e-12 * Math.abs(high)).toBe(
      true,
    );
    expect(squeezeToLevel(middle, factor)).toBe(level);
  });
  fc.assert(property, SEEDED);
});

test("the ramps of magnitude grow lighter all the way", () => {
  const luminance = (color: number) => {
    const [red, green, blue] = channelsOf(color).map((level) => (level / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const half = RAMPS.diverging.length >> 1;
  const sides = [RAMPS.diverging.slice(0, half + 1), RAMPS.diverging.slice(half).reverse()];
  for (const ramp of [RAMPS.perceptual, RAMPS.heat, ...sides]) {
    const steps = [...ramp].filter((_, index) => index % 4 === 0).map(luminance);
    expect(steps).toEqual(steps.toSorted((a, b) => a - b));
  }
});

test("the map and the range suit the value, unless they are chosen", () => {
  const { perceptual, diverging, heat } = RAMPS;
  expect(shown(row("f32", [2, 3, 4]))).toMatchObject({
    range: [2, 4],
    colors: [perceptual[0], perceptual[127], perceptual[254]],
  });
  expect(shown(row("f32", [-1, 0, 127]))).toMatchObject({
    range: [-127, 127],
    colors: [diverging[126], diverging[127], diverging[254]],
  });
  const locked = shown(row("f32", [-9, 5, 99]), { map: "perceptual", range: [0, 10] });
  expect(locked.colors).toEqual([perceptual[0], perceptual[127], perceptual[254]]);
  expect(shown(row("f32", [7, 7]), { map: "rgb" }).colors).toEqual([
    perceptual[127],
    perceptual[127],
  ]);
  const counted = shown(row("f32", [0, 0, 0], [0, 8, NOTHING_DRAWN]), { pass: "count" });
  expect(counted.colors).toEqual([heat[0], heat[254], 0]);
});

test("a vector is RGB, or one component, or its length", () => {
  const frame = row("f32", [[0.6, 0.8, 0]]);
  expect(shown(frame).colors).toEqual([colorWord(153, 204, 0)]);
  expect(shown(frame, { map: "squeeze" }).colors).toEqual([colorWord(48, 57, 0)]);
  expect(valueAt(shown(frame, { component: 1 }).frame, [0, 0])).toEqual([Math.fround(0.8)]);
  expect(valueAt(shown(frame, { component: "length" }).frame, [0, 0])).toEqual([1]);
});

test("integers that one float would stand for are different categories", () => {
  const values = [2 ** 32 - 1, 2 ** 32 - 2, 2 ** 24, 2 ** 24 + 1];
  expect(new Set(shown(row("u32", values)).colors).size).toBe(4);
  expect(new Set(shown(row("i32", [-2, -1, 0, 1])).colors).size).toBe(4);
  expect(new Set(CATEGORY_COLORS).size).toBe(CATEGORY_COLORS.length);
  expect(categoriesOf(row("i32", [5, -1, 5, 0], [1, 1, 1, 0]), 2)).toEqual([
    [-1, 1],
    [5, 2],
  ]);
  expect(categoriesOf(row("i32", [1, 2, 3]), 2)).toBeUndefined();
});

test("what is not a finite value has a look that no value has", () => {
  const frame = row("f32", [NaN, Infinity, -Infinity, 0, 1], [1, 1, 1, 0, 1]);
  for (const map of ["perceptual", "diverging", "heat", "squeeze"] as const)
    expect(shown(frame, { map }).colors.slice(0, 4)).toEqual(
      ODDITIES.map((name, x) => lookAt(name, x, 0)),
    );
  expect(shown(row("f32", [[0, Infinity, 0, NaN]])).colors).toEqual([lookAt("NaN", 0, 0)]);

  const reserved = Object.values(LOOKS).flatMap(({ colors }) => colors);
  const imitations = row(
    "f32",
    reserved.map((color) => channelsOf(color).map((level) => level / 255)),
  );
  const used = [...Object.values(RAMPS), CATEGORY_COLORS, shown(imitations).colors];
  expect(used.flatMap((colors) => [...colors]).filter((own) => reserved.includes(own))).toEqual([]);
});

test("a print is found again after lines and other prints come and go", () => {
  const at = (line: number, expression = "d") => ({
    file: "a",
    line,
    expression,
    type: scalarType("f32"),
  });
  const before = [at(3), at(4)];
  const name = nameOfPrint(before, before[1]);
  expect(findPrint([at(1, "e"), at(4), at(5)], name)?.line).toBe(5);
  expect(findPrint([at(3), at(4), at(9)], name)?.line).toBe(4);
  expect(findPrint([at(4, "e")], name)).toBeUndefined();
});

test("a saved value view and notation come back, unless they are unsound", () => {
  const read = (view: object) => readSavedPanel({ version: 1, uri: "a", view })?.view;
  const value = { print: { file: "a", line: 3, expression: "d" }, pass: "count", range: [0, 2] };
  const sound = { value, notation: { radix: 10, precision: 3 } };
  expect(read(sound)).toMatchObject(sound);
  const unsound = { value: { ...value, factor: 0 }, notation: { radix: 10, precision: 200 } };
  expect(read(unsound)).toEqual(read({}));
});

test("numbers are written in the chosen notation", () => {
  const hex = { radix: 16 } as const;
  expect(valueText(vectorType("f32", 3), [1, -0, NaN], hex)).toBe("(0x3F800000, 0x80000000, NaN)");
  expect(valueText(scalarType("f16"), [1], hex)).toBe("0x3C00");
  expect(valueText(scalarType("bool"), [1], hex)).toBe("true");
  expect(valueText(scalarType("i32"), [-2], { radix: 2 })).toBe(`0b${"1".repeat(31)}0`);
  expect(valueText(scalarType("f32"), [Math.PI], { radix: 10, precision: 3 })).toBe("3.14");
  expect(valueText(scalarType("u32"), [12345], { radix: 10, precision: 3 })).toBe("12345");
});

test("a cell's text fits, and is whole unless it says otherwise", () => {
  const digits = [undefined, 1, 3, 9].map((precision) => ({ radix: 10, precision }) as const);
  const notations = fc.constantFrom(...digits, { radix: 16 } as const);
  const property = fc.property(fc.float(), notations, (value, notation) => {
    const columns = columnsIn(cellSide("f32", 1, notation));
    const [text] = cellRows([value], "f32", columns, notation);
    expect(text.length).toBeLessThanOrEqual(columns);
    if (text.startsWith("~"))
      expect(Math.abs(Number(text.slice(1)) / value - 1)).toBeLessThan(0.34);
    else expect(text).toBe(valueText(scalarType("f32"), [value], notation));
  });
  fc.assert(property, SEEDED);
  expect(cellRows([0x01020304], "u32", 8, { radix: 2 }).join(" ")).toBe(
    "00000001 00000010 00000011 00000100",
  );
});
