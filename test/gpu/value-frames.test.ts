import { expect, test } from "vitest";
import { valueAt } from "../../src/scene/value-frame";
import { prepare } from "../../src/shader/prepare";
import { scratchFiles } from "../support/command-line";
import { MOMENT, fragment, useEngines, wordsOf } from "../support/engines";
import { everyPrint } from "../support/every-print";
import { randomShader } from "../support/random-shader";
import { MARCHING, expectStatisticsOfNpy } from "../support/value-command";
import { VALUE_CASES, expectFramesAsProbed } from "../support/value-frames";

const { load } = useEngines();
const path = scratchFiles();
const SMALL = { width: 11, height: 7, time: 0 };

const engineOf = (gpu, moment) => ({
  probe: (pixel) => gpu.probe(moment, pixel),
  valueFrame: (request) => gpu.valueFrame(moment, request),
});

test.each(Object.entries(VALUE_CASES))("frames are as probed with %s", async (_, own) => {
  const { shader, gpu } = await load(own.text, own.request);
  const seen = await expectFramesAsProbed(shader, SMALL, engineOf(gpu, SMALL));
  for (const kind of ["values", ...own.has]) expect(seen[kind], kind).toBeGreaterThan(0);
});

test("frames are as probed for every variable of a random shader", async () => {
  const text = randomShader(40);
  const { program, source } = prepare({ file: "random.wgsl", text });
  const { shader, gpu } = await load(text, {
    loopLimit: 20,
    extraPrints: everyPrint(program, source),
  });
  const moment = { width: 5, height: 3, time: 0 };
  const seen = await expectFramesAsProbed(shader, moment, engineOf(gpu, moment), ["last"]);
  expect(seen.values).toBeGreaterThan(50);
});

test("a hit beyond the room of a probe can be chosen, whatever the shader's own names", async () => {
  const { gpu } = await load(
    fragment(
      "for (var k = 0; k < 5000; k++) {\nlet n = k + i32(p.x); // @print\n}\nreturn p;",
      "fn select() {} fn atomicStore() {} fn lens_gather() {}",
    ),
  );
  const at = async (hit) => valueAt(await gpu.valueFrame(SMALL, { print: 0, hit }), [3, 1]);
  expect([await at(4500), await at("last"), await at(5000)]).toEqual([
    [4503],
    [5002],
    "not reached",
  ]);
});

test("an endless loop is cut short at every pixel alike, and the frame says so", async () => {
  const { gpu } = await load(
    fragment("var n = 0;\nwhile p.x > 0 {\nn++; // @print n\n}\nreturn p;"),
  );
  const frame = await gpu.valueFrame(MOMENT, { print: 0, hit: "last" });
  expect(frame).toMatchObject({ cappedLoops: [0], loopLimit: 256 });
  expect([...new Set([...frame.counts, ...frame.words])]).toEqual([256]);
});

test("a frame says how few passes an endless loop round a barrier was given", async () => {
  const { gpu } = await load(
    `@group(0) @binding(0) var picture: texture_storage_2d<r32float, write>;
    @compute @workgroup_size(4, 4) fn main(@builtin(global_invocation_id) id: vec3u) {
      var n = 0;
      while n >= 0 { workgroupBarrier(); n++; }
      textureStore(picture, id.xy, vec4f(f32(n))); // @print n
    }`,
    { loopLimit: 600 },
  );
  const frame = await gpu.valueFrame(SMALL, { print: 0, hit: "last" });
  expect(frame).toMatchObject({ loopLimit: 16, allowances: { 0: { passes: 16, together: 8192 } } });
  expect([...new Set(frame.words)]).toEqual([16]);
});

test("a value frame sees what its step starts with, and leaves what is kept alone", async () => {
  const { gpu } = await load(`// @set scene:keep = true
    // @set total = zeros
    @group(0) @binding(0) var<storage, read_write> total: array<u32, 1>;
    @group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;
    // @set scene:dispatch = 1, 1, 1
    @compute @workgroup_size(1) fn main() {
      total[0] += 5;
      let now = total[0]; // @print
      textureStore(picture, vec2u(), vec4f());
    }`);
  for (let step = 0; step < 3; step++) {
    const moment = { ...SMALL, step };
    await gpu.drawFrame(moment);
    for (const hit of ["first", "last"] as const)
      expect(valueAt(await gpu.valueFrame(moment, { print: 0, hit }), [0, 0])).toEqual([
        5 * step + 5,
      ]);
    expect(await wordsOf(gpu, "total", 1, moment)).toEqual([5 * step + 5]);
  }
});

test("the command line's statistics are those of its .npy", async () => {
  const args = [path("marching.wgsl", MARCHING), "--value", "5:v", "--engine", "gpu"];
  const { statistics } = await expectStatisticsOfNpy(path, 3, ...args);
  expect(statistics.components[0].nan).toBe(32 * 3);
});
