import { encode } from "fast-png";
import { expect, test } from "vitest";
import { texelFormat } from "../../src/assets/texel-formats";
import { instrument } from "../../src/instrument/instrument";
import { viewOf } from "../../src/scene/pack";
import { textureLevels } from "../../src/scene/texels";
import { prepare } from "../../src/shader/prepare";
import { fragment, MOMENT, useEngines, valuesOf, wordsOf } from "../support/engines";

const { compile, load } = useEngines();
const closeTo = (values) => values.map((value) => expect.closeTo(value, 2));

/** Each is read at texel 1,2 of this layer and mip level. A direction picks that texel of a cube's -x. */
const FACE = "vec3f(-1, 0.375, -0.625)";
const TEXTURES = [
  ["texture_1d<f32>", "textureLoad(t, 1, 0)", 0, 0],
  ["texture_2d<f32>", "textureLoad(t, vec2(1, 2), 2)", 0, 2],
  ["texture_2d<u32>", "textureLoad(t, vec2(1, 2), 0)", 0, 0],
  ["texture_2d<i32>", "textureLoad(t, vec2(1, 2), 1)", 0, 1],
  ["texture_2d_array<f32>", "textureLoad(t, vec2(1, 2), 3, 1)", 3, 1],
  ["texture_3d<f32>", "textureLoad(t, vec3(1, 2, 3), 2)", 3, 2],
  ["texture_cube<f32>", `textureSampleLevel(t, s, ${FACE}, 4)`, 1, 4],
  ["texture_cube_array<f32>", `textureSampleLevel(t, s, ${FACE}, 1, 4)`, 7, 4],
  ["texture_multisampled_2d<f32>", "textureLoad(t, vec2(1, 2), 3)", 0, 0],
  ["texture_multisampled_2d<u32>", "textureLoad(t, vec2(1, 2), 1)", 0, 0],
  ["texture_external", "textureLoad(t, vec2(1, 2))", 0, 0],
  ["texture_depth_2d", "textureLoad(t, vec2(1, 2), 1)", 0, 1],
  ["texture_depth_2d_array", "textureLoad(t, vec2(1, 2), 2, 0)", 2, 0],
  ["texture_depth_cube", `textureSampleLevel(t, s, ${FACE}, 4)`, 1, 4],
  ["texture_depth_cube_array", `textureSampleLevel(t, s, ${FACE}, 1, 4)`, 7, 4],
  ["texture_depth_multisampled_2d", "textureLoad(t, vec2(1, 2), 2)", 0, 0],
  ["texture_storage_1d<rgba8snorm, read>", "textureLoad(t, 1)", 0, 0],
  ["texture_storage_2d<rg32float, read>", "textureLoad(t, vec2(1, 2))", 0, 0],
  ["texture_storage_2d_array<rgba16sint, read>", "textureLoad(t, vec2(1, 2), 1)", 1, 0],
  ["texture_storage_3d<rgba16float, read>", "textureLoad(t, vec3(1, 2, 3))", 3, 0],
];

test.each(TEXTURES)("%s holds the scene's texels", async (type, call, layer, level) => {
  const { gpu, shader } = await load(
    fragment(
      `let texel = ${call}; // @print\nreturn p;`,
      `@group(1) @binding(0) var t: ${type};\n@group(1) @binding(1) var s: sampler;`,
    ),
  );
  const [texture] = shader.scene.textures;
  const { bytes, width, height } = textureLevels(texture, MOMENT)[level];
  const format = texelFormat(texture.format);
  const index = (layer * height + (height > 1 ? 2 : 0)) * width + 1;
  const texel = format.read(viewOf(bytes), index * format.bytes);
  const [read] = valuesOf(await gpu.probe(MOMENT, [0, 0]));
  expect(read).toEqual(closeTo(texel.slice(0, type.includes("depth") ? 1 : 4)));
  expect(read[0]).not.toBe(0);
});

/** A black texel, and then one whose red is 128. */
const data = Uint8Array.of(0, 0, 0, 255, 128, 0, 0, 255);
const files = { "two.png": { id: "two", bytes: encode({ width: 2, height: 1, data }) } };
const [HALF, DECODED] = [128 / 255, 0.2158];

