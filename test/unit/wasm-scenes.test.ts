import { describe, expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { finish } from "../../src/cpu/work";
import { compiledBackend as backend } from "../../src/wasm/backend";
import { expectSameFrame, firstDifference, shaderOf } from "../support/backends";

const MOMENT = { width: 41, height: 27, time: 0 };

const settingsOf = (list: string): string =>
  list.replace(/[^;]+;?/g, (line) => `// @set ${line.replace(";", "").trim()}\n`);

function expectSamePicture(text: string, moment = MOMENT): void {
  const { pixels } = expectSameFrame(shaderOf(text, 50), moment);
  expect(new Set(pixels).size).toBeGreaterThan(2);
}

const mesh = (settings: string, body: string, result = "@location(0) vec4f") => `enable f16;
  ${settingsOf(settings)}
  @group(0) @binding(0) var<uniform> view_proj: mat4x4f;
  @group(0) @binding(1) var t: texture_2d<f32>;
  @group(0) @binding(2) var s: sampler;
  @group(0) @binding(3) var<storage, read_write> count: atomic<u32>;
  struct Out {
    @builtin(position) p: vec4f,
    @location(0) normal: vec3f,
    @location(1) @interpolate(linear) uv: vec2f,
    @location(2) @interpolate(flat) own: vec2u,
    @location(3) half: f16,
    @location(4) @interpolate(flat) signed: i32,
  }
  struct Deep { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
  struct Masked { @builtin(sample_mask) mask: u32, @location(0) color: vec2i }
  @vertex fn vs(
    @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f,
    @builtin(instance_index) i: u32,
  ) -> Out {
    let moved = position + vec3f(0.37, 0.11, 1.9) * f32(i % 3);
    return Out(view_proj * vec4f(moved, 1), normal, uv, vec2(i, ~i), f16(uv.x), -i32(i));
  }
  @fragment fn fs(in: Out, @builtin(front_facing) front: bool) -> ${result} { ${body} }`;

describe("a compiled mesh is the reference's", () => {
  const peeled =
    "if fract(in.p.x * 0.3 + f32(in.own.x) * 0.4) < 0.5 { discard; } return vec4f(in.normal, f32(in.own.x));";
  test.each(["less-equal", "greater-equal", "always"])(
    "where discards uncover ties, with depth %s",
    (depth) =>
      expectSamePicture(
        mesh(`scene:mesh = cube; scene:instances = 5; scene:depth = ${depth}`, peeled),
      ),
  );

  test.each([
    ["builtins", "return vec4f(in.p.zw, f32(front), in.p.y);"],
    [
      "inputs of every type",
      "return vec4f(in.uv.y, f32(in.own.y % 7), f32(in.half), f32(in.signed));",
    ],
    ["a texture", "return textureSample(t, s, in.uv * 3) + dpdxFine(in.normal.x);"],
    [
      "a loop that is stopped only where it is hidden",
      "while in.own.x == 0 && in.p.x > 20 && !front {} return in.p;",
    ],
    ["frag_depth", "return Deep(vec4f(in.normal, 1), in.uv.x * 1.4 - 0.1);", "Deep"],
    ["sample_mask", "return Masked(u32(in.p.x) + in.own.x, vec2i(in.normal.xy * 9));", "Masked"],
    [
      "writes",
      "let slope = dpdy(in.uv.x); if in.p.x < 19 { discard; } return vec4f(slope, f32(atomicAdd(&count, 1)), 0, 1);",
    ],
  ])("with %s", (_, body, result) =>
    expectSamePicture(mesh("scene:mesh = sphere; scene:instances = 2", body, result)),
  );

  test("over several tiles, and in any region", () => {
    const shader = shaderOf(mesh("scene:mesh = cube; scene:instances = 2", peeled));
    const moment = { width: 261, height: 133, time: 0 };
    expectSameFrame(shader, moment);
    const [plain, compiled] = [undefined, backend].map(
      (own) => new CpuRenderer(shader.program, shader.scene, moment, undefined, { backend: own }),
    );
    for (const region of [
      { x: 125, y: 61, width: 7, height: 70 },
      { x: 131, y: 67, width: 1, height: 1 },
    ])
      expect(compiled.render(region)).toEqual(plain.render(region));
  });
});

test.each([
  ["plain", "return vec4f(in.normal, in.p.x + in.p.y * 100);"],
  ["with derivatives", "return vec4f(dpdxFine(in.normal.xy), in.p.xy);"],
  ["with frag_depth", "return Deep(vec4f(in.normal, in.p.x), in.uv.x);", "Deep"],
])("a coarse picture, %s, is made of the true one's pixels", (_, body, result) => {
  const { program, scene } = shaderOf(mesh("scene:mesh = cube; scene:instances = 2", body, result));
  const moment = { width: 301, height: 83, time: 0 };
  const renderer = new CpuRenderer(program, scene, moment, undefined, { backend });
  const { pixels } = renderer.render();
  for (const side of [2, 4, 16]) {
    const wanted = [];
    for (let y = 16; y < moment.height; y += side)
      for (let x = side; x < moment.width; x += side)
        wanted.push(...pixels.subarray((y * moment.width + x) * 4).subarray(0, 4));
    const region = { x: side, y: 16, width: moment.width - side, height: moment.height - 16 };
    expect(firstDifference(renderer.sample(region, side).pixels, wanted)).toBe(-1);
    expect(new Set(wanted).size).toBeGreaterThan(4);
  }
});

test("supplied inputs round as the reference's do", () =>
  expectSamePicture(`@fragment fn main(
      @location(0) uv: vec2f, @location(1) normal: vec3f, @location(2) @interpolate(flat) id: u32,
    ) -> @location(0) vec3f { return vec3f(uv * normal.yx, f32(id) + normal.z); }`));

test.each([
  ["texture_2d<f32>", "textureSampleBias(t, s, uv * uv, p.y * 0.1)", "s.wrap = mirror-repeat"],
  [
    "texture_2d<f32>",
    "textureSample(t, s, uv / (p.x - 7.5), vec2(3, -8))",
    "s.wrap = repeat; s.filter = nearest",
  ],
  ["texture_3d<f32>", "textureSample(t, s, way)", "s.wrap = repeat"],
  ["texture_cube_array<f32>", "textureSample(t, s, way, i32(p.x) % 7 - 1)", ""],
  ["texture_2d_array<u32>", "textureGather(2, t, s, uv, i32(p.y))", ""],
  ["texture_2d<i32>", "textureLoad(t, vec2i(p.xy) * 9 - 7, i32(p.x) % 11)", ""],
])("a %s gives the same to %s", (texture, call, settings) =>
  expectSamePicture(`${settingsOf(settings)}
    @group(0) @binding(0) var t: ${texture};
    @group(0) @binding(1) var s: sampler;
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let uv = p.xy * vec2f(0.0613, 0.0871) - 0.913;
      let way = vec3f(uv - 0.4, f32(i32(p.x + p.y) % 5) * 0.61 - 1.17);
      if p.x + p.y > 50 { return vec4f(); }
      return vec4f(${call});
    }`),
);

test.each(["rgba8unorm", "rgba16float", "rg32float"])(
  "a compute stage paints the same %s",
  (format) =>
    expectSamePicture(`
    @group(0) @binding(0) var t: texture_storage_2d<${format}, write>;
    @compute @workgroup_size(5, 3) fn main(@builtin(global_invocation_id) id: vec3u) {
      let v = vec4f(vec4(id.xy, id.yx)) * vec4(0.04713, 0.0913, -0.0731, 2.013);
      textureStore(t, vec2i(id.xy) - 1, log(v));
    }`),
);

test("every atomic and builtin of a compute stage gives the same", () => {
  const updates = ["Add", "Sub", "Max", "Min", "And", "Or", "Xor", "Exchange"].map(
    (name, index) =>
      `sum += atomic${name}(&out.u[${index}], v) + u32(atomic${name}(&out.i[v % 8], i32(v)));`,
  );
  const text = `enable f16;
    // @set scene:dispatch = 3, 2, 2
    struct Out { u: array<atomic<u32>, 9>, i: array<atomic<i32>, 8>, halves: array<f16, 8> }
    @group(0) @binding(0) var<storage, read_write> out: Out;
    var<workgroup> seen: atomic<u32>;
    @compute @workgroup_size(3, 1, 2) fn main(
      @builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
      @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u,
      @builtin(local_invocation_index) index: u32,
    ) {
      let v = dot(id, vec3(0x9e3779b9u, 0x85ebca6bu, 77u)) + dot(group + local, groups) + index;
      var sum = atomicCompareExchangeWeak(&seen, index, index + 1).old_value;
      ${updates.join("\n")}
      out.halves[v % 8] += f16(index) * 0.3;
      atomicAdd(&out.u[8], sum * v);
    }`;
  expect(new Set(expectSameFrame(shaderOf(text), MOMENT).left.get("out")).size).toBeGreaterThan(12);
});

test("frames of one shader can be worked on in turns", () => {
  const shader = shaderOf(`
    @group(0) @binding(0) var t: texture_storage_2d<r32float, read_write>;
    @group(0) @binding(1) var<uniform> time: f32;
    @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
      textureStore(t, id.xy, textureLoad(t, id.xy / 2) + sin(time) + f32(id.x));
    }`);
  const moments = [MOMENT, { width: 90, height: 50, time: 2 }];
  const renderers = moments.map(
    (moment) =>
      new CpuRenderer(shader.program, shader.scene, moment, undefined, {
        backend,
        start: new Map(),
      }),
  );
  const works = renderers.map((renderer) => renderer.running());
  for (let turn = 0; turn < 5; turn++) for (const work of works) work.next();
  for (const [index, work] of works.entries()) {
    finish(work);
    expect(
      firstDifference(
        renderers[index].render().pixels,
        expectSameFrame(shader, moments[index]).pixels,
      ),
    ).toBe(-1);
  }
});
