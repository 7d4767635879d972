import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { times } from "../../src/text/lists";
import expected from "../cases/expected.json";
import { MOMENT, useEngines, valuesOf } from "../support/engines";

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
  const { gpu } = await load(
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
  await expect(gpu.vertices(MOMENT, [{ vertex: 3000, instance: 0 }])).rejects.toThrow(
    /no vertex 3000/,
  );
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
