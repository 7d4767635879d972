import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { between } from "../../src/ops/scalar/interval";
import { Inspector } from "../../src/proof/inspector";
import { declaredRanges } from "../support/declared-ranges";
import { momentOf, shaderOf } from "../support/proof";

const PICTURE = { x: 0, y: 0, width: 8, height: 8 };

/** `x` runs from -3.5 to 3.5 across the picture. */
function inspect(body: string, region = PICTURE, above = "") {
  const text = `diagnostic(off, derivative_uniformity);
    ${above}
    @fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
      let x = pos.x - 4.0;
      var r = 0.0;
      ${body}
      return vec4f(r);
    }`;
  const shader = shaderOf(text);
  const found = new Inspector(shader, momentOf(8), shader).inspect(
    region,
    declaredRanges(shader.scene),
  );
  return { ...found, alarms: found.hazards.filter((own) => own.mayHappen).map(({ kind }) => kind) };
}

test("sound.wgsl raises no alarm, in one run over every pixel and time", () => {
  const shader = shaderOf(
    readFileSync(join(import.meta.dirname, "../cases/faults/sound.wgsl"), "utf8"),
  );
  const { hazards, assertions } = new Inspector(shader, momentOf(512), shader).inspect(
    { x: 0, y: 0, width: 512, height: 512 },
    declaredRanges(shader.scene),
  );
  expect(hazards.filter(({ mayHappen }) => mayHappen)).toEqual([]);
  expect(assertions.map(({ value }) => value)).toEqual([[between(1, 1)], [between(1, 1)]]);
});

describe("hazards", () => {
  test.each([
    "if x > 0 { r = log(x); }",
    "if x < 0 { return vec4f(); } r = sqrt(x);",
    "if x > 0 && pos.y < 3 { r = sqrt(x); }",
    "if x < 0 || pos.y < 3 { return vec4f(); } r = sqrt(x);",
    "if abs(x) <= 1 { r = acos(x); }",
    "let y = x * 2; if x >= 0 { r = sqrt(y); }",
    "r = select(0.0, sqrt(x) * 2 + 1, x > 0);",
    "r = select(sqrt(vec2f(x, -x)), vec2f(), vec2f(x, -x) < vec2f()).y;",
    "var t = array(1.0, 2.0); let i = u32(pos.x); r = select(0.0, t[i], i < 2);",
    "let w = fwidth(x); if x < 0 { discard; } r = sqrt(x) + w;",
    "for (var i = 0; i < i32(pos.x); i++) { r += 1; }",
  ])("none in `%s`", (body) => {
    expect(inspect(body).alarms).toEqual([]);
  });

  test.each([
    ["if x >= -1 { r = sqrt(x); }", "domain"],
    ["r = select(0.0, sqrt(x), x < 1);", "domain"],
    ["let s = sqrt(x); r = select(0.0, s, x > 0) + s;", "domain"],
    ["let s = sqrt(x); if x < 0 { return vec4f(); } r = select(0.0, s, x > 0);", "domain"],
    ["if x > 1 { r = dpdx(x); }", "domain"],
    ["var t = array(1.0, 2.0); r = t[u32(pos.x)];", "index"],
    ["r = exp(x * 100);", "overflow"],
    ["while x > 0 { r += 1; }", "loop-limit"],
  ])("`%s` may have one of %s", (body, kind) => {
    expect(inspect(body).alarms).toContain(kind);
  });

  test("a helper lane's is not the pixel's", () => {
    const body = "r = sqrt(x - 1) + fwidth(x);";
    expect(inspect(body, { x: 5, y: 0, width: 1, height: 1 }).alarms).toEqual([]);
    expect(inspect(body, { x: 4, y: 0, width: 1, height: 1 }).alarms).toContain("domain");
  });
});

test("a print has the join of its values, unless no pixel reaches it", () => {
  const { prints } = inspect(`
    r = x; // @print
    if x > 1.5 {
      r = 2; // @print
    }
    if x > 9 {
      r = 3; // @print
    }`);
  expect(prints.map(({ isReached }) => isReached)).toEqual([true, true, false]);
  expect(prints.slice(0, 2).map(({ value }) => value)).toEqual([
    [between(-3.5, 3.5)],
    [between(2, 2)],
  ]);
});

test("arms that no pixel takes, and clamps that always saturate, are told apart", () => {
  const { branches, clamps } = inspect(
    "if x > 0 { r = saturate(x + 1); } if x < 9 { r += clamp(x, -1, 1); }",
  );
  expect(branches).toMatchObject([
    { mayBeTrue: true, mayBeFalse: true },
    { mayBeTrue: true, mayBeFalse: false },
  ]);
  expect(clamps).toMatchObject([
    { mayBeLow: false, mayBeHigh: true, mayPass: false },
    { mayBeLow: true, mayBeHigh: true, mayPass: true },
  ]);
});

test.each(["uniform", "storage"])("one pixel has all of a range in %s memory", (space) => {
  const above = `// @range u.k = 1..3
    struct Inputs { other: vec2f, k: f32 }
    @group(0) @binding(0) var<${space}> u: Inputs;`;
  const { prints } = inspect("r = u.k * x; // @print", { x: 4, y: 0, width: 1, height: 1 }, above);
  expect(prints[0].value).toEqual([between(0.5, 1.5)]);
});

test("a range that moves the triangles leaves only the pixel's position known", () => {
  const shader = shaderOf(`// @range shift = 0..4
    @group(0) @binding(0) var<uniform> shift: f32;
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      let x = f32(i & 1) + shift; // @print
      return vec4f(x - 3, f32(i >> 1), 0, 1);
    }
    @fragment fn fs(@builtin(position) pos: vec4f) -> @location(0) vec4f {
      let x = pos.x; // @print
      return vec4f(x);
    }`);
  const [inspector, ranges] = [
    new Inspector(shader, momentOf(8), shader),
    declaredRanges(shader.scene),
  ];
  expect(inspector.inspect(PICTURE, ranges).prints[1].value).toEqual([between(0.5, 7.5)]);
  const vertices = [0, 1].map((vertex) => ({ vertex, instance: 0 }));
  expect(inspector.inspectVertices(vertices, ranges).prints[0].value).toEqual([between(0, 5)]);
});
