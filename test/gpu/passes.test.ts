import { expect, test } from "vitest";
import { Check } from "../../src/check/check";
import { CpuRenderer } from "../../src/cpu/renderer";
import { finish } from "../../src/cpu/work";
import { stagedPrints } from "../../src/shader/staged";
import { prepare } from "../../src/shader/prepare";
import { compiledBackend } from "../../src/wasm/backend";
import { MOMENT, useEngines, valuesOf, wordsOf } from "../support/engines";

const { load } = useEngines();

// Turn 0 seeds, turns 1 to 3 grow, turn 4 paints and turn 5 paints over the left edge.
const GROWTH = `
  // @set scene:passes = all
  // @set scene:keep = true
  // @set scene:dispatch = width, height
  // @set pass:seed.once = true
  // @set pass:seed.workgroups = 1
  // @set pass:grow.repeats = 3
  // @set before.copy = after
  // @set turn = follow(repeat)
  // @set counts = zeros
  @group(0) @binding(0) var picture: texture_storage_2d<rgba32float, write>;
  @group(0) @binding(1) var after: texture_storage_2d<rgba16float, write>;
  @group(0) @binding(2) var before: texture_2d<f32>;
  @group(0) @binding(3) var<storage, read_write> counts: array<u32, 2>;
  @group(0) @binding(4) var<uniform> turn: u32;
  @compute @workgroup_size(1) fn seed() {
    counts[0] += 100u; // @print
  }
  @compute @workgroup_size(4, 4) fn grow(@builtin(global_invocation_id) id: vec3u) {
    let grown = textureLoad(before, id.xy, 0).x + f32(turn + 1u); // @print
    textureStore(after, id.xy, vec4f(grown));
    if all(id.xy == vec2u()) { counts[1] += 1u; }
  }
  @compute @workgroup_size(2, 2) fn paint(@builtin(global_invocation_id) id: vec3u) {
    let total = textureLoad(before, id.xy, 0).x + f32(counts[0]); // @print
    textureStore(picture, id.xy, vec4f(total, sqrt(f32(id.x) - 2.0) * 0.0, 0.0, 1.0));
  }
  @compute @workgroup_size(4) fn edge(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u { textureStore(picture, id.xy, vec4f(-1.0)); }
  }`;

test("passes run in order and keep their state, whatever is asked between frames", async () => {
  const { gpu, shader } = await load(GROWTH);
  for (const step of [0, 1, 2]) {
    const moment = { ...MOMENT, step };
    const cpu = new CpuRenderer(shader.program, shader.scene, moment, shader, {
      backend: compiledBackend,
    });
    const total = 106 + 6 * step;
    for (const { pixels } of [await gpu.render(moment), cpu.render()])
      expect([pixels[0], pixels[3 * 4]]).toEqual([-1, total]);

    for (const report of [await gpu.probe(moment, [3, 5]), cpu.probe([3, 5])]) {
      expect(report.writer).toEqual({ invocation: [3, 5, 0, 4], hasRivals: false });
      expect([report.color, valuesOf(report)]).toEqual([
        [total, 0, 0, 1],
        [[], [], [total]],
      ]);
    }
    for (const report of [await gpu.probe(moment, [0, 5]), cpu.probe([0, 5])])
      expect(report.writer).toEqual({ invocation: [0, 5, 0, 5], hasRivals: false });

    const printed = [
      step === 0 ? [100] : [],
      ...[1, 3, 6].map((sum) => [6 * step + sum]),
      [total],
      [],
      [],
    ];
    for (const turn of [3, 0, 4, 1, 2, 5, 6]) {
      const id = [0, 0, 0, turn];
      for (const report of [await gpu.invocation(moment, id), cpu.invocation(id)])
        expect(valuesOf(report).flat()).toEqual(printed[turn]);
    }
    const bytes = cpu.readBuffer({ variable: "counts", offset: 0, size: 8 });
    for (const words of [
      await wordsOf(gpu, "counts", 2, moment),
      [...new Uint32Array(bytes.buffer)],
    ])
      expect(words).toEqual([100, 3 * (step + 1)]);
  }
  gpu.destroy();
});

