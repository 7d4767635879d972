import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatBits } from "../../src/digits/format";
import { placeLabel } from "../../src/digits/label";
import { paintLabel } from "../../src/digits/paint";
import { DIGITS_WGSL, KIND_CODES } from "../../src/digits/wgsl";
import { readLabel } from "../support/read-label";

const name = (text) => ({ text, role: "name" });
const plain = (text) => ({ text, role: "plain" });
const whole = (bits) => ({ bits, kind: "u32" });

/** Places and paints a label, and gives the placement with the rows that its pixels show. */
function show(label, options = {}) {
  const placement = { anchor: [0, 0], anchorSize: 1, target: [500, 300], scale: 3, ...options };
  const [width, height] = placement.target;
  const placed = placeLabel(label, placement);
  const rgba = new Uint8ClampedArray(width * height * 4);
  paintLabel(placed, (x, y, rgb) => {
    if (x < 0 || y < 0 || x >= width || y >= height) throw new Error(`${x},${y} is outside`);
    rgb.forEach((channel, index) => (rgba[(y * width + x) * 4 + index] = channel * 255));
  });
  return { ...placed, rows: readLabel(rgba, width, height) };
}

describe("the font", () => {
  test("tells every printable character apart", () => {
    const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
    expect(show([[plain(ascii)]], { scale: 1 }).rows).toEqual([ascii]);
  });

  test("has one ? for each other character", () => {
    expect(show([[name("θ\t😀x")]]).rows).toEqual(["???x"]);
  });
});

describe("the WGSL", () => {
  const code = DIGITS_WGSL.replace(/\/\/.*/g, "");

  test("can be appended to any shader", () => {
    const names = [...code.matchAll(/^(?:fn|const|struct|alias) (\w+)/gm)].map((match) => match[1]);
    expect(names.length).toBeGreaterThan(10);
    expect(names.filter((declared) => !declared.startsWith("lens_"))).toEqual([]);
    expect(code).not.toMatch(/@binding|^(var|override|enable|requires|diagnostic)\b/m);
  });

  test("numbers its kinds as the host does", () => {
    const kinds = [...code.matchAll(/const lens_kind_(\w+) = (\d+)u/g)];
    expect(Object.fromEntries(kinds.map(([, kind, value]) => [kind, +value]))).toEqual(KIND_CODES);
  });
});

describe("placeLabel", () => {
  const numbers = [123456789, 234567891, 345678912].map(whole);
  const vector = [[name("v"), plain(" = "), ...numbers.flatMap((n) => [plain(", "), n]).slice(1)]];

  test("draws nothing for an empty label, or in a target too small for any text", () => {
    for (const label of [[], [[]], [[plain("")]]]) expect(show(label).width).toBe(0);
    expect(show(vector, { target: [8, 8] }).words).toEqual([]);
  });

  test("sits below and right of the anchor, and flips at the far edges", () => {
    const near = show([[whole(7)]], { anchor: [20, 30], anchorSize: 16 });
    expect([near.x, near.y]).toEqual([42, 52]);
    const far = show([[whole(7)]], { anchor: [499, 299] });
    expect([far.x + far.width, far.y + far.height]).toEqual([493, 293]);
  });

  test("shrinks, and then wraps between numbers", () => {
    const oneRow = ["v = 123456789, 234567891, 345678912"];
    expect(show(vector)).toMatchObject({ scale: 3, rows: oneRow });
    expect(show(vector, { target: [300, 100] })).toMatchObject({ scale: 2, rows: oneRow });
    expect(show(vector, { target: [200, 100] })).toMatchObject({
      scale: 2,
      rows: ["v = 123456789,", "234567891, 345678912"],
    });
  });

  test("keeps a comma with its number", () => {
    const { rows } = show(vector, { target: [101, 100], scale: 1 });
    expect(rows).toEqual(["v = 123456789,", "234567891, 345678912"]);
  });

  test("breaks long text at its spaces", () => {
    const { rows } = show([[plain("not reached here")]], { target: [45, 100], scale: 1 });
    expect(rows).toEqual(["not", "reached", "here"]);
  });

  test("says how many rows were cut", () => {
    const label = Array.from({ length: 10 }, (_, index) => [whole(index)]);
    expect(show(label, { target: [100, 32] }).rows).toEqual(["0", "1", "2", "... 7 more"]);
  });

  test("leaves out a number that is wider than the target", () => {
    expect(show(vector, { target: [30, 100] }).rows).toEqual(["v =", "..."]);
  });

  test("covers an anchor that fills the target", () => {
    expect(show([[whole(7)]], { anchor: [-10, -10], anchorSize: 600 }).rows).toEqual(["7"]);
  });

  test.each([0, 2.7, NaN, Infinity])("makes a whole scale of %d", (scale) => {
    expect(show([[whole(7)]], { scale }).rows).toEqual(["7"]);
  });

  test("stays inside the target, off the anchor, and shows only whole numbers", () => {
    const word = fc.record({
      bits: fc.integer({ min: 0, max: 0xffffffff }),
      kind: fc.constantFrom("f32", "i32", "u32", "bool"),
    });
    const words = fc.array(fc.array(word, { minLength: 1, maxLength: 4 }), { minLength: 1 });
    const target = fc.tuple(fc.integer({ min: 90, max: 300 }), fc.integer({ min: 70, max: 200 }));
    const share = fc.double({ min: -0.2, max: 1.2, noNaN: true });
    const size = fc.integer({ min: 1, max: 8 });
    const check = (rows, [width, height], across, down, anchorSize, scale) => {
      const [x, y] = [across * width, down * height];
      const label = rows.map((row) => row.flatMap((number) => [number, plain(" ")]));
      const shown = show(label, { anchor: [x, y], anchorSize, target: [width, height], scale });

      const isClearAcross = shown.x >= x + anchorSize || shown.x + shown.width <= x;
      const isClearDown = shown.y >= y + anchorSize || shown.y + shown.height <= y;
      expect(isClearAcross || isClearDown).toBe(true);

      const all = rows.flat().map(({ bits, kind }) => formatBits(bits, kind));
      const isCut = shown.rows.at(-1).startsWith("...");
      const body = isCut ? shown.rows.slice(0, -1) : shown.rows;
      const read = body.join(" ").match(/\S+/g) ?? [];
      expect(read).toEqual(isCut ? all.slice(0, read.length) : all);
    };
    fc.assert(fc.property(words, target, share, share, size, size, check), { seed: 1 });
  });
});
