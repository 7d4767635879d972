import { describe, expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { finish } from "../../src/cpu/work";
import { MARKS } from "../../src/ir/variants/hazard-marks";
import { allowanceIn, hazardPixels, unallowedHazards } from "../../src/shader/hazards";
import { compiledBackend as backend } from "../../src/wasm/backend";
import { shaderOf } from "../support/backends";
import { randomShader } from "../support/random-shader";

const MOMENT = { width: 11, height: 9, time: 0 };

/** Every mark that is not `possible` must be what a probe finds. Gives how many there are of each. */
function countMarks(text: string, loopLimit = 20): number[] {
  const shader = shaderOf(text, loopLimit);
  const renderer = new CpuRenderer(shader.program, shader.scene, MOMENT, shader, { backend });
  const marks = [...finish(renderer.hazardMarks(allowanceIn(shader.source)))];
  const probed = marks.map((_, index) => {
    const { hazards } = renderer.probe([index % MOMENT.width, Math.floor(index / MOMENT.width)]);
    return Number(unallowedHazards(shader.source, hazards).length > 0);
  });
  expect(
    marks.map((mark, index) => (mark === MARKS.possible ? probed[index] : mark)),
    text,
  ).toEqual(probed);
  if (marks.includes(MARKS.possible))
    expect([...finish(hazardPixels(shader.source, renderer))]).toEqual(probed);
  return Object.values(MARKS).map((kind) => marks.filter((mark) => mark === kind).length);
}

const fragment = (body: string): string => `
  @group(0) @binding(0) var t: texture_2d<f32>;
  @group(0) @binding(1) var s: sampler;
  fn root(x: f32) -> f32 { return sqrt(x); }
  @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
    let x = p.x - 3;
    ${body}
  }`;

describe("hazard marks", () => {
  test.each([
    ["a domain error that a clamp erases", "return vec4f(saturate(root(x)));", 27],
    ["the unchosen side of a select", "return vec4f(select(0, sqrt(x), x > 0));", 0],
    ["the chosen side of a select", "return vec4f(select(0, sqrt(x), x > -1));", 9],
    ["a result that is never used", "_ = log(x); return p;", 27],
    ["an index", "return vec4f(array(1.0, 2, 3, 4)[i32(x + 0.5)]);", 63],
    ["an overflow", "return vec4f(exp(p.x * 10));", 18],
    ["an allowed one", "return vec4f(sqrt(x)); // @allow domain", 0],
    ["an assertion", "return p; // @assert root(x) < 7", 27],
    ["a stopped loop", "while x < -2 {}\nfor (var i = 0; i < 2; i++) {} return p;", 9],
    [
      "what comes before a discard, and not after",
      "let a = log(p.y - 1); if x < 0 { discard; } return vec4f(a + sqrt(x));",
      11,
    ],
    [
      "a sample without its neighbours",
      "if p.y > 1 { return textureSample(t, s, p.xy); } return p;",
      11,
    ],
  ])("are exact for %s", (_, body, count) => {
    expect(countMarks(fragment(body))).toEqual([99 - count, count, 0]);
  });

  test("leave to a probe what is passed over again and again", () => {
    const body =
      "var sum = 0.0; for (var i = 0; i < 3; i++) { sum += select(0, sqrt(x), x > 0); } return vec4f(sum);";
    expect(countMarks(fragment(body))).toEqual([72, 0, 27]);
  });

  test("are those of the fragment that shows", () => {
    const counts = countMarks(`// @set scene:vertices = 6
      struct In { @builtin(position) p: vec4f, @location(0) @interpolate(flat) layer: u32 }
      struct Out { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
      @vertex fn vs(@builtin(vertex_index) i: u32) -> In {
        return In(vec4f(array(vec2f(-1), vec2f(3, -1), vec2f(-1, 3))[i % 3], 0, 1), i / 3);
      }
      @fragment fn fs(in: In) -> Out {
        let value = sqrt(select(in.p.y - 4, in.p.x - 2, in.layer == 1));
        if in.layer == 1 && in.p.y < 2 { discard; }
        return Out(vec4f(value), u32(in.p.x < 9 || in.layer == 0));
      }`);
    expect(counts).toEqual([59, 36, 4]);
  });

  test("are those of the invocation that stored a texel", () => {
    const counts = countMarks(`@group(0) @binding(0) var t: texture_storage_2d<rgba8unorm, write>;
      @compute @workgroup_size(4, 3) fn main(@builtin(global_invocation_id) id: vec3u) {
        if any(id.xy >= textureDimensions(t)) { return; }
        textureStore(t, id.xy, vec4f(1));
        workgroupBarrier();
        _ = 1 / (id.x % 4);
      }`);
    expect(counts).toEqual([72, 27, 0]);
  });

  test("agree with probes of random shaders", { timeout: 600_000 }, () => {
    const seeds = Array.from({ length: Number(process.env.WASM_SEEDS ?? 12) }, (_, seed) => seed);
    const counts = seeds.map((seed) =>
      countMarks(
        seed % 2 ? randomShader(seed) : randomShader(seed).replaceAll("floor(", "dpdy("),
        seed % 3 ? 20 : 3,
      ),
    );
    expect(counts.filter(([none, certain]) => none > 0 && certain > 0).length).toBeGreaterThan(1);
  });
});
