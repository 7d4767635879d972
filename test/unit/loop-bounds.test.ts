import fc from "fast-check";
import { expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { instrument } from "../../src/instrument/instrument";
import { mostPasses } from "../../src/instrument/loop-bounds";
import { loopsOf } from "../../src/language/walk";
import { prepare } from "../../src/shader/prepare";
import { shaderOf } from "../support/backends";

const fragment = (body: string): string => `
  override count = 4;
  fn bump(n: ptr<function, i32>) -> bool { *n -= 1; return true; }
  fn inner() -> f32 { var sum = 0.0; for (var k = 0; k < 100; k++) { sum += 1; } return sum; }
  fn endless() -> f32 { var n = 0.0; while n >= 0 { n += 1; } return n; }
  @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
    ${body}
    return p;
  }`;

const boundOf = (body: string): number => mostPasses(loopsOf(shaderOf(fragment(body)).program)[2]);

test.each([
  ["for (var i = 0; i < 8; i++) {}", 8],
  ["for (var i: u32; 9 > i; i = i + 2) {}", 5],
  ["for (var i = 3; i >= -3; i--) { continue; }", 7],
  ["let n = 10.0; for (var x = 0.0; p.x > 0 && x < n; x += 1) {}", 10],
  ["for (var i = 5; i < 2; i++) { var i = 0; i--; }", 0],
])("%s makes at most %i passes", (body, most) => {
  expect(boundOf(body)).toBe(most);
});

test.each([
  "for (var i = 0; i < 8; i++) { i--; }",
  "for (var i = 0; i < 8; i++) { if p.x > 0 { (i) = 0; } }",
  "for (var i = 0; i < 8; i++) { let q = &(i); *q = 0; }",
  "for (var i = 0; bump(&i) && i < 8; i++) {}",
  "for (var i = 0; i < 8 || p.x > 0; i++) {}",
  "for (var i = 0; i < 8; i--) {}",
  "for (var i = 0; i < 8; i += 0) {}",
  "for (var i = 0; i < 8; i *= 2) {}",
  "for (var i = 0; i != 7; i += 2) {}",
  "for (var i = 0; i < count; i++) {}",
  "for (var i = 0; i < i + 1; i++) {}",
  "var j = 0; for (var i = 0; i < 8; j++) {}",
  "var j = 0; for (var i = 0; i < 8; i = j + 1) {}",
  "for (var i = 8u; i >= 0; i--) {}",
  "for (var i = 2147483640; i <= 2147483647; i++) {}",
  "for (var x = 16777210.0; x < 16777220.0; x += 1) {}",
  "for (var x = 1.0; x < 2.0; x += 1e-9) {}",
])("%s is not proved to end", (body) => {
  expect(boundOf(body)).toBe(Infinity);
});

test("a loop never makes more passes than its bound", () => {
  const near = (middle: number) => fc.integer({ min: middle - 9, max: middle + 9 });
  const headers = fc
    .constantFrom(
      ["i32", 0],
      ["i32", 2 ** 31 - 10],
      ["u32", 9],
      ["u32", 2 ** 32 - 10],
      ["f32", 0],
      ["f32", 2 ** 24],
    )
    .chain(([type, middle]: [string, number]) =>
      fc
        .tuple(
          near(middle),
          fc.constantFrom("<", "<=", ">", ">="),
          near(middle),
          fc.constantFrom("+", "-"),
          fc.nat(7),
        )
        .map(
          ([start, test, end, sign, step]) =>
            `var i: ${type} = ${start}; i ${test} ${end}; i ${sign}= ${step}`,
        ),
    );
  let proved = 0;
  fc.assert(
    fc.property(headers, (header) => {
      const shader = shaderOf(fragment(`for (${header}) {\nlet at = i; // @print\n}`), 40);
      const most = mostPasses(loopsOf(shader.program)[2]);
      if (most === Infinity) return;
      const renderer = new CpuRenderer(
        shader.program,
        shader.scene,
        { width: 1, height: 1, time: 0 },
        shader,
      );
      expect(renderer.probe([0, 0]).prints[0].values.length, header).toBeLessThanOrEqual(most);
      proved++;
    }),
    { seed: 3, numRuns: 200 },
  );
  expect(proved).toBeGreaterThan(40);
});

test.each([
  ["none", "for (var i = 0; i < 1000; i++) { _ = inner(); }", undefined],
  ["quick", "for (var i = 0; i < 20000; i++) { _ = inner(); }", undefined],
  ["quick", "_ = inner();", 99],
  ["quick", "let x = p.x; // @print endless()", undefined],
  ["exact", "_ = dpdx(p.x) + endless();", undefined],
])("the guards are %s for %s with a limit of %s", (guarding, body, loopLimit) => {
  const { main } = instrument(
    prepare({ file: "test.wgsl", text: fragment(body), loopLimit }).shader,
  );
  expect([main.guarding, main.text.includes("if lens_must_stop")]).toEqual([
    guarding,
    guarding !== "none",
  ]);
});
