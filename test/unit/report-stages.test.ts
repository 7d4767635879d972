import { describe, expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { outcomeText, outcomeTextAtLength, outcomesAt } from "../../src/report/at-pixel";
import { pageAround, readIndices } from "../../src/report/pages";
import { cellsOf, rangeOf, rowsPerPage, sheetPage, sheetsOf } from "../../src/report/sheets";
import { cornerWeights, cornersOf, placeOnPicture, whyUnseen } from "../../src/report/vertices";
import { bufferBytes } from "../../src/scene/buffers";
import type { DrawScene, Pixel } from "../../src/scene/scene";
import { stagedPrints } from "../../src/shader/staged";
import { shaderOf } from "../support/observe";

const MOMENT = { width: 8, height: 8, time: 0 };

describe("a vertex print at a pixel", () => {
  // On the screen the corners are at (0, 8), (8, 8) and (0, 0), so pixel 1, 4 is 3/8, 3/16 and 7/16
  // of them. Over their w of 1, 2 and 1 that is 12/29, 3/29 and 14/29.
  const shaderWith = (body: string) =>
    shaderOf(
      `
      struct Out {
        @builtin(position) clip: vec4f,
        @location(0) curved: f32,
        @location(1) @interpolate(linear) straight: f32,
        @location(2) @interpolate(flat) steady: f32,
        @location(3) @interpolate(linear) unread: f32,
      }
      fn twice(x: f32) -> f32 {
        return 2.0 * x; // SHARED
      }
      @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
        var out: Out;
        out.clip = array(vec4f(-1, -1, 0, 1), vec4f(2, -2, 0, 2), vec4f(-1, 1, 0, 1))[i];
        out.curved = 29.0 * f32(i);
        out.straight = 16.0 * f32(i);
        out.steady = twice(f32(i + 1));
        out.unread = 58.0 * f32(i);
        ${body.replace("SHARED", "")}
        return out;
      }
      @fragment fn fs(
        @location(1) @interpolate(linear) b: f32,
        @location(0) a: f32,
        @location(2) @interpolate(flat) c: f32,
      ) -> @location(0) vec4f {
        if b > 20.0 { return vec4f(twice(50.0)); }
        return vec4f(a, b, c, 1);
      }`.replace("SHARED", body === "SHARED" ? "@print" : ""),
    );

  function outcomeOf(body: string, pixel: Pixel = [1, 4]) {
    const shader = shaderWith(body);
    const { program, scene } = shader;
    const renderer = new CpuRenderer(program, scene, MOMENT, shader);
    const report = renderer.probe(pixel);
    const fragment = report.coverage?.fragments[0];
    const corners =
      fragment && renderer.vertices(cornersOf((scene as DrawScene).geometry!, fragment));
    const prints = stagedPrints(program, scene, shader.prints);
    return outcomesAt(scene, prints, MOMENT, { pixel, report, corners })[0];
  }

  test.each([
    ["// @print out.curved", "31 (interpolated)"],
    ["// @print out.straight", "17 (interpolated)"],
    ["// @print 16.0 * f32(i)", "17 (interpolated)"],
    ["// @print out.unread", "62 (blend of corners)"],
    ["// @print out.curved + 1.0", "32 (blend of corners)"],
    ["// @print out.steady", "2 | 4 | 6"],
    ["// @print i", "0 | 1 | 2"],
    ["// @print i > 0", "false | true | true"],
    ["for (var k = 0; k < 2; k++) {\n// @print f32(k) * out.curved\n}", "0, 31 (blend of corners)"],
    ["for (var k = 0u; k < i; k++) {\n// @print f32(k)\n}", "no hit | 0 | 0, 1"],
    ["if i > 7 {\n// @print f32(i)\n}", "no hit | no hit | no hit"],
    ["SHARED", "2 | 4 | 6"],
  ])("%s is %s", (body, text) => {
    expect(outcomeText(outcomeOf(body))).toBe(text);
  });

  test("a struct with a flat member is not blended", () => {
    expect(outcomeOf("// @print out").between?.interpolation.kind).toBe("none");
  });

  test("values that fit outputs of two kinds are taken for neither", () => {
    const body = "out.straight = out.curved;\n// @print 29.0 * f32(i)";
    expect(outcomeText(outcomeOf(body))).toBe("31 (blend of corners)");
    const named = "out.straight = out.curved;\n// @print out.straight";
    expect(outcomeText(outcomeOf(named))).toBe("30.8125 (interpolated)");
  });

  test("where both stages have hits the fragment's come first", () => {
    expect(outcomeTextAtLength(outcomeOf("SHARED", [0, 1]))).toBe(
      "100; vertex 0: 2; vertex 1: 4; vertex 2: 6",
    );
  });

  test("beside the triangle it says so", () => {
    expect(outcomeText(outcomeOf("// @print i", [7, 0]))).toBe("no triangle here");
  });
});

test("weights give the point that the pixel sees, even with a corner behind the eye", () => {
  const corners = [
    [-3, -2, 0, 2],
    [4, -1, 0, 3],
    [0, 5, 0, -1],
  ] as const;
  const weights = cornerWeights(corners, [5, 2], MOMENT)!;
  const [x, y, z, w] = [0, 1, 2, 3].map((axis) =>
    corners.reduce((sum, corner, index) => sum + corner[axis] * weights[index], 0),
  );
  expect(weights[0] + weights[1] + weights[2]).toBeCloseTo(1, 12);
  expect(placeOnPicture([x, y, z, w], MOMENT)).toEqual([expect.closeTo(5.5), expect.closeTo(2.5)]);
  expect(cornerWeights([corners[0], corners[0], corners[0]], [5, 2], MOMENT)).toBeUndefined();
});

test.each([
  [[2, -2, 1, 2], undefined, [8, 8]],
  [[3, 0, 0, 1], "outside", [16, 4]],
  [[0, 0, -1, 1], "clipped by depth", [4, 4]],
  [[0, 0, 0, -1], "behind the eye", undefined],
  [[NaN, 0, 0, 1], "not finite", undefined],
] as const)("a vertex at %j is %s", (clip, reason, place) => {
  expect([whyUnseen(clip), placeOnPicture(clip, MOMENT)]).toEqual([reason, place]);
});

test("a page is cut off at the table's end, and a row beyond it gives the last", () => {
  expect([0, 49, 50, 119, 9000, -50].map((row) => pageAround(row, 120))).toEqual([
    { start: 0, count: 50 },
    { start: 0, count: 50 },
    { start: 50, count: 50 },
    { start: 100, count: 20 },
    { start: 100, count: 20 },
    { start: 0, count: 50 },
  ]);
});

test("typed indices must be whole and in range", () => {
  const read = (text: string) => readIndices(text, [8, 4, 1]);
  expect(["7", " 1 ,3", "2 3 0"].map(read)).toEqual([
    [7, 0, 0],
    [1, 3, 0],
    [2, 3, 0],
  ]);
  expect(["8", "0,0,1", "-1", "1.5", "1,,2", "", "x", "0,0,0,0"].filter(read)).toEqual([]);
});

describe("a buffer as a table", () => {
  /** Each sheet's page round a row, from no more bytes than its range. */
  function read(declarations: string, row: number) {
    const { scene } = shaderOf(`${declarations}
      @group(0) @binding(0) var<storage, read_write> b: B;
      @compute @workgroup_size(1) fn main() { _ = &b; }`);
    return sheetsOf(scene).map((sheet) => {
      const page = sheetPage(sheet, row, MOMENT);
      const { offset, size } = rangeOf(sheet, page);
      const bytes = bufferBytes(scene, sheet.variable, MOMENT).slice(offset, offset + size);
      const columns = sheet.columns.map(({ name }) => name);
      const rows = rowsPerPage(sheet);
      return { name: sheet.name, columns, offset, size, rows, cells: cellsOf(sheet, page, bytes) };
    });
  }

  test("has a column for each member, past padding, and the members beside it apart", () => {
    const sheets = read(
      `struct Inner { id: atomic<u32>, pair: array<i32, 2> }
       struct Item { at: vec3f, inner: Inner }
       struct B { count: u32, scale: vec2f, fixed: array<f32, 100>, last: i32, items: array<Item> }
       // @set b.count = 7
       // @set b.scale = vec2f(1, 2)
       // @set b.last = -3
       // @set b.items = zeros
       // @set b.items.length = 52
       // @set b.items[51].at = vec3f(1, 2, 3)
       // @set b.items[51].inner.pair[1] = -9`,
      51,
    );
    expect(sheets).toMatchObject([
      { name: "b", columns: ["b.count", "b.scale"], size: 16, cells: [["7", "(1, 2)"]] },
      { name: "b.fixed", offset: 16 + 50 * 4, size: 200 },
      { name: "b.last", offset: 416, size: 4, cells: [["-3"]] },
      {
        name: "b.items",
        columns: ["at", "inner.id", "inner.pair"],
        offset: 432 + 50 * 32,
        cells: [
          ["(0, 0, 0)", "0", "[0, 0]"],
          ["(1, 2, 3)", "0", "[0, -9]"],
        ],
      },
    ]);
  });

  test("reads whole words round an f16", () => {
    const [, halves] = read(
      `enable f16;
       struct B { first: f16, halves: array<f16, 2> }
       // @set b.halves = [0.5, -2]`,
      0,
    );
    expect(halves).toMatchObject({ offset: 0, size: 8, cells: [["0.5"], ["-2"]] });
  });

  test("says how much of a very long element it shows", () => {
    const [{ rows, cells }] = read("alias B = array<array<u32, 5000>, 3>;", 2);
    expect([rows, cells.length]).toEqual([1, 1]);
    expect(cells[0][0]).toMatch(/\] \(the first 4096 of 5000\)$/);
  });
});
