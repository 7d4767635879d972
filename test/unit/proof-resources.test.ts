import { expect, test } from "vitest";
import { between } from "../../src/ops/scalar/interval";
import { Prover } from "../../src/proof/prover";
import { falseClaims, momentOf, randomRegions, shaderOf } from "../support/proof";

const MOMENT = momentOf(18, 12);

const shaderWith = (declarations: string, body: string) =>
  shaderOf(`${declarations}
    @fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
      let p = (pos.xy - 7) * vec2f(0.004, 0.03);
      let direction = vec3f(p * 9, 0.5 - pos.x * 0.1);
      ${body}
    }`);

test.each([
  ["texture_1d<f32>", "sampler", "textureSample(t, s, p.y)"],
  ["texture_2d<f32>", "sampler", "textureSampleBias(t, s, p * p.yx * 9, 1.5, vec2i(-2, 3))"],
  ["texture_2d_array<f32>", "sampler", "textureSample(t, s, p, i32(pos.x) / 4)"],
  ["texture_3d<f32>", "sampler", "textureSampleLevel(t, s, direction * 0.1, pos.y * 0.3)"],
  ["texture_cube<f32>", "sampler", "textureSample(t, s, direction)"],
  ["texture_cube_array<f32>", "sampler", "textureGather(2, t, s, direction, 1)"],
  ["texture_depth_2d", "sampler_comparison", "vec4f(textureSampleCompare(t, s, p, pos.x * 0.05))"],
  ["texture_2d<u32>", "sampler", "vec4f(textureLoad(t, vec2i(pos.xy) * 9 - 20, 0))"],
  ["texture_2d<i32>", "sampler", "vec4f(textureLoad(t, vec2u(pos.yx), 0))"],
  ["texture_multisampled_2d<f32>", "sampler", "textureLoad(t, vec2i(pos.xy), 1)"],
])("a read of a %s is bounded", (texture, sampler, read) => {
  const shader = shaderWith(
    `@group(0) @binding(0) var t: ${texture}; @group(0) @binding(1) var s: ${sampler};`,
    `return ${read};`,
  );
  expect(falseClaims(shader, MOMENT, randomRegions(MOMENT, 40, 1))).toEqual([]);
});

test("a buffer read is bounded by just the member and the elements in reach", () => {
  const shader = shaderWith(
    `// @set data = [[-1, 100], [2, 100], [-3, 100], [9, 100]]
    @group(0) @binding(0) var<storage> data: array<vec2f>;`,
    "return vec4f(data[u32(pos.x)].x);",
  );
  const { bound } = new Prover(shader, MOMENT).bound({ x: 0, y: 0, width: 3, height: 2 });
  expect(bound[0]).toEqual(between(-3, 2));
});

test("what a stage reads of its own writes is unknown, and the rest is not", () => {
  const shader = shaderWith(
    "@group(0) @binding(0) var<storage, read_write> count: atomic<u32>;",
    "return vec4f(f32(atomicAdd(&count, 1)), 0.25, 0, 1);",
  );
  const prover = new Prover(shader, MOMENT);
  for (const side of [1, 4]) {
    const { bound } = prover.bound({ x: 4, y: 4, width: side, height: side });
    expect(bound.slice(0, 2)).toEqual([between(0, 2 ** 32), between(0.25, 0.25)]);
  }
});
