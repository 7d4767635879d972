import { describe, expect, test } from "vitest";
import { plainSetting } from "../../src/cpu/stage";
import { finish } from "../../src/cpu/work";
import { channelGap, sampleOf } from "../../src/portability/difference";
import { Explainer } from "../../src/portability/explainer";
import { survey } from "../../src/portability/survey";
import { shaderOf } from "../support/observe";
import { differingPixels } from "../support/pictures";

const MOMENT = { width: 48, height: 32, time: 0 };
const SPREAD = [
  [4, 6],
  [13, 27],
  [22, 9],
  [31, 18],
  [45, 3],
];

/** `p` is the pixel's centre, and `uv` runs from 0 to 1. */
const shading = (body: string, before = "") => `${before}
@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
  let p = pos.xy; let uv = p / vec2f(48, 32); var v = 0.0;
  ${body};
  return vec4f(v, v, v, 1);
}`;

/** Each cause among these pixels, commonest first, as `kind: amplifier <- source`. */
function causes(text: string, pixels = SPREAD, gap = 0): string[] {
  const { program, scene, source } = shaderOf(text, { loopLimit: 1000 });
  const explainer = new Explainer(plainSetting(program, scene, MOMENT));
  const sample = pixels.map((pixel) => ({ pixel, gap }));
  return finish(survey(explainer, sample, source.lines)).map(({ cause }) => {
    if (!cause?.span) return cause?.kind ?? "none";
    const from = cause.source ? ` <- ${cause.source.name}` : "";
    return `${cause.kind}: ${source.text.slice(cause.span.start, cause.span.end)}${from}`;
  });
}

test("a tanh is blamed only where its argument would overflow a cosh", () => {
  expect(causes(shading("v = tanh(90 + p.x)"))).toEqual(["inner-overflow: tanh(90 + p.x) <- tanh"]);
  expect(causes(shading("v = tanh(40 + p.x)"))).toEqual(["none"]);
});

