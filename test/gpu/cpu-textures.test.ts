import { describe, expect, test } from "vitest";
import { compareEngines } from "../support/compare-engines";

const { gap } = compareEngines();
const LEVEL = 1 / 255;

/** `uv` runs past the texture on every side, and `way` points all round a cube. */
const shader = (texture: string, call: string, settings = "", sampler = "sampler") => `
  ${settings.replace(/[^;]+;?/g, (line) => `// @set ${line.replace(";", "")}\n`)}
  @group(0) @binding(0) var t: ${texture};
  @group(0) @binding(1) var s: ${sampler};
  @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
    let uv = p.xy * vec2f(0.0613, 0.0871) - 0.913;
    let way = vec3f(uv - 0.4, f32(i32(p.x + p.y) % 5) * 0.61 - 1.17);
    let layer = i32(p.x) % 7 - 1;
    let texel = vec2i(p.xy);
    return vec4f(${call});
  }`;

describe("sampling at a given level agrees with Dawn", () => {
  const modes = ["linear", "nearest"].flatMap((filter) =>
    ["clamp-to-edge", "repeat", "mirror-repeat"].map(
      (wrap) => `s.filter = ${filter}; s.wrap = ${wrap}`,
    ),
  );
  test.each(modes)("with %s", async (settings) => {
    // Between two levels, SwiftShader counts an offset in the finer one's texels for both.
    const call = `textureSampleLevel(t, s, uv, p.y * 0.33 - 1.01) * 0.5 +
      textureSampleLevel(t, s, uv, f32(layer), vec2(3, -8)) * 0.5`;
    expect(await gap(shader("texture_2d<f32>", call, settings))).toBeLessThan(LEVEL);
  });

  test.each([
    ["texture_1d<f32>", "textureSample(t, s, uv.x)"],
    ["texture_2d_array<f32>", "textureSampleLevel(t, s, uv, layer, 2.5)"],
    ["texture_3d<f32>", "textureSampleLevel(t, s, way, p.y * 0.2)"],
    ["texture_3d<f32>", "textureSampleLevel(t, s, way, 1, vec3(1, 2, -3))"],
    ["texture_cube<f32>", "textureSampleLevel(t, s, way, p.y * 0.25)"],
    ["texture_cube_array<f32>", "textureSampleLevel(t, s, way, layer, 5.5)"],
    ["texture_depth_2d", "textureSampleLevel(t, s, uv, layer)"],
    ["texture_2d<f32>", "textureSampleBaseClampToEdge(t, s, uv)"],
    ["texture_2d<f32>", "textureGather(1, t, s, uv, vec2(-2, 5))"],
    ["texture_2d_array<u32>", "textureGather(2, t, s, uv, layer)"],
    ["texture_cube<f32>", "textureGather(0, t, s, way)"],
    ["texture_depth_2d", "textureGather(t, s, uv)"],
  ])("of %s by %s", async (texture, call) => {
    expect(await gap(shader(texture, call))).toBeLessThan(LEVEL);
  });

  test("of an sRGB image", async () => {
    const text = shader("texture_2d<f32>", "textureSampleLevel(t, s, uv, 3.5)", "t.srgb = true");
    expect(await gap(text)).toBeLessThan(LEVEL);
  });

  test.each([
    ["texture_depth_2d", "textureSampleCompareLevel(t, s, uv, p.x / 41)", "less"],
    ["texture_depth_2d_array", "textureGatherCompare(t, s, uv, layer, p.x / 41)", "greater-equal"],
    ["texture_depth_cube", "textureSampleCompareLevel(t, s, way, p.x / 41)", "greater"],
  ])("of %s by %s", async (texture, call, compare) => {
    const text = shader(texture, call, `s.compare = ${compare}`, "sampler_comparison");
    expect(await gap(text)).toBeLessThan(LEVEL);
  });
});

// A GPU may approximate the logarithm, so each step here is a power of two texels long.
test.each([
  ["texture_2d<f32>", "textureSample(t, s, p.xy / vec2f(32, 64))"],
  ["texture_2d<f32>", "textureSampleBias(t, s, p.yx / 64, 1.5)"],
  ["texture_2d<f32>", "textureSampleGrad(t, s, uv, vec2(0, 1.0 / 128), vec2(1.0 / 16, 0))"],
  ["texture_3d<f32>", "textureSample(t, s, vec3(0.3, p.xy / 8))"],
  ["texture_cube<f32>", "textureSampleGrad(t, s, vec3(uv / 4, 1), vec3(0.125, 0, 0), vec3f())"],
])("the level of %s follows the slope in %s", async (texture, call) => {
  expect(await gap(shader(texture, call, "s.wrap = repeat"))).toBeLessThan(LEVEL);
});

test.each([
  ["texture_2d<f32>", "textureLoad(t, texel / 4, 1)"],
  ["texture_2d<i32>", "textureLoad(t, texel * 2 - 7, layer * 2)"],
  ["texture_2d_array<f32>", "textureLoad(t, texel, layer, 0)"],
  ["texture_3d<u32>", "textureLoad(t, vec3(texel, layer), 1u)"],
  ["texture_1d<f32>", "textureLoad(t, texel.x * 9, 0)"],
  ["texture_multisampled_2d<f32>", "textureLoad(t, texel, 3)"],
  ["texture_storage_2d<rgba16float, read>", "textureLoad(t, texel)"],
  ["texture_3d<f32>", "vec4(textureDimensions(t, texel.x % 6), textureNumLevels(t))"],
  ["texture_cube_array<f32>", "vec4(textureDimensions(t, 2), textureNumLayers(t), 0)"],
  ["texture_depth_multisampled_2d", "vec4(textureDimensions(t), textureNumSamples(t), 0)"],
])("%s gives Dawn's values to %s", async (texture, call) => {
  expect(await gap(shader(texture, call))).toBeLessThan(1e-4);
});

test("textures and samplers pass through functions", async () => {
  const text = `
    // @set b = zeros
    // @set rough.filter = nearest
    @group(0) @binding(0) var a: texture_2d<f32>;
    @group(0) @binding(1) var b: texture_2d<f32>;
    @group(0) @binding(2) var fine: sampler;
    @group(0) @binding(3) var rough: sampler;
    fn look(t: texture_2d<f32>, s: sampler, uv: vec2f) -> f32 { return textureSampleLevel(t, s, uv, 5).g; }
    fn pass_on(uv: vec2f, s: sampler, t: texture_2d<f32>) -> f32 { return look(t, s, uv); }
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let uv = p.xy * 0.0237;
      return vec4f(look(a, fine, uv), pass_on(uv, rough, a), pass_on(uv, fine, b), 1);
    }`;
  expect(await gap(text)).toBeLessThan(LEVEL);
});

test.each([
  ["rgba8unorm", "vec4f", 1e-6],
  ["rgba8snorm", "vec4f", 1e-6],
  ["bgra8unorm", "vec4f", 1e-6],
  ["rgba16float", "vec4f", 1e-3],
  ["rg32float", "vec4f", 1e-6],
  ["r32uint", "vec4u", 1e-6],
  ["rgba8sint", "vec4i", 1e-6],
])("a store to %s rounds as Dawn's does", async (format, type, tolerance) => {
  const text = `
    @group(0) @binding(0) var t: texture_storage_2d<${format}, write>;
    @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
      let v = vec4f(vec4(id.xy, id.yx)) * vec4(0.04713, 0.0913, -0.0731, 2.013);
      textureStore(t, vec2i(id.xy) - 1, ${type}(v));
    }`;
  expect(await gap(text)).toBeLessThan(tolerance);
});