test("an id with no turn is in the last dispatch of the chosen entry point", async () => {
  const { gpu, cpu, shader } = await load(GROWTH, { entry: "grow" });
  for (const report of [await gpu.invocation(MOMENT, [1, 1, 0]), cpu.invocation([1, 1, 0])])
    expect(valuesOf(report).flat()).toEqual([6]);
  const staged = stagedPrints(shader.program, shader.scene, shader.prints);
  expect(staged.map(({ passes }) => passes)).toEqual([["seed"], ["grow"], ["paint"]]);
  gpu.destroy();
});

test("a texel has the hazard mark of the last dispatch that stored it", async () => {
  const { gpu, cpu } = await load(GROWTH);
  const marks = finish(cpu.hazardMarks(() => false));
  expect([...marks.subarray(0, 3)].map(Boolean)).toEqual([false, true, false]);
  gpu.destroy();
});

function verdictsOf(text: string) {
  const check = new Check([prepare({ file: "test.wgsl", text }).shader], MOMENT);
  for (const steps = check.steps(60_000); !steps.next().done;);
  return check.verdicts.filter(({ kind }) => kind === "assert");
}

test("a pass is checked on what the dispatches before it left", () => {
  const text = GROWTH.replace("1u); // @print", "1u); // @assert grown < 5.0").replace(
    "[0]); // @print",
    "[0]); // @assert total == 106.0",
  );
  const [grown, total] = verdictsOf(text);
  expect(grown.witness).toMatchObject({ entry: "grow", at: { invocation: [0, 0, 0, 3] } });
  expect(total.reason).toMatch(/Only the first frame/);
  expect(verdictsOf(text.replace("keep = true", "keep = false"))[1].verdict).toBe("proved");
});

test("nothing is decided after an earlier pass has had a loop stopped", () => {
  const [verdict] = verdictsOf(`
    // @set scene:passes = all
    @group(0) @binding(0) var<storage, read_write> count: u32;
    @compute @workgroup_size(1) fn first() { while count < 1000000u { count++; } }
    @compute @workgroup_size(1) fn second() {
      // @assert count == 1000000u
    }`);
  expect(verdict).toMatchObject({
    verdict: "unknown",
    reason: expect.stringMatching(/earlier dispatch/),
  });
});

test.each([
  [false, 0],
  [true, 4.75],
])(
  "compute.toys' filters agree on both engines, with 32-bit passes %s",
  async (isFloat32, atEdge) => {
    const text = `
    @compute @workgroup_size(4, 4) fn ramp(@builtin(global_invocation_id) id: uint3) {
      passStore(1, int2(id.xy), float4(float(id.x)));
    }
    @compute @workgroup_size(4, 4) fn main_image(@builtin(global_invocation_id) id: uint3) {
      // @print passSampleLevelBilinearRepeat(1, float2(1.25, 0.5), 0).x
      // @print passSampleLevelBilinearRepeat(1, float2(0.0125, 0.5), 0).x
      let finer = textureSampleLevel(channel0, bilinear, float2(0.3), 5.0);
      // @print all(finer == textureSampleLevel(channel0, bilinear, float2(0.3), 5.4))
      // @print all(finer == textureSampleLevel(channel0, trilinear, float2(0.3), 5.4))
      textureStore(screen, id.xy, finer);
    }`;
    const texts = { "/toy.wgsl.json": JSON.stringify({ float32Enabled: isFloat32 }) };
    const { gpu, cpu } = await load(text, { file: "/toy.wgsl", disk: { texts, folders: {} } });
    for (const report of [await gpu.probe(MOMENT, [1, 1]), cpu.probe([1, 1])])
      expect(valuesOf(report).flat()).toEqual(
        [4.5, atEdge, 1, 0].map((value) => expect.closeTo(value, 2)),
      );
    gpu.destroy();
  },
);
