import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadShader } from "../../src/api/main";
import { casesFolder } from "../support/command-line";

const read = (name) => readFileSync(join(casesFolder, name));
const fragment = (before, body) =>
  `${before}\n@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {\n${body}\n}`;

const TINTED = fragment(
  `struct U { resolution: vec2f, tint: vec2f }
  @group(0) @binding(0) var<uniform> u: U;
  override gain = 1.0;`,
  "return vec4f(u.tint * gain, p.xy / u.resolution); // @print u.tint",
);

test("a picture and a print use the values as they were at the call", async () => {
  const shader = loadShader(TINTED, { size: [2, 1] });
  shader.uniforms.tint = [1.5, -Infinity];
  shader.overrides.gain = 2;
  const [picture, printout] = [shader.render(), shader.print({ pixel: [1, 0] })];
  shader.uniforms.tint = [0, 0];
  expect(await picture).toMatchObject({
    width: 2,
    pixels: Float32Array.of(3, -Infinity, 0.25, 0.5, 3, -Infinity, 0.75, 0.5),
    guessed: [],
  });
  expect(await printout).toMatchObject({
    color: [3, -Infinity, 0.75, 0.5],
    prints: [{ line: 5, expression: "u.tint", type: "vec2f", hits: [[1.5, -Infinity]] }],
  });
});

test("an input is a guess until all of it is set", async () => {
  const shader = loadShader(TINTED, { size: [1, 1] });
  shader.uniforms.tint.x = 1;
  expect((await shader.render()).guessed).toEqual(["u.tint"]);
  shader.uniforms.tint.y = 1;
  expect((await shader.render()).guessed).toEqual([]);
});

test("fixing the camera's matrix where it is leaves the picture as it was", async () => {
  const shader = loadShader(
    `@group(0) @binding(0) var<uniform> mvp: mat4x4f;
    @vertex fn main(@location(0) position: vec4f) -> @builtin(position) vec4f { return mvp * position; }`,
    { size: [8, 8] },
  );
  const { pixels } = await shader.render();
  shader.uniforms.mvp = [...shader.uniforms.mvp];
  expect((await shader.render()).pixels).toEqual(pixels);
});

test("a stopped loop is among a result's diagnostics", async () => {
  const text = fragment("", "var n = 0.0;\nwhile p.x > 0 { n += 1; }\nreturn vec4f(n);");
  const { pixels, diagnostics } = await loadShader(text, { size: [1, 1], loopLimit: 9 }).render();
  expect([pixels[0], diagnostics]).toMatchObject([9, [{ severity: "warning", line: 4 }]]);
});

test("a vertex and an invocation can be printed", async () => {
  const hitsAt = async (name, subject) =>
    (await loadShader(read(name).toString()).print(subject)).prints[0].hits;
  expect(await hitsAt("print/vertex.wgsl", { vertex: 2 })).toEqual([3, -1]);
  expect(await hitsAt("print/compute.wgsl", { invocation: [1, 0, 0] })).toEqual([26, 84]);
});

test("a run gives what a dispatch leaves, and the dispatch covers the list that was given", async () => {
  const shader = loadShader(`
    // @set values.length = 2
    // @set values[0] = 99
    @group(0) @binding(0) var<storage, read_write> values: array<f32>;
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
      values[id.x] *= 2;
    }`);
  shader.storage.values = [1, 2, 3];
  shader.storage.values[2] = 4;
  const { storage } = await shader.run();
  expect([storage.values, shader.storage.values]).toEqual([
    [2, 4, 8],
    [1, 2, 4],
  ]);
  await expect(shader.render()).rejects.toThrow("has no picture");
});

test("a table of one element for each pixel stays so when one is set", async () => {
  const text = `
    @group(0) @binding(0) var<storage, read_write> cells: array<u32>;
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
      cells[id.y * 2 + id.x] += id.y;
    }`;
  const shader = loadShader(text, { size: [2, 2], settings: { cells: "zeros" } });
  shader.storage.cells[3] = 10;
  expect((await shader.run()).storage.cells).toEqual([0, 0, 1, 11]);
});

test("settings name files that the caller gives", async () => {
  const text = fragment(
    '// @set image = "a.png"\n@group(0) @binding(0) var image: texture_2d<f32>;',
    "return vec4f(vec2f(textureDimensions(image)), 0, 0);",
  );
  const png = read("tiles/quarters.png");
  const { color } = await loadShader(text, { files: { "a.png": png } }).print({ pixel: [0, 0] });
  expect(color).toEqual([png.readUInt32BE(16), png.readUInt32BE(20), 0, 0]);
  expect(loadShader(text).diagnostics).toMatchObject([
    { severity: "warning", message: expect.stringMatching(/`image`.*not among the `files`/) },
  ]);
});

test("a shader with an error loads, and every use of it gives that error", async () => {
  const shader = loadShader(fragment("", "return absent;"), { file: "a.wgsl" });
  const message = "a.wgsl:3:8: error: `absent`";
  expect(shader.diagnostics).toMatchObject([{ severity: "error", file: "a.wgsl", line: 3 }]);
  expect(() => (shader.uniforms.scale = 1)).toThrow(message);
  expect(() => shader.buffers()).toThrow(message);
  await expect(shader.render()).rejects.toThrow(message);
});

test.each([
  [() => loadShader(Buffer.from(TINTED)), /as a string/],
  [() => loadShader(TINTED, { width: 4 }), /no option `width`. Choose from file, entry, size/],
  [() => loadShader(TINTED, { size: [0, 4] }), /`size\[0]` takes a whole number from 1 to 8192/],
  [() => loadShader(TINTED, { settings: { tnit: 1 } }).render(), /no input `tnit`/],
  [() => loadShader(TINTED, { entry: "other" }).render(), /Choose from main/],
  [() => loadShader(TINTED).print([4, 6]), /takes { pixel/],
  [() => loadShader(TINTED).print({ pixel: [0.5, 0] }), /whole number/],
  [() => loadShader(TINTED).print({ pixel: [512, 0] }), /outside the 512x512/],
  [() => loadShader(TINTED).print({ vertex: 0 }), /no vertex stage/],
  [() => (loadShader(TINTED).overrides.gain = NaN), /finite/],
])("%s names its mistake", async (call, message) => {
  await expect((async () => call())()).rejects.toThrow(message);
});
