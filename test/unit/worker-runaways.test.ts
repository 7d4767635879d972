import { expect, test } from "vitest";
import { History } from "../../src/cpu/history";
import { DEFAULT_LOOP_LIMIT, RUNAWAY_LIMIT } from "../../src/scene/scene";
import { invocation, probe, readBuffer } from "../../webview/worker/questions";
import { render } from "../../webview/worker/render";
import { shaderOf } from "../support/backends";

const occasion = { moment: { width: 128, height: 64, time: 0 }, start: new History().startOf(0) };
const last = (steps) => [...steps].findLast((part) => part !== undefined);
const draw = (shader, isHurried = false) =>
  last(render(shader, { ...occasion, share: { index: 0, count: 1, isHurried } }));

const fragment = (where: string) =>
  shaderOf(`@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
    var n = 0.0;
    while ${where} { n += 1.0; }
    return vec4f(n, 0, 0, 1);
  }`);

test("a picture with an endless loop is hurried, and a hovered pixel is not", () => {
  const shader = fragment("p.x > 8.0");
  expect(draw(shader)).toBe("impatient");
  expect(draw(shader, true)).toMatchObject({ cappedLoops: [0], loopLimit: RUNAWAY_LIMIT });
  expect(last(probe(shader, { ...occasion, pixel: [9, 0] })).color[0]).toBe(DEFAULT_LOOP_LIMIT);
});

test("a loop that is stopped in few pixels keeps its limit", () => {
  const picture = draw(fragment("p.x + p.y < 4.0"));
  expect(picture).toMatchObject({ cappedLoops: [0], loopLimit: DEFAULT_LOOP_LIMIT });
});

test("questions that must run a whole dispatch are hurried like its picture", () => {
  const shader = shaderOf(`// @set cells = zeros
    // @set cells.length = 4096
    @group(0) @binding(0) var<storage, read_write> cells: array<u32>;
    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
      while id.y == 0 { cells[id.x]++; }
    }`);
  expect(draw(shader)).toBe("impatient");
  const range = { variable: "cells", offset: 4095 * 4, size: 4 };
  const bytes = last(readBuffer(shader, { ...occasion, range }));
  expect([...new Uint32Array(bytes.buffer)]).toEqual([RUNAWAY_LIMIT]);
  expect(last(invocation(shader, { ...occasion, id: [4095, 0, 0] })).cappedLoops).toEqual([0]);
});

test("an endless vertex loop in a large draw is hurried from the start", () => {
  const shader = shaderOf(`// @set scene:vertices = 3000
    @vertex fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
      var n = 0.0;
      while index < 9999 { n += 1.0; }
      return vec4f(f32(index % 2), f32(index % 3), 0, n);
    }`);
  expect(draw(shader)).toMatchObject({ cappedLoops: [0], loopLimit: RUNAWAY_LIMIT });
  expect(last(probe(shader, { ...occasion, pixel: [0, 0] })).cappedLoops).toEqual([0]);
});
