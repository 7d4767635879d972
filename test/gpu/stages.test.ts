import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { times } from "../../src/text/lists";
import expected from "../cases/expected.json";
import { MOMENT, useEngines, valuesOf } from "../support/engines";
import { filesOf } from "../support/files";

const { load } = useEngines();
const caseText = (file) => readFileSync(join(import.meta.dirname, "..", "cases", file), "utf8");

test.each(expected.stages)("$file with $args", async ({ file, args, prints, color }) => {
  const { gpu, instrumented } = await load(caseText(file));
  const numbers = args[1].split(",").map(Number);
  const report = await {
    "--vertex": async () => (await gpu.vertices(MOMENT, [{ vertex: numbers[0], instance: 0 }]))[0],
    "--pixel": () => gpu.probe(MOMENT, numbers),
    "--invocation": () => gpu.invocation(MOMENT, numbers),
  }[args[0]]();
  expect(instrumented.prints.map(({ line }) => line)).toEqual(prints.map(({ line }) => line));
  expect(valuesOf(report)).toEqual(prints.map(({ hits }) => hits.flat()));
  expect(report.color).toEqual(color);
});

test("each member is read from the offset that the cases give", async () => {
  const text = caseText("print/layout.wgsl");
  const struct = /struct Light.*/.exec(text)[0];
  const names = Object.keys(expected.offsets);
  const offsets = new Float32Array(times(28, (word) => word * 4));
  const firsts = ["direction.x", "gain", "tint.x", "offset.x", "basis[0].x"];
  const { shader } = await load(text);
  const { gpu: reader } = await load(
    `${struct}
     @group(0) @binding(0) var<storage> lights: array<Light>; // @set lights = "offsets.bin"
     @compute @workgroup_size(1) fn main() {
       let light = lights[0];
       // @print ${firsts.map((path) => `light.${path}`).join(", ")}, bitcast<f32>(light.count)
     }`,
    { files: { "offsets.bin": { id: "offsets", bytes: new Uint8Array(offsets.buffer) } } },
  );
  const read = valuesOf(await reader.invocation(MOMENT, [0, 0, 0])).flat();
  const ours = names.map((name) => shader.scene.inputs.find((input) => input.name === name).offset);
  expect([read, ours]).toEqual(times(2, () => Object.values(expected.offsets)));
});

test("thousands of vertices each have their own prints, however many, and their own results", async () => {
  const { gpu, cpu } = await load(
    `struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(flat) id: vec2u }
     @vertex fn vs(@builtin(vertex_index) v: u32, @builtin(instance_index) n: u32) -> Out {
       for (var i = 0u; i < v % 5; i++) {
         let seen = v * 10 + i; // @print
       }
       return Out(vec4f(0, 0, 0, 1), vec2u(v, n));
     }`,
    { settings: ["scene:vertices=3000", "scene:instances=2"] },
  );
  const ids = times(6000, (index) => ({ vertex: index >> 1, instance: index & 1 }));
  const reports = await gpu.vertices(MOMENT, ids);
  expect(reports).toEqual(
    ids.map(({ vertex, instance }) => ({
      vertex,
      instance,
      results: [0, 0, 0, 1, vertex, instance],
      prints: [{ values: times(vertex % 5, (i) => [vertex * 10 + i]), dropped: 0 }],
      cappedLoops: [],
    })),
  );
  expect(await gpu.vertices(MOMENT, [])).toEqual([]);
  const stray = [{ vertex: 3000, instance: 0 }];
  await expect(gpu.vertices(MOMENT, stray)).rejects.toThrow(/no vertex 3000/);
  expect(() => cpu.vertices(stray)).toThrow(/no vertex 3000/);
});

