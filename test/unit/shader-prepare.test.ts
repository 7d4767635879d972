import { expect, test } from "vitest";
import { toProblem } from "../../src/dialects/places";
import { prepare } from "../../src/shader/prepare";
import { hasError } from "../../src/text/diagnostic";
import { times } from "../../src/text/lists";
import { FILE, inFragment } from "../support/marked-text";
import { mutated, seededDice } from "../support/mutate";
import { probe, shaderOf } from "../support/observe";
import { VARIED_SHADERS } from "../support/varied-shaders";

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

test.each(Object.entries(VARIED_SHADERS))(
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
