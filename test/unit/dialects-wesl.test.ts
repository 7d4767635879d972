import { describe, expect, test } from "vitest";
import { locationOf, writtenNames } from "../../src/dialects/places";
import { planSave } from "../../src/extension/inputs/save-plan";
import { planPrints } from "../../src/extension/prints/plan";
import { applyEdits } from "../../src/text/edits";
import { type Texts, prepareFiles, stage, told } from "../support/linked";
import { probe } from "../support/observe";

const one = (pattern: RegExp) => [expect.stringMatching(pattern)];
/** The imports are on line 1, and the body starts on line 3. */
const shader = (imports: string, body: string, others: Texts = {}): Texts => ({
  "m.wesl": `${imports}\n${stage(body)}`,
  ...others,
});

describe("imports", () => {
  test("items, aliases, modules and inline paths all lead to the declaration", () => {
    const others = {
      "a/b.wesl": "const X = 1; const Y = 20; const Z = 300;",
      "c.wgsl": "const W = 4000;",
    };
    const body = "let s = X + why + b::Z + package::c::W; // @print s, why + b::Z, super::c::W";
    expect(told(shader("import package::a::{b, b::{X, Y as why}};", body, others))).toEqual([
      "m.wesl:3 s = 4321",
      "m.wesl:3 why + b::Z = 320",
      "m.wesl:3 super::c::W = 4000",
    ]);
  });

  test("modules may import each other, and what is unused need not compile or exist", () => {
    const others = {
      "a.wesl": "import package::m::K;\nfn f() -> i32 { return K; }\nfn broken() { 1 + ; }",
    };
    const imports = "import package::a::f; import gone::g; const K = 7;";
    expect(told(shader(imports, "let v = f(); // @print", others))).toEqual(["m.wesl:3 v = 7"]);
  });

  test("a path may stand in a template list", () => {
    const body = "let v = array<a::T, a::N>(1, 2); // @print";
    const others = { "a.wesl": "alias T = i32; const N = 2;" };
    expect(told(shader("import package::a;", body, others))).toEqual(["m.wesl:3 v = [1, 2]"]);
  });

  test("wesl.toml names the root, and `super` climbs folders", () => {
    const texts = {
      "p/src/x/m.wesl": stage("// @print package::k::K, super::super::k::K, super::k::K"),
      "p/wesl.toml": "root = './src' # not shaders",
      "p/src/k.wesl": "const K = 1;",
      "p/src/x/k.wesl": "const K = 2;",
    };
    expect(told(texts).map((line) => line.at(-1))).toEqual(["1", "1", "2"]);
  });

  test("a package's bundle is read and never run, and so are the packages that it needs", () => {
    const bundle = (modules: string) =>
      `throw new Error("ran"); export const weslBundle = { modules: { ${modules} } };`;
    const others = {
      "node_modules/my-noise/package.json":
        '{ "exports": { "./*": { "import": "./dist/*/b.js" } } }',
      "node_modules/my-noise/dist/hash/b.js": bundle(
        `"hash.wesl": "import me__base::K;\\nfn f(x: f32) -> f32 { return sqrt(K - x); }"`,
      ),
      "node_modules/@me/base/package.json": '{ "main": "b.js" }',
      "node_modules/@me/base/b.js": bundle(
        "'./lib.wgsl': `const K = package::two::K;`, 'two.wesl': 'const K = 4.0;'",
      ),
    };
    const texts = shader(
      "import my_noise::hash::f;",
      "let v = f(0.0); // @print\n_ = f(pos.x);",
      others,
    );
    expect(told(texts)).toEqual(["m.wesl:3 v = 2"]);
    const { shader: made, source } = prepareFiles(texts);
    expect(probe(made!).hazards!.map(({ span }) => locationOf(source, span).line)).toEqual([4]);
  });

  test("`constants` holds what is defined", () => {
    const body = "let n = constants::N; // @print";
    expect(told(shader("// @define N = 3u", body))).toEqual(["m.wesl:3 n = 3"]);
    const sum = shader("import constants::{N}; // @define N = 1 + 2", "let n = N * 3; // @print");
    expect(told(sum)).toEqual(["m.wesl:3 n = 9"]);
    expect(told(shader("", body))).toEqual(one(/^m.wesl:3:9 .*`\/\/ @define N = …`/));
  });

  test.each([
    ["import package::gone::{f, g};", /^m.wesl:1:1 Cannot find the module `package::gone`\. Make/],
    ["import gone::x::{f, g};", /^m.wesl:1:1 Cannot find the module `gone::x`\. Install/],
    ["import package::a::{f, g};", /^m.wesl:1:1 a.wesl does not declare `g`\./],
    ["import package::a::{f g};", /^m.wesl:1:1 This import cannot be read/],
    ["import package::b::{f, g};", /^b.wesl:2:\d+ /],
  ])("`%s` gets one message", (imports, message) => {
    const others = { "a.wesl": "fn f() {}", "b.wesl": "fn f() {}\nfn g( {}" };
    expect(told(shader(imports, "f(); g(); g();", others))).toEqual(one(message));
  });
});

