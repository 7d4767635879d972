import { describe, expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { renderLeftovers } from "../support/leftovers";
import { Prover } from "../../src/proof/prover";
import { tilePicture } from "../../src/proof/tiling";
import { falseClaims, momentOf, perfectShare, provenShare } from "../support/proof";
import { randomRegions, shaderOf } from "../support/proof";

const MAIN = "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f";
const MOMENT = momentOf(128);

const USUAL = {
  hash: "return fract(sin(dot(cell, vec2f(127.1, 311.7))) * 43758.5453);",
  within: "fract(p)",
  fade: "f * f * (3.0 - 2.0 * f)",
  blend: "mix(a, b, t)",
  next: "p * 2.0",
};

function fbm(changes: Partial<typeof USUAL>): string {
  const { hash, within, fade, blend, next } = { ...USUAL, ...changes };
  return `
    fn hash(cell: vec2f) -> f32 { ${hash} }
    fn blend(a: f32, b: f32, t: f32) -> f32 { return ${blend}; }
    fn noise(p: vec2f) -> f32 {
      let cell = floor(p);
      let f = ${within};
      let w = ${fade};
      let top = blend(hash(cell), hash(cell + vec2f(1, 0)), w.x);
      return blend(top, blend(hash(cell + vec2f(0, 1)), hash(cell + 1), w.x), w.y);
    }
    ${MAIN} {
      var p = pos.xy / 128 * 5;
      var sum = 0.0;
      for (var amplitude = 0.5; amplitude > 0.02; amplitude *= 0.5) {
        sum += amplitude * noise(p);
        p = ${next};
      }
      return vec4f(step(0.45, sum));
    }`;
}

const INTEGER_HASH = `let q = bitcast<vec2u>(vec2i(cell));
  var h = (q.x * 1597334677u) ^ (q.y * 3812015801u);
  h = (h ^ (h >> 15u)) * 2246822519u;
  return f32(h >> 8u) / 16777216.0;`;

const SPELLINGS: Record<string, Partial<typeof USUAL>> = {
  "an integer hash": { hash: INTEGER_HASH },
  "a quintic fade": { fade: "f * f * f * (f * (f * 6 - 15) + 10)" },
  "a fade multiplied out": { fade: "3 * f * f - 2 * f * f * f" },
  "smoothstep as the fade": { fade: "smoothstep(vec2f(0), vec2f(1), f)" },
  "rotated octaves": { next: "mat2x2f(1.6, 1.2, -1.2, 1.6) * p + 3.7" },
  "a blend by its difference": { blend: "a + (b - a) * t" },
  "a blend by its weights": { blend: "(1 - t) * a + t * b" },
  "a blend multiplied out": { blend: "a - a * t + b * t" },
  "p - floor(p)": { within: "p - cell" },
  "all of them": {
    hash: INTEGER_HASH,
    fade: "f * f * f * (f * (f * 6 - 15) + 10)",
    next: "mat2x2f(1.6, 1.2, -1.2, 1.6) * p + 3.7",
    blend: "a + (b - a) * t",
    within: "p - floor(p)",
  },
};

function expectTight(text: string, least: number): void {
  const [shader, small] = [shaderOf(text), momentOf(12, 8)];
  expect(provenShare(shader, MOMENT) / perfectShare(shader, MOMENT)).toBeGreaterThan(least);
  expect(falseClaims(shader, small, randomRegions(small, 30, 1))).toEqual([]);
}

test.each(Object.keys(SPELLINGS))("thresholded noise is tight with %s", (name) => {
  expectTight(fbm(SPELLINGS[name]), 0.8);
});

test.each([
  "smoothstep(-fwidth(d), fwidth(d), d)",
  "saturate(0.5 - d / fwidth(d))",
  "saturate(d / length(vec2f(dpdx(d), dpdy(d))))",
  "min(abs(fract(p.x * 3 - 0.5) - 0.5) / fwidth(p.x * 3), 1)",
])("an edge that is smoothed by %s settles on both sides", (edge) => {
  const shape = "let p = pos.xy / 64 - 1.01; let d = length(p) - 0.6;";
  expectTight(`${MAIN} { ${shape} return vec4f(${edge}); }`, 0.95);
});

describe("a tile's tape", () => {
  const shader = shaderOf(fbm({}));
  const lengthOver = (side: number): number => {
    const { byFacet } = new Prover(shader, MOMENT)
      .refine({ x: 0, y: 0, width: side, height: side })
      .specialise();
    return [...byFacet.values()][0].entries.length;
  };

  test("is shorter for a smaller tile", () => {
    expect(lengthOver(2)).toBeLessThan(lengthOver(128) / 2);
  });

  test("leaves to the renderer exactly the pixels that no tile settled", () => {
    const moment = momentOf(45, 27);
    const prover = new Prover(shader, moment);
    const steps = [...tilePicture(prover, moment, 2)];
    const leftovers = steps.flatMap(({ leftovers = [] }) => leftovers);
    const areas = [...leftovers, ...steps.flatMap(({ settled }) => settled)];
    expect(areas.reduce((sum, { width, height }) => sum + width * height, 0)).toBe(45 * 27);
    const batches = [...renderLeftovers(prover.drawing, leftovers)];
    expect(batches.length).toBeLessThan(leftovers.length / 2);
    const reference = new CpuRenderer(shader.program, shader.scene, moment);
    for (const { region, frame } of batches)
      expect(frame.pixels).toEqual(reference.render(region).pixels);
  });
});

test("a march that corrects itself, and a finite difference at its end, stay narrow", () => {
  const text = `${MAIN} {
    let ray = normalize(vec3f(pos.xy * 0.01 + 0.3, 1.5));
    var t = 0.0;
    for (var i = 0; i < 60; i++) {
      let height = 1.0 - ray.y * t;
      if height < 0.001 { break; }
      t += height;
    }
    return vec4f(1.0 - ray.y * t, (t + 0.001) - (t - 0.001), 0.0, 1.0);
  }`;
  const { bound } = new Prover(shaderOf(text), MOMENT).bound({ x: 64, y: 98, width: 2, height: 2 });
  const [gap, difference] = bound.map(({ lo, hi }) => hi - lo);
  expect(gap).toBeLessThan(0.01);
  expect(difference).toBeLessThan(1e-5);
});

test.each([
  [
    "let h = fract(sin(pos.x * 12.9) * 43758.5); return vec4f(h * 0.5 + 0.1);",
    "fract(sin(pos.x * 12.9) * 43758.5)",
  ],
  ["let r = sqrt(pos.x - 3); return vec4f(r * 2 + pos.y);", "sqrt(pos.x - 3)"],
  ["let e = step(3, pos.x); return vec4f(e * 0.5 + pos.y * 0.001);", "step(3, pos.x)"],
  ["var v = 0.0; if pos.x < 3 { v = 1; } return vec4f(v * 0.5);", "pos.x < 3"],
  ["return vec4f(1 / (pos.x - 3) + pos.y);", "1 / (pos.x - 3)"],
])("the width of `%s` is blamed on `%s`", (body, blamed) => {
  const text = `${MAIN} { ${body} }`;
  const { span } = new Prover(shaderOf(text), MOMENT).bound({
    x: 0,
    y: 0,
    width: 8,
    height: 8,
  }).blame;
  expect(text.slice(span.start, span.end)).toBe(blamed);
});
