import { afterAll, beforeAll, expect, test } from "vitest";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { decodeColour, parseColour } from "../../src/export/decode";
import { exportDigits } from "../../src/export/digits";
import { exportSqueezed } from "../../src/export/squeezed";
import { roundToHalf } from "../../src/ops/scalar/half";
import { prepare } from "../../src/shader/prepare";
import { squeeze } from "../../src/values/squeeze";
import {
  type Host,
  WIDTH,
  changedOutside,
  drawAsHost,
  readExportedLabel,
} from "../support/host-program";

let device: GPUDevice;
beforeAll(async () => {
  device = await (await requestDawnAdapter()).requestDevice();
});
afterAll(() => device.destroy());

const FULL_SCREEN = `
@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i >> 1u) * 4.0 - 1.0, f32(i & 1u) * 4.0 - 1.0, 0.5, 1.0);
}`;

/** One triangle that covers the picture, and leans far away from the eye. */
const LEANING = `
struct Between { @builtin(position) position: vec4f, @location(0) uv: vec2f, @location(1) @interpolate(linear) ramp: f32, @location(2) @interpolate(flat) id: i32 }
@vertex fn vs(@builtin(vertex_index) i: u32) -> Between {
  let corner = vec2f(f32(i >> 1u), f32(i & 1u));
  let w = 1.0 + 2.0 * corner.x + 5.0 * corner.y;
  return Between(vec4f(corner * 4.0 - 1.0, 0.25 + 0.3 * corner.x, 1.0) * w, corner * 3.0 - 0.2, corner.x * 70.0, -7);
}`;

const shaderOf = (text: string) => prepare({ file: "a.wgsl", text, entry: "fs" }).shader;
const pixelOf = (pixels: Float32Array, [x, y]) => [
  ...pixels.subarray((y * WIDTH + x) * 4).slice(0, 4),
];

/** Runs both texts in one host, and checks that only the label differs. */
async function run(text: string, pixel, host: Host = {}) {
  const exported = exportDigits(shaderOf(text), pixel);
  const [before, after] = [
    await drawAsHost(device, text, host),
    await drawAsHost(device, exported.text, host),
  ];
  for (const [index, target] of before.targets.entries())
    expect(changedOutside(target, after.targets[index], exported.label)).toBe(0);
  expect(pixelOf(after.targets[0], pixel)).toEqual(pixelOf(before.targets[0], pixel));
  return { exported, before, after, rows: readExportedLabel(after.targets[0], exported.label) };
}

test("the digits are the chosen pixel's, in a layout made for the original", async () => {
  const text = `${FULL_SCREEN}
    @group(0) @binding(0) var<uniform> gain: f32;
    var<private> total = 10.0;
    fn add(x: f32) { total += x; }
    @fragment fn fs(@builtin(position) pos: vec4f) -> @location(0) vec4f {
      let p = pos.xy * gain; // @print p, dpdx(p.x * p.x), i32(-pos.y), p.x > p.y, p.x * 0.1
      add(pos.x); // @print total
      for (var i = 0u; i < u32(pos.y) % 4u; i++) { add(1.0); } // @print i
      if pos.x < 0.0 {
        add(2.0); // @print pos.x
      }
      return vec4f(fract(p / 99.0), total, 1.0);
    }`;
  const host = { buffers: [{ type: "uniform" as const, words: Float32Array.of(2) }] };
  const { rows, exported } = await run(text, [431, 302], host);
  expect(rows.slice(0, 7)).toEqual([
    "p.x = 863",
    "p.y = 605",
    `dpdx(p.x * p.x) = ${863 ** 2 - 861 ** 2}`,
    "i32(-pos.y) = -302",
    "p.x > p.y = true",
    `p.x * 0.1 = ${Math.fround(863 * Math.fround(0.1)).toPrecision(9)}`,
    "total = 441.5",
  ]);
  expect(rows.slice(7, 11)).toEqual(["i hits = 2", "i #1 = 0", "i #2 = 1", "i #3 = -"]);
  expect(rows.slice(-2)).toEqual(["i last = 1", "pos.x = not reached"]);

  // The pixel is a constant that the user can edit.
  const edited = exported.text.replace("(431u, 302u)", "(2u, 5u)");
  const { targets } = await drawAsHost(device, edited, host);
  const { label } = exportDigits(shaderOf(text), [2, 5]);
  expect(readExportedLabel(targets[0], label).slice(0, 2)).toEqual(["p.x = 5", "p.y = 11"]);
});

