import { expect, test } from "vitest";
import { fragment, MOMENT, useEngines } from "../support/engines";
import { differingShare } from "../support/pictures";

const { load, probe } = useEngines();

async function checkSamePicture(text) {
  const { gpu, cpu } = await load(text);
  const { pixels } = await gpu.render(MOMENT);
  expect(differingShare(cpu.render().pixels, pixels, 1e-3)).toBe(0);
  return pixels;
}

test("supplied inputs, loose and in structs", async () => {
  const text = `struct In { @location(1) frag_coord: vec2f, @builtin(position) at: vec4f, @location(2) @interpolate(flat) id: u32 }
    @fragment fn main(@location(0) uv: vec2f, given: In, @builtin(front_facing) front: bool) -> @location(0) vec4f { // @print
      return vec4f(uv, 0, 1);
    }`;
  expect((await probe(text, {}, [2, 1])).printed).toEqual([
    "uv = (0.125, 0.125)",
    "given = {frag_coord: (2.5, 1.5), at: (2.5, 1.5, 0, 1), id: 0}",
    "front = true",
  ]);
});

test.each([
  ["@location(0) f32", "p.x", [4.5, 0, 0, 1]],
  ["@location(0) vec3f", "p.xyx", [4.5, 6.5, 4.5, 1]],
  ["@location(0) vec2u", "vec2u(4000000001, 2)", [4000000001, 2, 0, 1]],
  ["@location(3) vec4i", "vec4i(-1)", [-1, -1, -1, -1]],
  ["Out", "Out(0.5, p, p.yxwz)", [6.5, 4.5, 1, 0]],
])("an output of %s", async (type, value, color) => {
  const text = `struct Out { @builtin(frag_depth) depth: f32, @location(2) second: vec4f, @location(1) first: vec4f }
    @fragment fn main(@builtin(position) p: vec4f) -> ${type} { return ${value}; }`;
  expect((await probe(text)).color).toEqual(color);
  await checkSamePicture(text);
});

test("uniforms in any group, beside a taken binding, with overrides by name and by id", async () => {
  const declarations = `struct Light { @align(16) on: u32, @size(32) tint: vec3f, basis: mat3x2f }
    // @set lights[1].basis = mat3x2f(1, 2, 3, 4, 5, 6)
    // @set lights[1].tint = vec3f(7, 8, 9)
    @group(2) @binding(5) var<uniform> lights: array<Light, 2>;
    @group(0) @binding(0) var<uniform> resolution: vec2u;
    @group(0) @binding(1) var unused: texture_2d<f32>;
    @id(7) override flip: bool; // @set flip = true
    override twice = select(1, 2, flip);`;
  const body = "// @print lights[1].basis, lights[1].tint, resolution, twice\nreturn p;";
  expect((await probe(fragment(body, declarations))).printed).toEqual([
    "lights[1].basis = [(1, 2), (3, 4), (5, 6)]",
    "lights[1].tint = (7, 8, 9)",
    "resolution = (20, 12)",
    "twice = 2",
  ]);
});

test("a print in another stage binds nothing, though its uniform shares a binding", async () => {
  const text = fragment(
    "return tint;",
    `@group(0) @binding(0) var<uniform> tint: vec4f; // @set tint = vec4f(2)
     @group(0) @binding(0) var<uniform> rate: f32;
     @compute @workgroup_size(1) fn advance() {
       // @print rate
     }`,
  );
  expect(await probe(text)).toMatchObject({ color: [2, 2, 2, 2], printed: ["rate = not reached"] });
});

test("time changes from frame to frame with one pipeline", async () => {
  const { gpu } = await load(
    fragment("return vec4f(time);", "@group(0) @binding(0) var<uniform> time: f32;"),
  );
  const frames = await Promise.all([1.5, 4].map((time) => gpu.render({ ...MOMENT, time })));
  expect(frames.map(({ pixels }) => pixels[0])).toEqual([1.5, 4]);
});

test("the file's own vertex stage, with attributes and each kind of interpolation", async () => {
  const pixels = await checkSamePicture(`
    struct Out {
      @builtin(position) at: vec4f,
      @location(0) unused: f32,
      @location(1) curved: vec2f,
      @location(2) @interpolate(linear, centroid) straight: f32,
      @location(3) @interpolate(flat) corner: u32,
    }
    @vertex fn vs(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) id: i32, @builtin(vertex_index) i: u32) -> Out {
      return Out(vec4f(position * vec2f(1, 0.5), 0.5, 1) * (1 + uv.x), 0, uv, uv.x + f32(id), i);
    }
    @fragment fn fs(@location(1) a: vec2f, @location(2) @interpolate(linear, centroid) b: f32, @location(3) @interpolate(flat) c: u32) -> @location(0) vec4f {
      return vec4f(a, b, f32(c) + 1);
    }`);
  expect([pixels[3], pixels[(8 * 20 + 0) * 4 + 3], pixels[(3 * 20 + 19) * 4 + 3]]).toEqual([
    0, 1, 2,
  ]);
});

test("where triangles overlap, a probe reports the one that shows", async () => {
  const text = `struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(flat) layer: u32 }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
      let xs = array(-1.0, 3, -1, -1, 3, -1, -1, 3, -1);
      return Out(vec4f(xs[i], select(-1.0, 3.0, i % 3 == 2), 0, 1), i / 3);
    }
    @fragment fn fs(given: Out) -> @location(0) vec4f {
      let layer = given.layer; // @print
      if f32(layer) * 4 + 1 > given.at.x { discard; }
      return vec4f(f32(layer));
    }`;
  const layerAt = async (x) => {
    const { printed, color } = await probe(text, {}, [x, 3]);
    return [printed[0], color?.[0]];
  };
  expect(await Promise.all([0, 2, 6, 12].map(layerAt))).toEqual([
    ["layer = 2", undefined],
    ["layer = 0", 0],
    ["layer = 1", 1],
    ["layer = 2", 2],
  ]);
});
