import { describe, expect, test } from "vitest";
import { toRequest } from "../../src/api/options";
import { toProblem } from "../../src/dialects/places";
import { prepare } from "../../src/shader/prepare";
import { prepareFiles, stage, told } from "../support/linked";

const returning = (name: string, value: string) => `fn ${name}() -> i32 { return ${value}; }`;

describe("names", () => {
  test("`package` has one root, though a module has a neighbour of the same name", () => {
    const texts = {
      "/p/m.wesl": `import package::lights::point::g;\n${stage("// @print g()")}`,
      "/p/lights/point.wesl": `import package::util::f;\n${returning("g", "f()")}`,
      "/p/util.wesl": returning("f", "1"),
      "/p/lights/util.wesl": returning("f", "2"),
    };
    expect(told(texts)).toEqual(["/p/m.wesl:3 g() = 1"]);
  });

  test.each([
    ["import package::a::f;", /^m.wesl:3 x = 1$/],
    ["import package::b::f;", /^m.wesl:1:23 `f` also names an earlier import/],
    [returning("f", "3"), /^m.wesl:1:1 `f` also names a declaration/],
  ])("an import is warned of only if %s gives its name another meaning", (rival, first) => {
    const main = `import package::a::f; ${rival}\n${stage("let x = f(); // @print")}`;
    const others = { "a.wesl": returning("f", "1"), "b.wesl": returning("f", "2") };
    expect(told({ "m.wesl": main, ...others })[0]).toMatch(first);
  });

  test("a print after a block means what the block's local was hiding", () => {
    const main = `import package::a::J as K;\n${stage("if true { let K = 2; } // @print K")}`;
    expect(told({ "m.wesl": main, "a.wesl": "const J = 1;" })).toEqual(["m.wesl:3 K = 1"]);
  });

  test.each([
    ["an import", "import package::a::k;", "j", ""],
    ["a parameter", "", "k", ""],
    ["a later constant", "", "j", "const k = 1;"],
  ])("a conditional block's local does not take the place of %s", (_, above, parameter, below) => {
    const f = `fn f(${parameter}: i32) -> i32 { { @if(true) { let k = 2; } return k; } }`;
    const main = `${above} ${f} ${below}\n${stage("// @print f(1)")}`;
    expect(told({ "m.wesl": main, "a.wesl": "const k = 1;" })).toEqual(["m.wesl:3 f(1) = 1"]);
  });

  test("a module's `@set` does not reach an input of the shader's", () => {
    const main = `import package::a::f; override k = 1;\n${stage("f(); // @print k")}`;
    expect(told({ "m.wesl": main, "a.wesl": "// @set k = 2\nfn f() {}" })).toEqual([
      expect.stringMatching(/^a.wesl:1:4 .*`k`/),
      "m.wesl:3 k = 1",
    ]);
  });

  test("a previewed function's argument is never made by the user's own `floor`", () => {
    const text = "fn floor(x: f32) -> f32 { return 7.0; }\nfn f(i: i32) -> i32 { return i; }";
    const { obstacle } = prepareFiles({ "m.wgsl": text }, { entry: "f" });
    expect(obstacle?.message).toMatch(/WGSL's `floor`, which this hides/);
  });
});

test.each([
  ["position = 4", "let a = pos.x;", "4.5"],
  ["x = 4", "let a = pos. x;", "4.5"],
  ["fract", "let a = fract(pos.x);", "0.5"],
  ["fract = floor", "let a = fract(pos.x);", "4"],
  ["N = 4", "var a = 9 %N% 3; switch 4 { case %N%: { a += 10; } default {} } a *= 1;", "11"],
])("`@define %s` changes only what it should in %s", (define, code, value) => {
  expect(told({ "m.wgsl": `// @define ${define}\n${stage(`${code} // @print a`)}` })).toEqual([
    `m.wgsl:3 a = ${value}`,
  ]);
});

describe("naga_oil", () => {
  const after = (lines: string[], value: string) =>
    told({ "m.wgsl": [stage(`let a = ${value}; // @print`), ...lines].join("\n") });

  test("a branch that is not taken defines and includes nothing", () => {
    const dead = ["#else", "// @define N = 2", '// @include "no.wgsl"', "#endif"];
    expect(after(["#ifndef A", "// @define N = 1", ...dead], "#{N}")).toEqual(["m.wgsl:2 a = 1"]);
  });

  test("a def's name may have any letters", () => {
    const lines = ["// @define GRÖSSE = 3", "#ifdef GRÖSSE", "const K = #GRÖSSE;", "#endif"];
    expect(after(lines, "K")).toEqual(["m.wgsl:2 a = 3"]);
  });

  test.each([
    ["MAX_RECT_LIGHTS", /`MAX_RECT_LIGHTS` is not declared/],
    ["PI", /^m.wgsl:2:9 naga_oil puts in a def only for `#\{PI\}`/],
  ])("a bare %s is no def", (name, message) => {
    expect(after(["#define PI 3", "#ifdef A", "#endif"], name)).toEqual([
      expect.stringMatching(message),
    ]);
  });

  test("a missing module is not sought in npm", () => {
    expect(after(["#import far::away::f"], "f()")).toEqual([
      expect.stringMatching(/`far::away`. No file has that `#define_import_path`/),
    ]);
  });
});

test.each([
  "struct float3 { x: f32 } fn f(a: float3) {}",
  "fn f(a: package::types::float3) {}",
  "@group(0) @binding(0) var screen: Image; fn f() { textureStore(screen, vec2u(), vec4f()); }",
  "import package::bevy_like::f;",
])("%s is in no dialect", (text) => {
  expect(prepareFiles({ "m.wesl": text }).source.link?.dialect).toBeUndefined();
});

test("a block that is left open is not blamed on the next file", () => {
  expect(told({ "m.wgsl": '// @include "a.wgsl"\nfn g() {\n', "a.wgsl": "fn h() {}" })).toEqual([
    expect.stringMatching(/^m.wgsl:2:8 This block is never closed/),
  ]);
});

test("the API counts no column for a byte-order mark", () => {
  const { source, diagnostics } = prepare(toRequest("\uFEFFconst a = nope;", {}));
  expect(toProblem(source, diagnostics[0])).toMatchObject({ line: 1, column: 11 });
});