test("of interpolated inputs, every digit that is shown as holding is right", async () => {
  const text = `${LEANING}
    @fragment fn fs(in: Between) -> @location(0) vec4f {
      let out = vec4f(in.uv.x, sin(in.uv.y * 9.0), in.ramp, in.position.z); // @print
      let hash = fract(sin(dot(in.uv, vec2f(12.9898, 78.233))) * 43758.5453); // @print hash, in.id, in.position.x
      return out;
    }`;
  const { text: code } = exportDigits(shaderOf(text), [0, 0]);
  const [truth] = (await drawAsHost(device, text)).targets;
  for (const pixel of [
    [0, 0],
    [799, 599],
  ] as const) {
    const moved = code.replace("(0u, 0u);", `(${pixel[0]}u, ${pixel[1]}u);`);
    const [drawn] = (await drawAsHost(device, moved)).targets;
    const { label } = exportDigits(shaderOf(text), pixel);
    expect(changedOutside(truth, drawn, label)).toBe(0);
    const rows = readExportedLabel(drawn, label);
    expect(rows.slice(4)).toEqual(["hash ~ ?", "in.id ~ -7", `in.position.x = ${pixel[0] + 0.5}`]);
    for (const [index, value] of pixelOf(truth, pixel).entries()) {
      const [, shown] = rows[index].split(" ~ ");
      const held = shown.replace(/_.*/, "");
      const roundings = [0, 1, 2, 3, 4, 5, 6, 7].map((decimals) => value.toFixed(decimals));
      expect(held, rows[index]).toMatch(/^-?\d+\.?\d*$/);
      expect(
        roundings.some((own) => (held === shown ? own === held : own.startsWith(held))),
        `${rows[index]} for ${value}`,
      ).toBe(true);
    }
  }
});

test("what the runs may all have missed is not shown as holding", async () => {
  const text = `${LEANING}
    @fragment fn fs(in: Between) -> @location(0) vec4f {
      let is_on_line = in.ramp == 17.0; // @print
      let is_star = fract(sin(in.uv.x * 78.233) * 43758.5453) > 1.0; // @print
      let smoothly = fract(in.ramp); // @print in.id == -7, smoothly, bitcast<u32>(in.ramp) >> 28
      return vec4f(smoothly);
    }`;
  const { rows } = await run(text, [510, 300]);
  expect(rows.slice(0, 3)).toEqual(["is_on_line ~ _____", "is_star ~ _____", "in.id == -7 ~ true"]);
  expect(rows[3]).toMatch(/^smoothly ~ 0\.3/);
  expect(rows[4]).toMatch(/ ~ _$/);
});

test("an estimate that lies on another triangle has another colour behind it", async () => {
  const text = (seam: number) => `
    struct Between { @builtin(position) position: vec4f, @location(0) uv: vec2f }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Between {
      let corner = vec2f(f32((0x32u >> i) & 1u), f32((0x2cu >> i) & 1u));
      return Between(vec4f(corner * 2.0 - 1.0, 0.0, 1.0), corner + f32(i / 3u) * ${seam});
    }
    @fragment fn fs(@location(0) uv: vec2f) -> @location(0) vec4f {
      return vec4f(uv, 0.0, 1.0); // @print uv
    }`;
  // The diagonal runs between the pixel and the far end of its bar.
  const contrast = async (seam: number) => {
    const { after, exported } = await run(text(seam), [420, 300], { vertices: 6 });
    const [near, far] = [422, exported.label.x].map((x) => pixelOf(after.targets[0], [x, 300]));
    return Math.max(...near.map((channel, index) => Math.abs(channel - far[index])));
  };
  expect(await contrast(0)).toBeLessThan(0.03);
  expect(await contrast(0.002)).toBeGreaterThan(0.1);
});