test("a vertex reports its stopped loop, and counts the hits that its log has no room for", async () => {
  const { gpu } = await load(
    `@vertex fn vs(@builtin(vertex_index) v: u32) -> @builtin(position) vec4f {
       for (var i = 0; v * on == 1; i++) { // @print i
       }
       return vec4f(0, 0, 0, 1);
     }
     @group(0) @binding(0) var<uniform> on: u32; // @set on = 0`,
    { loopLimit: 5000 },
  );
  const moment = { ...MOMENT, values: { on: { type: "u32", components: [1] } } };
  const [quiet, busy] = await gpu.vertices(
    moment,
    times(2, (vertex) => ({ vertex, instance: 0 })),
  );
  expect([quiet.cappedLoops, busy.cappedLoops]).toEqual([[], [0]]);
  expect([busy.prints[0].values.at(-1), busy.prints[0].dropped]).toEqual([[4095], 904]);
});

test("an endless loop in many vertices is reported and cut short, for as long as it is endless", async () => {
  const { gpu } = await load(
    `@group(0) @binding(0) var<uniform> last: u32; // @set last = 500
     struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(flat) n: u32 }
     @vertex fn vs(@location(0) position: vec2f) -> Out {
       var n = 0u;
       while n != last { n++; }
       return Out(vec4f(position, 0, 1), n);
     }`,
    { loopLimit: 600, settings: ["scene:instances=20"] },
  );
  const seen = async (moment) => {
    const [frame, report] = [await gpu.render(moment), await gpu.probe(moment, [4, 6])];
    expect([report.color[0], report.cappedLoops]).toEqual([frame.pixels[0], frame.cappedLoops]);
    return [frame.pixels[0], frame.cappedLoops];
  };
  const endless = { ...MOMENT, values: { last: { type: "u32", components: [1e9] } } };
  expect(await seen(endless)).toEqual([256, [0]]);
  expect(await seen(MOMENT)).toEqual([500, []]);
});

test("a print that needs a derivative is left to the fragment stage of a shared function", async () => {
  const { gpu, cpu, instrumented } = await load(
    `@group(0) @binding(0) var t: texture_2d<f32>; // @set t = zeros
     @group(0) @binding(1) var s: sampler;
     fn slope(x: f32) -> f32 { return dpdx(x); }
     fn triple(x: f32) -> f32 {
       // @print dpdx(3 * x), slope(x), textureSample(t, s, vec2(x)).r, x
       return 3 * x;
     }
     @vertex fn vs(@location(0) position: vec2f) -> @builtin(position) vec4f {
       return vec4f(triple(position.x), position.y, 0, 1);
     }
     @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) f32 { return triple(p.x); }`,
  );
  const ids = [{ vertex: 0, instance: 0 }];
  expect(instrumented.prints.map(({ stages }) => stages.length)).toEqual([1, 1, 1, 2]);
  for (const [report] of [await gpu.vertices(MOMENT, ids), cpu.vertices(ids)])
    expect(valuesOf(report)).toEqual([[], [], [], [-1]]);
  for (const report of [await gpu.probe(MOMENT, [4, 6]), cpu.probe([4, 6])])
    expect(valuesOf(report)).toEqual([[3], [1], [0], [4.5]]);
});

test("a borrowed stage takes neither the fragment stage's builtins nor its override's number", async () => {
  const other = `@id(1) override lift = 2.0;
    fn saturate(x: f32) -> f32 { return x + lift; }
    struct Out { @builtin(position) at: vec4f, @location(0) a: f32 }
    @vertex fn vs(@location(0) position: vec2f) -> Out { return Out(vec4f(position, 0, 1), saturate(5)); }`;
  const { gpu, cpu } = await load(
    `@id(1) override gain = 3.0;
     @fragment fn fs(@location(0) a: f32) -> @location(0) vec4f { return vec4f(a, saturate(a), gain, 1); }`,
    { settings: ['scene:vertex="v.wgsl"'], files: filesOf({ "v.wgsl": other }) },
  );
  for (const { color } of [await gpu.probe(MOMENT, [4, 6]), cpu.probe([4, 6])])
    expect(color).toEqual([7, 1, 3, 1]);
});
