import { expect, test } from "vitest";
import { single } from "../../src/ops/scalar/interval";
import { Prover } from "../../src/proof/prover";
import { falseClaims, momentOf, randomRegions, shaderOf } from "../support/proof";
import { Dice } from "../support/random-expression";

const MOMENT = momentOf(21, 18);

/** Each instance is a quad, whose corners are given. */
function quads(corners: number[][], depth: string, cull: string, result: string) {
  return shaderOf(`
    // @set scene:vertices = 4
    // @set scene:topology = strip
    // @set scene:instances = ${corners.length / 4}
    // @set scene:depth = ${depth}
    // @set scene:cull = ${cull}
    struct Out { @builtin(position) p: vec4f, @location(0) @interpolate(flat) i: u32 }
    struct Deep { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
    struct Masked { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
    struct Plain { @location(0) color: vec4f }
    @vertex fn vs(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> Out {
      return Out(array(${corners.map((corner) => `vec4f(${corner}, 1)`)})[i * 4 + v], i);
    }
    @fragment fn fs(in: Out) -> ${/Deep|Masked|Plain/.exec(result)} {
      let color = vec4f(f32(in.i));
      ${result};
    }`);
}

const square = (z: number, reach = 1) =>
  [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ].map(([x, y]) => [x * reach, y * reach, z]);

test.each([
  ["less-equal", 1],
  ["greater-equal", 0],
  ["always", 2],
])("with %s, what is hidden does not widen a bound", (depth, shown) => {
  const shader = quads(
    [0.75, 0.25, 0.5].flatMap((z) => square(z)),
    depth,
    "none",
    "return Plain(color)",
  );
  expect(new Prover(shader, MOMENT).bound({ x: 0, y: 0, ...MOMENT })).toEqual({
    bound: Array(4).fill(single(shown)),
    coverage: "full",
    mayCapLoop: false,
  });
});

test.each([
  "return Plain(color)",
  "if in.p.x > f32(in.i * 5) { discard; } return Plain(color)",
  "return Deep(color, fract(in.p.y * 0.07 * f32(in.i)))",
  "return Masked(color, in.i + u32(in.p.x / 6))",
])("bounds hold on crossing quads that %s", (result) => {
  const dice = new Dice(result.length);
  for (let round = 0; round < 12; round++) {
    const corners = [0, 1, 2, 3].flatMap(() => {
      const [slope, flip] = [dice.pick([0, 0, 0.25, -0.5]), dice.pick([1, -1])];
      const flat = square(dice.pick([0.25, 0.5]), dice.pick([0.6, 1, 2]));
      return flat.map(([x, y, z]) => [x * flip, y, z + slope * x]);
    });
    const depth = dice.pick(["less-equal", "greater-equal", "always"]);
    const shader = quads(corners, depth, dice.pick(["none", "back", "front"]), result);
    expect(falseClaims(shader, MOMENT, randomRegions(MOMENT, 40, round))).toEqual([]);
  }
});

test("a compute stage is refused by name", () => {
  const shader = shaderOf("@compute @workgroup_size(1) fn main() {}");
  expect(() => new Prover(shader, MOMENT)).toThrow("`main` is a compute stage");
});

test("nothing is drawn past the edge of the picture", () => {
  const prover = new Prover(quads(square(0.5, 4), "always", "none", "return Plain(color)"), MOMENT);
  expect(prover.bound({ x: 19, y: 0, width: 2, height: 2 }).coverage).toBe("full");
  expect(prover.bound({ x: 20, y: 0, width: 2, height: 2 }).coverage).toBe("partial");
});