test("discard, several targets, depth and the user's names all survive", async () => {
  const text = `diagnostic(error, derivative_uniformity);
    ${FULL_SCREEN}
    override lens_pixel: f32;
    struct Out { @builtin(frag_depth) depth: f32, @location(1) extra: vec4f, @location(0) colour: vec4f }
    fn select(x: f32) -> f32 { return x + 1.0; }
    const bitcast = 3.0;
    fn cut(x: f32) { if u32(x) % 5u == 0u {discard;} }
    @fragment fn fs(@builtin(position) abs: vec4f,) -> Out {
      let lens_out = select(abs.x) * bitcast + lens_pixel; // lens_out is mine @print
      cut(abs.x);
      let late = 1; // @print
      return Out(f32(abs.y < 299.0), abs, vec4f(lens_out));
    }`;
  const host = { targets: 2, depth: true, constants: { lens_pixel: 0.25 } };
  const { rows, exported } = await run(text, [400, 300], host);
  expect(rows).toEqual(["lens_out = 1204.75", "late = not reached", "discarded = true"]);
  expect(exported.text).toContain("// lens_out is mine");
});

test("writes to memory happen once, and what depends on them is not given", async () => {
  const text = `${FULL_SCREEN}
    @group(0) @binding(0) var<storage, read_write> counts: array<atomic<u32>, 2>;
    @group(0) @binding(1) var<storage, read_write> marks: array<f32>;
    @fragment fn fs(@builtin(position) pos: vec4f) -> @location(0) vec4f {
      let x = pos.x;marks[u32(pos.y) * 800u + u32(x)] += x;let y = pos.y; // @print x#1
      if u32(y) % 2u == 1u { discard; }
      atomicAdd(&counts[0], 1u);
      let ticket = atomicAdd(&counts[1], (2) /* each */); // @print
      return vec4f(x);
    }`;
  const buffers = [2, 800 * 600].map((length) => ({
    type: "storage" as const,
    words: new Uint32Array(length),
  }));
  const { rows, before, after, exported } = await run(text, [400, 300], { buffers });
  expect(rows).toEqual(["x = 400.5", "ticket = ?", "discarded = false"]);
  expect([...after.buffers[0]]).toEqual([240000, 480000]);
  expect(after.buffers[1].every((word, index) => word === before.buffers[1][index])).toBe(true);
  expect(exported.diagnostics[0].message).toMatch(/`ticket` is drawn as \?/);
});

test("a squeezed value is each pixel's own, and decodes to it", async () => {
  const shader = shaderOf(`${FULL_SCREEN}
    @fragment fn fs(@builtin(position) pos: vec4f) -> @location(0) vec4f {
      for (var i = 0; i < i32(pos.y); i += 300) {
        let v = select((pos.x - 400.5) * f32(i + 1), -0.001, pos.x < 1.0); // @print
      }
      return vec4f(0.0);
    }`);
  const [pixels] = (await drawAsHost(device, exportSqueezed(shader, shader.prints[0], 0.1).text))
    .targets;
  expect(pixelOf(pixels, [5, 0])).toEqual([1, 0, 1, 1]);
  for (const [x, y, value] of [
    [400, 9, 0],
    [410, 9, 10],
    [370, 9, -30],
    [0, 1, -0.001],
    [399, 599, -301],
    [799, 599, 399 * 301],
  ]) {
    const [red] = pixelOf(pixels, [x, y]);
    expect(red).toBeCloseTo(squeeze(value, 0.1), 3);
    const level = Math.round(red * 255);
    const fractions = [red, roundToHalf(red), level / 255].map((own) => own.toFixed(7));
    for (const colour of [...fractions, String(level)]) {
      const [{ low, high }] = decodeColour(parseColour(colour), 0.1, false).channels;
      expect(low <= value && value <= high, `${value} in ${low}..${high}`).toBe(true);
    }
  }
});
