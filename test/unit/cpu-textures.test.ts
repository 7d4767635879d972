import { expect, test } from "vitest";
import { texelFormat } from "../../src/assets/texel-formats";
import { CpuRenderer } from "../../src/cpu/renderer";
import { probe, shaderOf } from "../support/observe";

function colorOf(texture: string, value: string): readonly number[] {
  const { program, scene } = shaderOf(`
    @group(0) @binding(0) var t: ${texture};
    @group(0) @binding(1) var s: sampler;
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { return ${value}; }`);
  // A texture that is loaded from takes the picture's size, and this is that of one that is sampled.
  return new CpuRenderer(program, scene, { width: 256, height: 256, time: 0 }).probe([4, 6]).color;
}

const near = (values: readonly number[]) => values.map((value) => expect.closeTo(value, 6));

test.each([
  // The pattern is 256 texels wide, so level 6 has 4 and level 7 has 2.
  ["textureSampleLevel(t, s, vec2(0.375, 0.625), 6)", "textureLoad(t, vec2(1, 2), 6)"],
  [
    "textureSampleLevel(t, s, vec2(0.4375, 0.625), 6)",
    "mix(textureLoad(t, vec2(1, 2), 6), textureLoad(t, vec2(2, 2), 6), 0.25)",
  ],
  [
    "textureSampleGrad(t, s, vec2(0), vec2(0.25, 0.25), vec2(0.1, 0))",
    "mix(textureLoad(t, vec2(0), 6), textureLoad(t, vec2(0), 7), 0.5)",
  ],
  ["textureSample(t, s, (p.xy - 7) * vec2(0.15, 0.5))", "textureLoad(t, vec2(0), 7)"],
  ["textureSampleLevel(t, s, vec2(sqrt(-p.x)), log(-p.x))", "textureLoad(t, vec2(0), 0)"],
  ["textureSampleLevel(t, s, p.xy * 1e30, -4)", "textureLoad(t, vec2(255), 0)"],
])("%s is %s", (sampled, loaded) => {
  expect(colorOf("texture_2d<f32>", sampled)).toEqual(near(colorOf("texture_2d<f32>", loaded)));
});

test.each([
  ["an edge", "vec3f(1, 1, 0.3)"],
  ["another edge", "vec3f(-1, 0.2, -1)"],
  ["a corner", "vec3f(1, -1, 1)"],
  ["another corner", "vec3f(-1, 1, -1)"],
])("a cube has no seam at %s", (_, way) => {
  const [first, ...others] = ["1.0000002, 1, 1", "1, 1.0000002, 1", "1, 1, 1.0000002"].map(
    (nudge) => colorOf("texture_cube<f32>", `textureSampleLevel(t, s, ${way} * vec3(${nudge}), 6)`),
  );
  for (const other of others) expect(other).toEqual(near(first));
});

test.each([
  ...[
    "r8unorm",
    "rg8snorm",
    "rgba16unorm",
    "r16snorm",
    "rg16float",
    "rgb10a2unorm",
    "rg11b10ufloat",
  ].map((format) => [format, [0.7183, -0.3141, 1.618, 0.4142]]),
  ...["r8uint", "rgba16uint", "rgb10a2uint", "rg32uint"].map((format) => [
    format,
    [300, 70000, 5, 9],
  ]),
  ...["rg8sint", "rgba16sint"].map((format) => [format, [-300, 70000, -5, -70000]]),
])("a texel of %s reads as its bytes would", (name, rgba) => {
  const [format, view] = [texelFormat(name), new DataView(new ArrayBuffer(16))];
  format.write(view, 0, rgba);
  const shader = shaderOf(`
    @group(0) @binding(0) var t: texture_storage_2d<${name}, write>;
    @compute @workgroup_size(1) fn main() { textureStore(t, vec2(4, 6), vec4<${format.scalar}>(${rgba})); }`);
  expect(probe(shader).color).toEqual(format.read(view, 0));
});