test.each([
  [[], [0.625, 1.25, 1.75], [0.75 * HALF, HALF, HALF]],
  [["s.filter=nearest"], [0.375, 0.625, -3], [0, HALF, 0]],
  [["s.wrap=repeat"], [1, 1.25, 1.75], [HALF / 2, 0, HALF]],
  [["s.wrap=mirror-repeat"], [1, 1.25, 1.75], [HALF, HALF, 0]],
  [["t.srgb=true"], [0.25, 0.5, 0.75], [0, DECODED / 2, DECODED]],
])("an image sampled with %j", async (settings, us, reds) => {
  const samples = us.map((u) => `textureSampleLevel(t, s, vec2f(${u}, 0.5), 0).r`);
  const { gpu } = await load(
    fragment(
      `return vec4f(${samples.join(", ")}, 1);`,
      `@group(0) @binding(0) var t: texture_2d<f32>; // @set t = "two.png"
       @group(0) @binding(1) var s: sampler;`,
    ),
    { files, settings },
  );
  expect((await gpu.probe(MOMENT, [0, 0])).color).toEqual(closeTo([...reds, 1]));
});

test("an external texture can be sRGB, and a depth is compared as the sampler says", async () => {
  const text = fragment(
    `let lit = textureSampleCompare(depths, test, vec2f(0.5), 0.9);
     return vec4f(textureLoad(t, vec2(1, 0)).r, lit, 0, 1);`,
    `@group(0) @binding(0) var t: texture_external; // @set t = "two.png"
     @group(0) @binding(1) var depths: texture_depth_2d;
     @group(0) @binding(2) var test: sampler_comparison;`,
  );
  const colorWith = async (...settings) =>
    (await (await load(text, { files, settings })).gpu.probe(MOMENT, [0, 0])).color;
  expect(await colorWith()).toEqual(closeTo([HALF, 0, 0, 1]));
  expect(await colorWith("t.srgb=true", "test.compare=greater")).toEqual(
    closeTo([DECODED, 1, 0, 1]),
  );
});

test("any group and binding will do, shared or not, and so will an immediate", async () => {
  const { gpu } = await load(
    `const far = 1000000;
     @binding(7) @group(max(far, 1))
     var<uniform> lift: f32; // @set lift = 3
     @group(far) @binding(7) var<storage> tints: array<f32>; // @set tints = [1, 2]
     var<immediate> gain: f32; // @set gain = 5
     fn read(given: ptr<immediate, f32>) -> f32 { return *given; }
     @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
       return vec4f(vec2f(vec2u(i & 1, i >> 1)) * (1 + lift) - 1, 0, 1);
     }
     @fragment fn fs() -> @location(0) vec4f { return vec4f(tints[1] * read(&gain)); }`,
  );
  const values = { gain: { type: "f32", components: [0x40000000] } };
  expect((await gpu.probe(MOMENT, [19, 0])).color[0]).toBe(10);
  expect((await gpu.probe({ ...MOMENT, values }, [19, 0])).color[0]).toBe(4);
  expect(await wordsOf(gpu, "tints", 2)).toEqual([0x3f800000, 0x40000000]);
  await expect(wordsOf(gpu, "tints", 3)).rejects.toThrow("has 8 bytes");
  await expect(wordsOf(gpu, "nothing", 1)).rejects.toThrow("no buffer `nothing`");
});

test("buffers and textures follow the size of the picture", async () => {
  const { gpu } = await load(
    fragment(
      "return vec4f(vec2f(textureDimensions(t)), f32(arrayLength(&cells)), 1);",
      `@group(0) @binding(0) var t: texture_2d<f32>;
       @group(0) @binding(1) var<storage> cells: array<u32>; // @set cells.length = pixels`,
    ),
  );
  const frames = await Promise.all([20, 7].map((width) => gpu.render({ ...MOMENT, width })));
  expect(frames.map(({ pixels }) => [...pixels.subarray(0, 3)])).toEqual([
    [20, 12, 240],
    [7, 12, 84],
  ]);
});

test.each([
  ["enable f16;", "", "shader-f16"],
  ["", "texture_storage_2d<r8unorm, read>", "texture-formats-tier1"],
  ["", "texture_storage_2d<rgba8unorm, read_write>", "texture-formats-tier2"],
])("%s%s runs, or names the feature that the GPU lacks", async (directive, type, feature) => {
  const declarations = `${directive} @group(0) @binding(0) var t: ${type || "texture_external"};`;
  const text = fragment("return textureLoad(t, vec2(0));", declarations);
  const { shader, diagnostics } = await compile(
    instrument(prepare({ file: "a.wgsl", text }).shader),
  );
  const lack = expect.stringContaining(`lacks the feature ${feature}`);
  expect(diagnostics.map(({ message }) => message)).toEqual(shader ? [] : [lack]);
});
