import { expect, test } from "vitest";
import { finish } from "../../src/cpu/work";
import { MARKS } from "../../src/protocol/charts";
import { HazardCensus } from "../../src/shader/hazard-lines";
import { compiledBackend } from "../../src/wasm/backend";
import { chartOf } from "../../webview/worker/specks";
import { inFragment } from "../support/marked-text";
import { shaderOf } from "../support/observe";

function census(statements: string[], width: number, height: number) {
  const shader = shaderOf(inFragment(statements.join("\n")));
  const own = new HazardCensus(shader, { width, height, time: 0 }, compiledBackend);
  finish(own.findLines(finish(own.pixels())));
  return own.lines.map(({ span, kind, count }) => [
    shader.source.lines.lineAt(span.start),
    kind,
    count,
  ]);
}

// Few marked pixels are probed, and many are counted from pictures of marks.
test.each([8, 80])("lines are counted apart, even where they overlap, at height %i", (height) => {
  const statements = [
    "let a = sqrt(pos.x - 20.0) + log(pos.x - 10.0);",
    "let b = saturate(1.0 / distance(pos.xy, vec2(3.5, 5.5)));",
    "let c = acos(pos.x); // @allow domain",
    "let d = select(sqrt(-pos.x), 0.0, pos.x > 2.0);",
    "// @assert pos.y > 1.0",
  ];
  expect(census(statements, 30, height)).toEqual([
    [2, "domain", 20 * height],
    [3, "divide-by-zero", 1],
    [5, "domain", 2 * height],
    [6, "assert", 30],
  ]);
});

test("one line has all the marks, and a sound shader has no line", () => {
  expect(census(["let a = sqrt(pos.x - 20.0);"], 30, 40)).toEqual([[2, "domain", 800]]);
  expect(census(["let a = sqrt(pos.x);"], 30, 40)).toEqual([]);
});

test("a mark far from others is a speck, even one that follows a full row's end", () => {
  const [width, height] = [256, 128];
  const marks = new Uint8Array(width * height).fill(MARKS.clear);
  for (let y = 0; y < height; y++) marks.fill(MARKS.marked, y * width + 200, (y + 1) * width);
  marks[60 * width] = marks[90 * width + 198] = MARKS.marked;
  expect(chartOf(marks, width)).toMatchObject({ count: 56 * height + 2, specks: [[0, 60]] });
});
