import { expect, test } from "vitest";
import { toProblem } from "../../src/dialects/places";
import { prepare } from "../../src/shader/prepare";
import { hasError } from "../../src/text/diagnostic";
import { times } from "../../src/text/lists";
import { FILE, inFragment } from "../support/marked-text";
import { mutated, seededDice } from "../support/mutate";
import { probe, shaderOf } from "../support/observe";
import { VARIED_SHADERS } from "../support/varied-shaders";

const ANNOTATED = `struct Light { color: vec3f, power: f32 }
@group(0) @binding(0) var<uniform> lights: array<Light, 2>; // @set lights[1].color = vec3(1, 0, 2)
override n = 2; // @range n = 1..4 @set n = 3 @print
// @set lights[0] = {"color": [1, 2, 3], "power": 4}
struct Out { @builtin(position) p: vec4f, @location(0) uv: vec2f }
@vertex fn vs(@builtin(vertex_index) i: u32) -> Out { // @print
  let p = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
  return Out(vec4f(p, 0, 1), p);
}
@fragment fn fs(in: Out) -> @location(0) vec4f {
  var sum = vec3f(); // @print sum.xy, lights[n - 2].power
  for (var i = 0; i < n; i++) { // @print i, i < n @assert i < 9
    sum += lights[i].color / in.uv.x; // @allow index, divide-by-zero @print i#1, array<f32, 2>(1, 2)
  }
  // @print &sum, length(sum)
  return vec4f(sum, 1);
}`;

/** Prepares the text, which must give a shader or else a reason with a place in the text. */
function check(text: string): boolean {
  const { source, diagnostics, obstacle, shader } = prepare({ file: FILE, text, loopLimit: 16 });
  expect(Boolean(shader), text).toBe(!hasError(diagnostics) && !obstacle);
  for (const diagnostic of diagnostics) {
    const { start, end } = diagnostic.span;
    expect(0 <= start && start <= end && end <= text.length, text).toBe(true);
    expect(toProblem(source, diagnostic).message, text).not.toMatch(/undefined|No item|\[object/);
  }
  return Boolean(shader);
}

test.each(Object.entries({ ...VARIED_SHADERS, annotated: ANNOTATED }))(
  "slips in typing the %s shader give diagnostics, never an exception",
  (_, text) => {
    const roll = seededDice(text.length);
    const outcomes = times(250, () => check(mutated(text, roll)));
    expect(new Set(outcomes)).toEqual(new Set([true, false]));
  },
);

test.each([
  ["nothing", ""],
  ["a null character", "fn f() {\0}"],
  ["half a surrogate pair", "fn \uD83C() {}"],
  ["deep parentheses", `const a = ${"(".repeat(9000)}1${")".repeat(9000)};`],
  ["deep blocks", `fn f() ${"{".repeat(9000)}`],
  ["deep templates", `alias A = ${"array<".repeat(9000)}f32${">".repeat(9000)};`],
  ["a long sum", inFragment(`let a = pos.x${" + pos.x".repeat(9000)}; // @print a`)],
  ["a huge value", inFragment("let a = array<array<f32, 60000>, 60000>();")],
])("%s gives a reason and no shader", (_, text) => {
  expect(check(text)).toBe(false);
});

test.each([
  ["a long sum", `1${" + pos.x".repeat(9000)}`],
  ["deep parentheses", `${"(".repeat(9000)}1${")".repeat(9000)}`],
  ["a huge value", "big"],
])("a print of %s is a warning", (_, expression) => {
  const big = "var<private> big: array<array<f32, 60000>, 60000>;";
  const text = big + inFragment(`// @print ${expression}`);
  const { diagnostics, shader } = prepare({ file: FILE, text });
  expect(diagnostics.map(({ severity }) => severity)).toEqual(["warning"]);
  expect(shader.prints).toEqual([]);
});

test("a sum as long as Dawn allows is run", () => {
  const text = inFragment(`let a = 0.0${" + pos.x * 2".repeat(500)}; // @print`);
  expect(probe(shaderOf(text)).prints[0].values).toEqual([[4500]]);
});

test("a print on each of many lines keeps its own value", () => {
  const lines = times(1000, (index) => `let a${index} = i32(pos.x) + ${index}; // @print`);
  const { prints } = probe(shaderOf(inFragment(lines.join("\n"))));
  expect(prints.map(({ values }) => values[0][0])).toEqual(times(1000, (index) => 4 + index));
});
