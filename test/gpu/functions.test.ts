import { expect, test } from "vitest";
import { Check } from "../../src/check/check";
import { prepare } from "../../src/shader/prepare";
import { useEngines, valuesOf } from "../support/engines";

const { load } = useEngines();
const MOMENT = { width: 8, height: 8, time: 0 };

// Pixel 1, 2 is 3/16 of the way across, and 5/16 of the way down.
test.each([
  ["fn f(scale: f32, p: vec2f) -> f32 { return p.x; }", [[-0.625, 0.375], [-0.625]]],
  [
    "fn f(uv: vec2f) -> vec2f { return uv; }",
    [
      [0.1875, 0.3125],
      [0.1875, 0.3125],
    ],
  ],
  ["fn f(frag_coord: vec2f) -> bool { return true; }", [[1.5, 2.5], [1]]],
  [
    "fn f(cell: vec3i) -> vec2i { return -cell.xy; }",
    [
      [1, 2, 0],
      [-1, -2],
    ],
  ],
  [
    "fn f(color: vec4f) -> vec4<bool> { return color > vec4f(0.6); }",
    [
      [0.1875, 0.6875, 0.5, 1],
      [0, 1, 0, 1],
    ],
  ],
  ["fn f(n: u32, t: f32) -> f32 { return t * 2; }", [[0.1875], [0.375]]],
  ["fn f(seed: u32) -> u32 { return ~seed; }", [[12], [4294967283]]],
  [
    "fn f(x: f32, y: f32) -> mat2x2f { return mat2x2f(x, y, 1, 2); }",
    [[-0.625], [0.375], [-0.625, 0.375, 1, 2]],
  ],
  [
    "fn f(p: ptr<function, vec2f>) { *p = abs(*p); }",
    [
      [-0.625, 0.375],
      [0.625, 0.375],
    ],
  ],
  [
    "fn f(p: ptr<private, vec2f>, on: bool) -> bool { return on; }",
    [[-0.625, 0.375], [0], [-0.625, 0.375]],
  ],
  [
    "struct R { on: bool, at: vec2f } fn f(r: R) -> array<R, 1> { return array(r); }",
    [
      [0, -0.625, 0.375],
      [0, -0.625, 0.375],
    ],
  ],
  [
    "fn f(image: texture_2d<f32>, s: sampler) -> u32 { return textureDimensions(image).x; }",
    [[256]],
  ],
  ["fn f() {}", []],
])("%s shows its argument and its result", async (text, values) => {
  const { gpu, cpu } = await load(text, { entry: "f" }, MOMENT);
  const [onGpu, onCpu] = [await gpu.probe(MOMENT, [1, 2]), cpu.probe([1, 2])];
  gpu.destroy();
  expect([valuesOf(onGpu), valuesOf(onCpu), onCpu.hazards]).toEqual([values, values, []]);
  expect(onGpu.color).toEqual(onCpu.color.map((channel) => expect.closeTo(channel, 5)));
});

test("a direction has a length of 1", async () => {
  const { gpu, cpu } = await load(
    "fn f(dir: vec3f) -> f32 { return length(dir); }",
    { entry: "f" },
    MOMENT,
  );
  gpu.destroy();
  expect(valuesOf(cpu.probe([1, 2]))[1][0]).toBeCloseTo(1, 6);
});

const SHAPES = `
  // @set ring_args.p_min = vec2f(0)
  // @set ring_args.radius = 0.25
  // @range ring_args.radius = -1..1
  fn ring(p: vec2f, radius: f32) -> f32 {
    let root = sqrt(radius); // @print
    return p.x - root;
  }
  fn waits() { workgroupBarrier(); }
  @fragment fn main() -> @location(0) vec4f { return vec4f(ring(vec2f(), 1)); }`;

test("a function's inputs and domain are set and checked like any others", async () => {
  const { gpu, shader } = await load(SHAPES, { entry: "ring" }, MOMENT);
  const report = await gpu.probe(MOMENT, [1, 2]);
  gpu.destroy();
  expect(
    shader.prints.map(
      ({ line, expression }, index) => `${line}: ${expression} = ${report.prints[index].values}`,
    ),
  ).toEqual(["5: p = 0.1875,0.6875", "5: ring(p, radius) = -0.3125", "6: root = 0.5"]);
  const check = new Check([shader], MOMENT);
  for (const steps = check.steps(60_000); !steps.next().done;);
  expect(check.verdicts.filter(({ verdict }) => verdict !== "proved")).toMatchObject([
    { kind: "domain", verdict: "refuted" },
  ]);
});

test("another entry is not troubled by a function's settings", () => {
  const { diagnostics, shader, functions } = prepare({ file: "test.wgsl", text: SHAPES });
  expect([diagnostics, shader.hasUnreadRange, functions]).toEqual([[], false, ["ring", "waits"]]);
});

test.each([
  [SHAPES, "waits", /`waits` cannot be previewed by itself.*workgroupBarrier/],
  ["fn f(p: ptr<storage, u32>) {}", "f", /`p` points into storage memory/],
  ["fn a() {} fn b() {}", undefined, /To preview a function, name it as the entry: a, b/],
])("what cannot be previewed says why: %#", (text, entry, message) => {
  expect(prepare({ file: "test.wgsl", text, entry }).obstacle.message).toMatch(message);
});