describe("names", () => {
  const CLASH = {
    "a.wesl":
      "const K = 1.0;\n@group(0) @binding(0) var<uniform> u: f32; // @set u = 10\nfn f() -> f32 {\n  return K + u; // @print\n}",
    "b.wesl":
      "const K = 2.0;\n@group(0) @binding(1) var<uniform> u: f32; // @set u = 20\nfn f() -> f32 {\n  // @print K, u\n  return sqrt(-u) * K;\n}",
  };
  const BOTH = shader("import package::{a, b};", "_ = a::f() + b::f(); // @print a::f()", CLASH);

  test("each file's annotations mean its own declarations", () => {
    expect(told(BOTH)).toEqual([
      "m.wesl:3 a::f() = 11",
      "a.wesl:4 K + u = 11",
      "b.wesl:4 K = 2",
      "b.wesl:4 u = 20",
    ]);
    expect(told(BOTH, { settings: ["b::u = 5"] }).at(-1)).toBe("b.wesl:4 u = 5");
  });

  test("a hazard and its calls have the user's places and names", () => {
    const { shader: made, source } = prepareFiles(BOTH);
    const [{ span, stack }] = probe(made!).hazards!;
    expect(locationOf(source, span)).toMatchObject({
      file: "b.wesl",
      line: 5,
      column: 10,
      endColumn: 18,
    });
    expect(stack.map(({ name }) => writtenNames(source, name))).toEqual(["f", "main"]);
  });

  test("a name that a file lacks does not find another file's", () => {
    const others = { "a.wesl": "fn f() {\n// @print K\n}", "b.wesl": "fn f() { _ = K; }" };
    expect(told(shader("const K = 1;", "package::a::f();", others))).toEqual([
      "a.wesl:2:11 `K` is not declared.",
    ]);
    expect(told(shader("const K = 1;", "package::b::f();", others))).toEqual([
      "b.wesl:1:14 `K` is not declared.",
    ]);
  });

  test("a local captures no path, and a file's `max` hides no other's", () => {
    const others = { "a.wesl": "const v = 5; fn f() -> i32 { return max(1, 2); }" };
    const body = "let v = 1;\nlet w = v + a::v + a::f() + max(); // @print w, v, a::v, max()";
    expect(
      told(shader("import package::a; fn max() -> i32 { return 100; }", body, others)),
    ).toEqual(["m.wesl:4 w = 108", "m.wesl:4 v = 1", "m.wesl:4 a::v = 5", "m.wesl:4 max() = 100"]);
  });

  test("a print that is in no file is read in its line's scope, and keeps what it names", () => {
    const others = { "a.wesl": "const K = 2;\nconst SPARE = 3;\nfn f() {\n}" };
    const extraPrints = [{ file: "a.wesl", line: 3, expression: "K * SPARE" }];
    expect(told(shader("const K = 9;", "package::a::f();", others), { extraPrints })).toEqual([
      "a.wesl:3 K * SPARE = 6",
    ]);
  });

  test("a print is added to an imported file in that file's words", () => {
    const text = CLASH["b.wesl"];
    const start = text.indexOf("-u");
    const selection = { file: "b.wesl", start, end: start + 2 };
    const edits = planPrints(prepareFiles(BOTH).request, text, [selection]);
    expect(applyEdits(text, edits).text).toBe(text.replace("* K;", "* K; // @print -u"));
  });

  test("saving inputs edits only the shader's own file", () => {
    const texts = { ...BOTH, "m.wesl": `${BOTH["m.wesl"]}\n@if(FAST) const Q = 1;` };
    const options = { "define:FAST": "true" };
    const prepared = prepareFiles(texts, { options });
    const values = { [prepared.inputs[1].name]: { type: "f32", components: [0x40e00000] } };
    const { edits } = planSave(
      prepared.request,
      { ...prepared, shader: prepared.shader! },
      { options, values },
    );
    expect(applyEdits(texts["m.wesl"], edits).text).toMatch(
      /^\/\/ @define FAST = true\n\/\/ @set b::u = 7(\.0)?\nimport/,
    );
  });
});