describe("a hash is named where it drops the leading digits", () => {
  test.each([
    ["v = fract(sin(dot(uv, vec2(12.9898, 78.233))) * 43758.5453)", /^hash: fract\(.* <- sin$/],
    ["let s = cos(p.x + p.y * 57) * 9123.7; v = s - floor(s)", /^hash: s - floor\(s\) <- cos$/],
    ["v = abs(sin(p.x * 3.1 + p.y) * 5000) % 1", /^hash: .* % 1 <- sin$/],
    ["v = modf(abs(sin(p.x + p.y * 7)) * 1e4).fract", /^hash: modf.* <- sin$/],
    ["v = f32(u32(abs(sin(p.x + p.y * 7)) * 1e6) & 255) / 255", /^hash: .* & 255 <- sin$/],
    ["v = f32((bitcast<u32>(uv.x * 1.7) * 2654435761) >> 8) / 16777216", /^hash: .*2654435761 </],
    ["v = sin(uv.x * uv.y * 3e6 + 1e6)", /^hash: sin\(/],
    [
      "var q = fract(p.xyx * 0.1031); q += dot(q, q.yzx + 133.33); v = fract((q.x + q.y) * q.z)",
      /^hash: fract\(\(q.x \+ q.y\) \* q.z\) <- [^s]/,
    ],
  ])("%s", (body, expected) => expect(causes(shading(body))[0]).toMatch(expected));

  test("through calls, a loop, an array and a blend, past sines that do no harm", () => {
    const before = `fn wave(x: f32) -> f32 { return cos(x); }
      fn scatter(x: ptr<function, f32>) { *x = fract(wave(*x) * 31415.9); }`;
    const body = `var cells: array<f32, 3>;
      for (var i = 0; i < 3; i++) { var x = floor(p.x / 4) + f32(i) + 1; scatter(&x); cells[i] = x; }
      v = mix(cells[i32(p.y) % 3], sin(uv.x * 6), 0.5) + 0.1 * sin(p.y)`;
    expect(causes(shading(body, before))).toEqual(["hash: fract(wave(*x) * 31415.9) <- cos"]);
  });

  test("a sine that only feeds one is not its source", () => {
    const body = "v = fract(cos(sin(uv.x * 3) * 9 + p.y) * 43758.5)";
    expect(causes(shading(body))).toEqual([expect.stringMatching(/^hash: fract.* <- cos$/)]);
  });

  test("where it decides a branch or a discard", () => {
    const hash = "fract(sin(p.x + p.y * 57) * 43758.5)";
    for (const use of ["{ v = 1; }", "{ discard; }", "{ return vec4f(1); }"])
      expect(causes(shading(`if (${hash} > 0.5) ${use}`))).toEqual([`hash: ${hash} <- sin`]);
  });

  test("in a compute stage", () => {
    const text = `@group(0) @binding(0) var image: texture_storage_2d<rgba8unorm, write>;
      @compute @workgroup_size(4, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
        textureStore(image, id.xy, vec4f(fract(sin(f32(id.x + id.y * 9)) * 43758.5)));
      }`;
    expect(causes(text)).toEqual([expect.stringMatching(/^hash: fract.* <- sin$/)]);
    expect(causes(text.replace("43758.5", "0.4 + 0.5"))).toEqual(["none"]);
    expect(causes(text.replace("id.xy", "id.xy / 2"), [[4, 6]])).toEqual(["race"]);
  });
});

test.each([
  "v = uv.x * 0.8 + 0.1; for (var i = 0; i < 60; i++) { v = 3.99 * v * (1 - v); }",
  "var z = uv; var n = 0; loop { z = abs(z) / dot(z, z) - 0.8; n++; if (n > 80) { break; } } v = z.x",
  "v = uv.y; var i = 0; while (i < 30) { v = cos(v * 5 + uv.x); i++; }",
])("chaos is told from a hash: %s", (body) => {
  expect(causes(shading(body))[0]).toMatch(/^iteration: /);
});

test.each([
  ["v = (p.x * 0.02 + 1e6) - 1e6", /^cancellation: \(.*\) - 1e6 <- \+$/],
  ["let x = uv.x + 1; v = (sqrt(x + 1e-6) - sqrt(x)) * 1e6", /^cancellation: sqrt.* - sqrt\(x\) </],
  ["v = sin(p.x * 3.14159 * 2) * 200 + 0.5", /^steep: .* \* 200 <- sin$/],
  ["v = pow(cos(uv.x * 0.05), 300)", /^steep: pow.* <- cos$/],
])("%s", (body, expected) => expect(causes(shading(body))[0]).toMatch(expected));

test.each([
  ["v = floor((p.x - 0.5) / 3) / 16", "floor((p.x - 0.5) / 3) <- /"],
  ["v = fract((p.x - 0.5) / 3)", "fract((p.x - 0.5) / 3) <- /"],
  ["v = f32(i32((p.x - 0.5) / 3) % 2)", "i32((p.x - 0.5) / 3) <- /"],
  ["v = step(4.0, (p.x - 0.5) / 3)", "step(4.0, (p.x - 0.5) / 3) <- /"],
  ["let d = length(p - vec2(9.5, 2.5)) - 5; if (d < 0) { v = 1; }", "d < 0 <- length"],
  ["while (v < (p.x - 0.5) / 3) { v += 1; } v /= 16", "v < (p.x - 0.5) / 3 <- /"],
])("a knife edge is one only at the pixels on it: %s", (body, expected) => {
  expect(causes(shading(body), [[12, 6]])).toEqual([`knife-edge: ${expected}`]);
  expect(causes(shading(body), [[13, 6]])).toEqual(["none"]);
});

test.each([
  "v = 0.5 + 0.5 * sin(uv.x * 6.28)",
  "v = 0.5 + 0.5 * sin(p.x * 40 + 1000) * cos(p.y * 9)",
  "v = fract(sin(uv.x) * 0.4 + 0.5)",
  "let unused = fract(sin(p.x) * 43758.5); v = uv.x + unused * 0.001",
  "v = select(fract(sin(p.x) * 43758.5), uv.y, p.x > 0)",
  "var h = u32(p.x) * 747796405 + u32(p.y); h = (h ^ (h >> 13)) * 277803737; v = f32(h) / 4294967296",
  "for (var i = 0; i < 200; i++) { v = 0.5 * cos(v + uv.x); }",
  "v = floor(p.x / 4) / 12 + fract(p.y / 8)",
  "let lost = sqrt(-p.x); v = uv.x",
])("nothing is blamed in %s", (body) => expect(causes(shading(body))).toEqual(["none"]));

test("a small error does not explain a great difference", () => {
  const text = shading("v = sin(p.x * 3.14159 * 2) * 60 + 0.5");
  expect(causes(text, SPREAD, 0.02)[0]).toMatch(/^steep/);
  expect(causes(text, SPREAD, 0.9)).toEqual(["none"]);
});

test.each([
  ["v = pow(uv.x - 2, 2)", "pow(uv.x - 2, 2)"],
  ["let lost = log(-p.x); v = clamp(sqrt(-uv.x), 0, 1)", "sqrt(-uv.x)"],
  ["var a = array(0.2, 0.7); v = a[i32(p.x)]", "a[i32(p.x)]"],
  ["let f = bitcast<f32>(-i32(p.x)); v = f32(bitcast<i32>(f))", "bitcast<i32>(f)"],
])("a hazard that reaches the colour is the cause: %s", (body, expected) => {
  expect(causes(shading(body))).toEqual([`hazard: ${expected}`]);
});

describe("sampling", () => {
  const TEXTURE = `@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;`;
  const EVERY = Array.from({ length: 24 }, (_, index) => [index * 2, (index * 7) % 32]);
  const found = (body, before = "") =>
    causes(shading(body, `${before}\n${TEXTURE}`), EVERY).filter((cause) => cause !== "none");

  test("the level of a minified texture", () => {
    expect(found("v = textureSample(t, s, uv * 1.3).r")[0]).toMatch(/^mip: textureSample/);
  });

  test("the nearest texel, on the line between two", () => {
    const body = "v = textureSampleLevel(t, s, floor(p) / 16, 0).r";
    expect(found(body, "// @set s.filter = nearest")[0]).toMatch(/^filtering: textureSampleLevel/);
  });

  test("a derivative that may be coarse or fine", () => {
    expect(found("v = dpdx(p.x * p.y) / 32")[0]).toMatch(/^derivative: dpdx/);
    expect(found("v = dpdxFine(p.x * p.y) / 32")).toEqual([]);
  });
});

describe("triangles", () => {
  const drawing = (corners: string, vertex = "", count = 3) => `// @set scene:vertices = ${count}
    struct Out { @builtin(position) pos: vec4f, @location(0) shade: f32 }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
      var at = array(${corners})[i]; var shade = 0.25 + f32(i / 3) / 2; ${vertex};
      return Out(vec4f(at.x / 24 - 1, 1 - at.y / 16, 0.5, 1), shade);
    }
    @fragment fn fs(in: Out) -> @location(0) vec4f { return vec4f(in.shade); }`;
  const HALF = "vec2f(0, 0), vec2f(0, 32), vec2f(32, 32)";

  test("an edge is a cause only where it passes through a centre, and parts two colours", () => {
    expect(causes(drawing(HALF), [[9, 9]])).toEqual(["edge"]);
    expect(causes(drawing(HALF), [[8, 9]])).toEqual(["none"]);
    const square = `${HALF}, vec2f(0, 0), vec2f(32, 32), vec2f(32, 0)`;
    expect(causes(drawing(square, "", 6), [[9, 9]])).toEqual(["edge"]);
    expect(causes(drawing(square, "shade = 1", 6), [[9, 9]])).toEqual(["none"]);
  });

  test("a corner behind the eye may be snapped, which moves what is interpolated", () => {
    const text = (w: number) => `struct Out { @builtin(position) pos: vec4f, @location(0) u: f32 }
      @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
        let at = array(vec4f(-1, -1, 0, 1), vec4f(1, -1, 0, 1), vec4f(0, 3, 0, ${w}))[i];
        return Out(at, f32(i / 2));
      }
      @fragment fn fs(in: Out) -> @location(0) vec4f { return vec4f(sin(in.u * 900)); }`;
    const pixels = [12, 14, 16, 18].map((y) => [24, y]);
    expect(causes(text(-1), pixels)[0]).toMatch(/<- interpolation$/);
    expect(causes(text(1), pixels)).toEqual(["none"]);
  });

  test("two at one depth", () => {
    const text = `// @set scene:depth = less-equal\n${drawing(`${HALF}, ${HALF}`, "", 6)}`;
    expect(causes(text, [[4, 20]])).toEqual(["depth"]);
  });

  test("a hash in the vertex stage, whether it colours a corner or moves it", () => {
    const hash = "fract(sin(f32(i) + 1) * 43758.5)";
    for (const use of [`shade = ${hash}`, `at += ${hash} * 8`])
      expect(causes(drawing(HALF, use), [[12, 24]])).toEqual([`hash: ${hash} <- sin`]);
  });
});

test("pictures differ by more than two levels, or by what is not a number", () => {
  const row = (...reds) => Float32Array.from(reds.flatMap((red) => [red, 0, 0, 1]));
  const differing = differingPixels(
    row(0.5, 0.5, NaN, NaN, 100, Infinity),
    row(0.507, 0.509, NaN, 0, 100.5, 1),
  );
  expect(differing).toEqual([1, 3, 5]);
  expect(channelGap(2, 4)).toBe(0.5);
});

test("a sample has one from each stretch", () => {
  const all = Array.from({ length: 100 }, (_, index) => index);
  expect(sampleOf(all, 10).map((index) => Math.floor(index / 10))).toEqual(all.slice(0, 10));
  expect(sampleOf([3, 4], 10)).toEqual([3, 4]);
});
