import { encode as encodePng } from "fast-png";
import jpeg from "jpeg-js";
import { describe, expect, test } from "vitest";
import { texelFormat } from "../../src/assets/texel-formats";
import { textureLevels } from "../../src/scene/texels";
import { prepare } from "../../src/shader/prepare";
import { filesOf } from "../support/files";
import { FILE, inFragment } from "../support/marked-text";
import { checkPrints, shaderOf } from "../support/observe";

const MOMENT = { width: 20, height: 6, time: 0 };
const sceneOf = (type, use = "_ = t;", request = {}) =>
  shaderOf(
    `@group(0) @binding(0) var t: ${type}; @group(0) @binding(1) var s: sampler;
     @fragment fn f() -> @location(0) vec4f { ${use} return vec4f(); }`,
    request,
  ).scene;
const levelsOf = (...args: Parameters<typeof sceneOf>) =>
  textureLevels(sceneOf(...args).textures[0], MOMENT);
const image = (bytes, ...settings) =>
  levelsOf("texture_2d<f32>", undefined, {
    settings: ['t="a"', ...settings],
    files: filesOf({ a: bytes }),
  }).map((level) => [...level.bytes]);

test.each([
  ["texture_1d<f32>", "256×1×1", 1],
  ["texture_2d<i32>", "256×256×1", 9],
  ["texture_2d_array<u32>", "256×256×4", 9],
  ["texture_3d<f32>", "32×32×32", 6],
  ["texture_cube<f32>", "128×128×6", 8],
  ["texture_depth_cube_array", "128×128×12", 8],
  ["texture_multisampled_2d<f32>", "20×6×1", 1],
  ["texture_external", "256×256×1", 1],
  ["texture_storage_2d<rgba16float, read>", "20×6×1", 1],
])("%s has a pattern of %s in %i levels", (type, size, count) => {
  const levels = levelsOf(type);
  const [{ width, height, depth, bytes }] = levels;
  expect([`${width}×${height}×${depth}`, levels.length]).toEqual([size, count]);
  expect(new Set(bytes).size).toBeGreaterThan(16);
});

test("a texture that is read texel by texel has the picture's size", () => {
  const levels = levelsOf("texture_2d<f32>", "_ = textureLoad(t, vec2(0), 0);");
  expect(levels.map(({ width, height }) => `${width}×${height}`)).toEqual([
    "20×6",
    "10×3",
    "5×1",
    "2×1",
    "1×1",
  ]);
});

test("a sampler that meets a depth texture does not filter", () => {
  const filters = ["texture_2d<f32>", "texture_depth_2d"].map(
    (type) => sceneOf(type, "_ = textureSample(t, s, vec2f());").samplers[0].filter,
  );
  expect(filters).toEqual(["linear", "nearest"]);
});

test("a print cannot make a sampler stop filtering", () =>
  checkPrints(`@group(0) @binding(0) var t: texture_depth_2d; @group(0) @binding(1) var s: sampler;
    ${inFragment("// @print textureSampleLevel(t, s, vec2f(), 0)  //=> ! Set `s.filter = nearest`")}`));

describe("an image", () => {
  const size = { width: 2, height: 1 };
  const BLACK_AND_WHITE = [0, 0, 0, 255, 255, 255, 255, 255];
  const png = encodePng({ ...size, data: Uint8Array.from(BLACK_AND_WHITE) });

  test.each([
    ["RGBA", png],
    ["grey", encodePng({ ...size, channels: 1, data: Uint8Array.of(0, 255) })],
    [
      "16 bits",
      encodePng({
        ...size,
        channels: 3,
        depth: 16,
        data: Uint16Array.of(0, 0, 0, 65535, 65535, 65535),
      }),
    ],
  ])("saved as a PNG in %s gives its texels, and their mean", (_, bytes) => {
    expect(image(bytes)).toEqual([BLACK_AND_WHITE, [128, 128, 128, 255]]);
  });

  test("in sRGB has the mean of its light", () => {
    expect(image(png, "t.srgb=true")[1]).toEqual([188, 188, 188, 255]);
  });

  const photo = jpeg.encode(
    { width: 8, height: 8, data: Buffer.alloc(256, Uint8Array.of(200, 100, 50, 255)) },
    100,
  ).data;

  test("saved as a JPEG gives its colour", () => {
    expect(image(photo).at(-1)).toEqual(
      [200, 100, 50, 255].map((value) => expect.closeTo(value, -0.7)),
    );
  });

  test.each([
    ["missing", { a: { error: "There is no such file." } }, "There is no such file."],
    ["empty", filesOf({ a: [] }), "not a whole PNG or JPEG"],
    ["text", filesOf({ a: "version https://git-lfs" }), "not a whole PNG or JPEG"],
    ["a PNG cut short", filesOf({ a: png.slice(0, 45) }), "not a whole PNG or JPEG"],
    [
      "a JPEG cut short",
      filesOf({ a: photo.subarray(0, photo.length - 6) }),
      "not a whole PNG or JPEG",
    ],
    [
      "too wide",
      filesOf({ a: encodePng({ width: 9000, height: 1, data: new Uint8Array(36000) }) }),
      "At 9000×1, it is past the limit on image size",
    ],
  ])("that is %s is named, and the pattern stays", (_, files, reason) => {
    const text = '@group(0) @binding(0) var albedo: texture_2d<f32>; // @set albedo = "a"';
    const { diagnostics, textures } = prepare({ file: FILE, text, files });
    expect(diagnostics).toMatchObject([
      { severity: "warning", message: expect.stringContaining(reason) },
    ]);
    expect(diagnostics[0].message).toMatch(/^Cannot set `albedo` to "a"\. /);
    expect(textures[0].content).toBe("pattern");
  });
});

test.each([
  ["rgba8snorm", [-1, 1, 2, 0], [0x81, 0x7f, 0x7f, 0], [-1, 1, 1, 0]],
  ["bgra8unorm", [1, 0, NaN, 1], [0, 0, 255, 255], [1, 0, 0, 1]],
  ["rg16sint", [-2, 70000, 0, 0], [0xfe, 0xff, 0xff, 0x7f], [-2, 32767, 0, 1]],
  ["r16float", [-1.5, 0, 0, 0], [0, 0xbe], [-1.5, 0, 0, 1]],
  ["rg32uint", [4294967295, 1, 0, 0], [255, 255, 255, 255, 1, 0, 0, 0], [4294967295, 1, 0, 1]],
  ["rgb10a2uint", [1, 2, 3, 3], [1, 8, 0x30, 0xc0], [1, 2, 3, 3]],
  ["rg11b10ufloat", [1, -1, 2, 0], [0xc0, 3, 0, 0x80], [1, 0, 2, 1]],
] as const)("%s holds %j as %j", (name, written, bytes, read) => {
  const format = texelFormat(name);
  const view = new DataView(new ArrayBuffer(format.bytes));
  format.write(view, 0, written);
  expect([[...new Uint8Array(view.buffer)], format.read(view, 0)]).toEqual([bytes, read]);
});