describe("conditions", () => {
  const CHAIN =
    "@if(A && !B) let v = 1; // @print\n@elif(B) let v = 2; // @print\n@else let v = 3; // @print";

  test.each([
    [{ A: "true" }, "m.wesl:3 v = 1"],
    [{ A: "true", B: "true" }, "m.wesl:4 v = 2"],
    [{ A: "false" }, "m.wesl:5 v = 3"],
  ])("%o takes one branch, and only its prints", (defines, print) => {
    expect(told(shader("", CHAIN), { defines })).toEqual([print]);
  });

  test("they are options of the scene", () => {
    const { options } = prepareFiles(shader("// @define B", CHAIN)).shader!.scene;
    const conditions = options.filter(({ name }) => name.startsWith("define:"));
    expect(conditions.map(({ name, value, origin }) => [name, value, origin])).toEqual([
      ["define:A", "false", "default"],
      ["define:B", "true", "set"],
    ]);
  });

  test("they guard imports, members, parameters, cases and chains of `if`", () => {
    const top = [
      "@if(N) import package::gone::K; @else import package::a::K;",
      "struct S { @if(N) @size(32) a: array<f32, 2>, b: i32, @if(N) c: i32 }",
      "fn f(@if(N) a: array<f32, 2>, b: i32) -> i32 { return b; }",
    ].join(" ");
    const body = `var v = f(S(K).b); @if(N) if v < 9 { v++; } else if v > 1 { v--; } else { v = 0; }
      switch v { @if(N) case 4, 5: { v = 0; } default: { v *= 2; } }\n// @print v`;
    expect(told(shader(top, body, { "a.wesl": "const K = 4;" }))).toEqual(["m.wesl:5 v = 8"]);
  });

  test("a block's names outlive it only where a later use has no other meaning", () => {
    expect(
      told(shader("", "@if(!N) { let v = 1; } @else { let v = 2; }\n// @print v\n_ = v;")),
    ).toEqual(["m.wesl:4 v = 1"]);
    expect(told(shader("", "let v = 5; @if(!N) { let v = 1; }\n_ = v; // @print v"))).toEqual([
      "m.wesl:4 v = 5",
    ]);
  });

  test("a malformed one gets one message", () => {
    expect(told(shader("", "@else let v = 1;"))).toEqual(one(/^m.wesl:3:1 `@else` must follow/));
    expect(told(shader("", "@if(A > 1) let v = 1;"))).toEqual(one(/^m.wesl:3:1 A condition is/));
  });
});

