import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/language/analyze";
import { layoutOf, partOffsets, scalarOffsets } from "../../src/language/layout";
import { typeName } from "../../src/ops/types";
import { prepare } from "../../src/shader/prepare";
import { INVALID_WGSL } from "../support/invalid-wgsl";
import { FILE, expectMarked, unmark } from "../support/marked-text";
import { VALID_WGSL } from "../support/valid-wgsl";

test.each(VALID_WGSL)("accepts %s", (text) => {
  expect(analyze(FILE, text).diagnostics).toEqual([]);
});

test.each(INVALID_WGSL)("rejects %s", (fixture, words) => {
  const { text, spans } = unmark(fixture);
  const analysis = analyze(FILE, text);
  expectMarked(analysis, spans, "error", [words]);
  expect(analysis.program).toBeUndefined();
});

describe("a constant's type and value", () => {
  function check(expression: string, type: string, ...value: (number | bigint)[]): void {
    const { program, diagnostics } = analyze(FILE, `enable f16; const c = ${expression};`);
    expect(diagnostics).toEqual([]);
    const [global] = program.globals;
    expect([typeName(global.type), ...global.initializer.constant]).toEqual([type, ...value]);
  }

  test.each<Parameters<typeof check>>([
    ["0XFFu", "u32", 255],
    ["0x1f", "abstract-int", 31n],
    ["0x1.f", "abstract-float", 1.9375],
    ["0x.8p-1f", "f32", 0.25],
    ["0x1p-1074", "abstract-float", 5e-324],
    ["1e3f", "f32", 1000],
    ["0.1f", "f32", Math.fround(0.1)],
    ["2049h", "f16", 2048],
    ["9007199254740993 + 2", "abstract-int", 9007199254740995n],
    ["16777217.0 - 16777216.0", "abstract-float", 1],
    ["16777217.0 - 16777216f", "f32", 0],
    ["-7 / 2", "abstract-int", -3n],
    ["-7 % 2", "abstract-int", -1n],
    ["7 / 2.0", "abstract-float", 3.5],
    ["1 << 40u", "abstract-int", 1n << 40n],
    ["0u - 1u", "u32", 0xffffffff],
    ["2147483647i + 1", "i32", -0x80000000],
    ["abs(-9223372036854775807 - 1)", "abstract-int", -(1n << 63n)],
    ["u32(-1i)", "u32", 0xffffffff],
    ["i32(-2.9)", "i32", -2],
    ["bitcast<u32>(1.0)", "u32", 0x3f800000],
    ["round(2.5)", "abstract-float", 2],
    ["sqrt(4)", "abstract-float", 2],
    ["max(1, 2u)", "u32", 2],
    ["vec3(1, vec2(2, 3)).zx * 2", "vec2<abstract-int>", 6n, 2n],
    ["vec2(1, 2) < vec2(2.0)", "vec2<bool>", 1, 0],
    ["mat2x2(1, 2, 3, 4) * vec2f(1, 10)", "vec2f", 31, 42],
    ["vec2f(1, 10) * mat2x2(1, 2, 3, 4)", "vec2f", 21, 43],
    ["transpose(mat2x3f(1, 2, 3, 4, 5, 6))", "mat3x2f", 1, 4, 2, 5, 3, 6],
    ["array(vec2(1), vec2(2u))[1]", "vec2u", 2, 2],
    ["frexp(8.0).exp", "abstract-int", 4n],
    ["false && 1 / 0 > 0", "bool", 0],
    ["true || sqrt(-1.0) > 0", "bool", 1],
  ])("%s is %s", check);
});

describe("layout", () => {
  function typeOf(members: string) {
    const text = `enable f16; struct In { a: f32, b: vec2f } struct S { ${members} } var<private> s: S;`;
    return analyze(FILE, text).program.globals[0].type;
  }

  test.each([
    ["a: f32, b: vec3f, c: f32", [0, 16, 28], 32],
    ["a: f16, b: vec3h, c: f16", [0, 8, 14], 16],
    ["a: f32, b: mat3x3f, c: mat3x2f, d: u32", [0, 16, 64, 88], 96],
    ["a: array<vec3f, 2>, b: array<f32, 3>", [0, 32], 48],
    ["a: f32, b: In, c: f32", [0, 8, 24], 32],
    ["@size(20) a: f32, b: f32, @align(64) c: f32", [0, 20, 64], 128],
  ])("of %s", (members, offsets, size) => {
    const type = typeOf(members);
    expect([partOffsets(type), layoutOf(type).size]).toEqual([offsets, size]);
  });

  test("pads each column of a matrix", () => {
    expect(scalarOffsets(typeOf("m: mat2x3f"))).toEqual([0, 4, 8, 16, 20, 24]);
  });

  test("gives the acceptance case its offsets", () => {
    const read = (path: string) =>
      readFileSync(new URL(`../cases/${path}`, import.meta.url), "utf8");
    const { inputs } = prepare({ file: FILE, text: read("print/layout.wgsl") });
    expect(Object.fromEntries(inputs.map(({ name, offset }) => [name, offset]))).toEqual(
      JSON.parse(read("expected.json")).offsets,
    );
  });
});
