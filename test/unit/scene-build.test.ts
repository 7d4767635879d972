import { describe, expect, test } from "vitest";
import { prepare } from "../../src/shader/prepare";
import { FILE, inFragment, problemsOf } from "../support/marked-text";
import { checkPrints, shaderOf } from "../support/observe";

const fragment = (name: string, parameters = ""): string =>
  `@fragment fn ${name}(${parameters}) -> @location(0) vec4f { return vec4f(1); }\n`;
const vertex = (name: string, body = "return vec4f();"): string =>
  `@vertex fn ${name}(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { ${body} }\n`;

describe("entry points", () => {
  test("the fragment stage is the first, or the one asked for", () => {
    const text = fragment("a") + fragment("b");
    expect([undefined, "b"].map((entry) => shaderOf(text, { entry }).scene.fragment)).toEqual([
      "a",
      "b",
    ]);
  });

  test.each([
    ["its namesake", vertex("vs_sky") + vertex("vs_sea") + fragment("fs_sky"), "vs_sky"],
    ["the nearest above", vertex("a") + vertex("b") + fragment("f") + vertex("c"), "b"],
    ["the first below", fragment("f") + vertex("a") + vertex("b"), "a"],
  ])("the vertex stage is %s", (_, text, name) => {
    expect(shaderOf(text).scene.geometry.vertex).toBe(name);
  });

  test.each([
    "@location(1) uv: vec2f",
    "@location(0) uv: vec3f",
    "@location(0) @interpolate(flat) uv: vec2f",
  ])("a vertex stage that does not give %s is passed over", (parameter) => {
    const text = `${fragment("f", parameter)}
        struct Out { @builtin(position) p: vec4f, @location(0) uv: vec2f }
        @vertex fn v() -> Out { return Out(); }`;
    const prepared = prepare({ file: FILE, text });
    expect(prepared.shader.scene.geometry).toBeUndefined();
    expect(problemsOf(prepared)).toEqual([expect.stringMatching(/^1:14 info: No vertex stage/)]);
  });
});

test.each([
  ["fn f() {}", undefined, "no `@fragment`, `@vertex` or `@compute` entry point"],
  [fragment("a") + fragment("b"), "c", "no entry point `c`. Choose from a, b."],
  ["@compute fn f() {}", undefined, "needs a `@workgroup_size`"],
  ...[
    ["@group(0) @binding(0) var<storage> r: array<f32, 40000000>;", "128 MiB"],
    ["@group(0) @binding(0) var<uniform> r: array<vec4f, 4097>;", "64 KiB"],
  ].map(([declaration, words]) => [declaration + inFragment("_ = r[0];"), undefined, words]),
])("valid shader %# cannot be drawn, and says why", (text, entry, words) => {
  const { diagnostics, obstacle, shader } = prepare({ file: FILE, text, entry });
  expect([diagnostics, shader]).toEqual([[], undefined]);
  expect(obstacle.message).toContain(words);
});

test("a scene binds what the stages and the prints use, and nothing else", () => {
  const { scene } = shaderOf(`
    @group(0) @binding(0) var<uniform> called: f32;
    @group(3) @binding(0) var<uniform> printed: f32;
    @group(0) @binding(1) var<uniform> unused: f32;
    @group(0) @binding(2) var image: texture_2d<f32>;
    override start = 1.0;
    var<private> total = start;
    fn get_it() -> f32 { return called + total; }
    ${inFragment("_ = get_it(); // @print printed")}`);
  expect(scene.variables.map(({ name }) => name)).toEqual(["called", "printed", "start"]);
  expect(scene.inputs.map(({ name }) => name)).toEqual(["called", "printed", "start"]);
});

// The pixel's centre is at 4.5 of 16 across and 6.5 of 8 down.
test.each([
  ["uv: vec2f", "(0.28125, 0.8125)"],
  ["v_texCoord: vec2f", "(0.28125, 0.8125)"],
  ["anything: f32", "0.28125"],
  ["fragCoord: vec2f", "(4.5, 6.5)"],
  ["world_pos: vec4f", "(-0.4375, -0.625, 0, 1)"],
  ["normal: vec3f", "(-0.21875, -0.3125, 0.6875)"],
  ["tangent: vec4f", "(1, 0, 0, 1)"],
  ["color: vec4f", "(0.28125, 0.8125, 0.5, 1)"],
  ["id: u32", "0"],
])("the supplied vertex stage gives %s", (parameter, value) => {
  const [name, type] = parameter.split(": ");
  checkPrints(`
    struct In { @location(3) ${type === "u32" ? "@interpolate(flat)" : ""} ${parameter} }
    @fragment fn f(in: In) -> @location(0) vec4f {
      return vec4f();  // @print in.${name}  //=> in.${name} = ${value}
    }`);
});