describe("what `wesl` gets wrong alone", () => {
  test("`let x = x` reads the outer one", () => {
    const others = {
      "a.wesl": "const y = 3;\nstruct T { t: i32 }\nfn f(T: T) -> i32 { return T.t; }",
    };
    const imports = "import package::a::{y as x, f, T as U}; struct T { no: f32 }";
    expect(told(shader(imports, "let x = x * 2; // @print x, x * 2, f(U(x))", others))).toEqual([
      "m.wesl:3 x = 6",
      "m.wesl:3 x * 2 = 6",
      "m.wesl:3 f(U(x)) = 6",
    ]);
  });

  test("names in `@group` on an imported variable are bound", () => {
    const others = {
      "a.wesl": "const G = 2; const B = 3;\n@group(G) @binding(B) var<uniform> u: f32;",
    };
    const { variables } = prepareFiles(shader("const G = 0;", "_ = package::a::u;", others));
    expect(variables).toMatchObject([{ name: "u", binding: { group: 2, binding: 3 } }]);
  });

  test("a block of declarations may have a condition", () => {
    const top = "@if(N) { const A = 1; not WGSL } @else { const A = 2; @if(!N) { const B = 3; } }";
    expect(told(shader(top, "// @print A * B"))).toEqual(["m.wesl:3 A * B = 6"]);
  });

  test("a byte-order mark, CRLF and tabs change nothing", () => {
    const texts = shader("import package::größe::f;", "\t/* 🎨 */ _ = f(); // @print f(), nope", {
      "größe.wesl": "// 🎨\nfn f() -> f32 {\n\t/* é */ return 2.0; // @print\n}",
    });
    const saved = Object.entries(texts).map(([file, text]) => [
      file,
      `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    ]);
    expect(told(texts)).toEqual([
      "m.wesl:3:35 `nope` is not declared.",
      "m.wesl:3 f() = 2",
      "größe.wesl:3 2.0 = 2",
    ]);
    expect(told(Object.fromEntries(saved))).toEqual(told(texts));
  });

  test("an annotation keeps alive what it names, and the function that it is in", () => {
    const others = { "a.wesl": "const K = 4;\nconst L = 5;\nfn idle() {\n// @print L\n}" };
    expect(told(shader("import package::a::K;", "// @print K", others))).toEqual([
      expect.stringMatching(/^a.wesl:4:11 Nothing reaches this print/),
      "m.wesl:3 K = 4",
      "a.wesl:4 L = not reached",
    ]);
  });
});

describe("a @define or an @include under a condition", () => {
  const branches = `@if(A) {
// @define N = 1
// @include "a.wgsl"
} @else {
// @define N = 2
// @include "b.wgsl"
}`;
  const others = {
    "a.wgsl": "const K = 10;",
    "b.wgsl": "const K = 20;",
    "on.wgsl": "// @define A",
  };
  const sum = (head: string, more = {}) =>
    told(shader(head, "// @print N + K", others), more).map((line) => line.replace(/^\S+ /, ""));

  test("holds only in the branch that is taken", () => {
    expect(sum(branches)).toEqual(["N + K = 22"]);
    expect(sum(branches, { defines: { A: "true" } })).toEqual(["N + K = 11"]);
    expect(sum(`${branches}\n// @define A`)).toEqual(["N + K = 11"]);
    expect(sum(`// @include "on.wgsl"\n${branches}`)).toEqual(["N + K = 11"]);
  });

  test("goes with the line that it ends", () => {
    const head =
      '// @define N = 3\nconst K = 0;\n@if(A) const L = 1; // @define N = 4 @include "no"';
    expect(sum(head)).toEqual(["N + K = 3"]);
  });

  test("is an error if its condition is changed too late", () => {
    expect(sum(`${branches}\n// @include "on.wgsl"`)).toEqual(one(/changed by a `@define`/));
  });
});

test("a @define reaches an expression that is in no file, unless the file declares the name", () => {
  const head = "import package::a::K; // @define N = 3 @define M = K @define own = 9";
  const extraPrints = [{ line: 3, expression: "N + own, {{N}}, M" }];
  expect(told(shader(head, "let own = 1;", { "a.wesl": "const K = 5;" }), { extraPrints })).toEqual(
    ["m.wesl:3 N + own = 4", "m.wesl:3 {{N}} = 3", "m.wesl:3 M = 5"],
  );
});

test("an import that leads nowhere is named even if only an annotation uses it", () => {
  const severities = (body: string) =>
    prepareFiles(shader("import package::gone::K;", body))
      .diagnostics.filter(({ message }) => message.includes("module `package::gone`"))
      .map(({ severity }) => severity);
  expect(severities("// @print K")).toEqual(["warning"]);
  expect(severities("let k = K; // @print K")).toEqual(["error"]);
  expect(severities("let K = 1; // @print K")).toEqual([]);
  expect(told(shader("import package::gone::K;", "// @print K, pos.x"))).toContain(
    "m.wesl:3 pos.x = 4.5",
  );
});
