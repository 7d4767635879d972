import { describe, expect, test } from "vitest";
import { link } from "../../src/dialects/link";
import { prepareFiles, stage, told } from "../support/linked";

const TWICE = "fn twice(x: f32) -> f32 {\n  return x * 2.0; // @print\n}";
const one = (pattern: RegExp) => [expect.stringMatching(pattern)];

test("a plain file is its own linked text, and reads nothing", () => {
  const text = stage("let a = 5 % 2 % 3; if a > 0 {return vec4f();} // a::b #x {X} @if");
  const fail = (): never => expect.unreachable();
  const source = link({ file: "a.wgsl", text }, { read: fail, list: fail });
  expect([source.text, source.link]).toEqual([text, undefined]);
});

describe("@include", () => {
  test("prints are on the lines of the files that they were written in", () => {
    const main = `// @include "my lib/a.wgsl"\n${stage("let b = twice(pos.x); // @print")}`;
    expect(told({ "s/m.wgsl": main, "s/my lib/a.wgsl": TWICE })).toEqual([
      "s/m.wgsl:3 b = 9",
      "s/my lib/a.wgsl:2 x * 2.0 = 9",
    ]);
  });

  test("a file that two others include comes in once, and sees the includer's names", () => {
    const main = `// @include "a.wgsl"\n// @include "d/b.wgsl"\nconst K = 3;\n${stage("// @print A")}`;
    const others = { "a.wgsl": "const A = K + 1;", "d/b.wgsl": '// @include "../a.wgsl"' };
    expect(told({ "m.wgsl": main, ...others })).toEqual(["m.wgsl:5 A = 4"]);
  });

  test("an error is at its own file's line and column", () => {
    const main = `// @include "a.wgsl"\n${stage("")}`;
    expect(told({ "m.wgsl": main, "a.wgsl": "\n/* 🎨 */ const größe = nope;" })).toEqual([
      "a.wgsl:2:24 `nope` is not declared.",
    ]);
  });

  test("an `enable` goes before every declaration", () => {
    const main = `// @include "a.wgsl"\n${stage("// @print H")}`;
    expect(told({ "m.wgsl": main, "a.wgsl": "enable f16;\nconst H = 1.5h;" })).toEqual([
      "m.wgsl:3 H = 1.5",
    ]);
  });

  test("a missing file and a cycle get one message each", () => {
    const main = `// @include "a.wgsl"\n${stage("f(); g();")}`;
    expect(told({ "m.wgsl": main })).toEqual(one(/^m.wgsl:1:4 Cannot include `a.wgsl`/));
    expect(told({ "m.wgsl": main, "a.wgsl": '\n// @include "m.wgsl"' })).toEqual(
      one(/^a.wgsl:2:4 .* m.wgsl → a.wgsl → m.wgsl\. Remove/),
    );
  });

  test("a bad annotation is a warning, and the rest runs", () => {
    expect(told({ "m.wgsl": `// @include a\n// @define 4\n${stage("// @print 1")}` })).toEqual([
      expect.stringMatching(/^m.wgsl:2:4 `4` is not of the form/),
      expect.stringMatching(/^m.wgsl:1:4 `@include` needs a path in quotes/),
      "m.wgsl:4 1 = 1",
    ]);
  });

  test("the shader's own `@set` outranks an included one, whose paths start from its folder", () => {
    const other = `// @set a = 1\n// @set b = 2\n// @set t = "x.png"\noverride a: f32; override b: f32;`;
    const main = `// @include "d/a.wgsl"\n// @set a = 5\n${stage("// @print a, b")}`;
    const texts = {
      "m.wgsl": main,
      "d/a.wgsl": `${other}\n@group(0) @binding(0) var t: texture_2d<f32>;`,
    };
    expect(told(texts)).toEqual([
      expect.stringMatching(/^d\/a.wgsl:3:4 .*"d\/x.png"/),
      "m.wgsl:4 a = 5",
      "m.wgsl:4 b = 2",
    ]);
  });

  test("a folder's settings and libraries do the same", () => {
    const surroundings = { includes: ["p.wgsl"], libraries: ["lib"], defines: { N: "2", M: "2" } };
    const main = `// @define M = 3\n// @include "a.wgsl"\n${stage("// @print P + A + N * M")}`;
    const texts = { "m.wgsl": main, "p.wgsl": "const P = 100;", "lib/a.wgsl": "const A = 10;" };
    expect(told(texts, { surroundings })).toEqual(["m.wgsl:4 P + A + N * M = 116"]);
  });

  test("paths in a URI are escaped, and an untitled shader starts from the workspace", () => {
    const main = `// @include "größe (1).wgsl"\n${stage("twice(1.0);")}`;
    const other = "vscode-remote://ssh%2Bhost/my%20work/gr%C3%B6%C3%9Fe%20%281%29.wgsl";
    const folder = "vscode-remote://ssh%2Bhost/my%20work";
    const expected = [`${other}:2 x * 2.0 = 2`];
    expect(told({ [`${folder}/m.wgsl`]: main, [other]: TWICE })).toEqual(expected);
    const surroundings = { workingFolder: folder };
    expect(told({ "untitled:Untitled-1": main, [other]: TWICE }, { surroundings })).toEqual(
      expected,
    );
  });

  test("a borrowed vertex file brings its own includes", () => {
    const vertex = `// @include "k.wgsl"\n@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(K); }`;
    const main = `// @set scene:vertex = "d/v.wgsl"\n${stage("")}`;
    const { shader, diagnostics } = prepareFiles({
      "m.wgsl": main,
      "d/v.wgsl": vertex,
      "d/k.wgsl": "const K = 1.0;",
    });
    expect(diagnostics).toEqual([]);
    expect(shader!.scene).toMatchObject({ geometry: { vertex: "v" } });
  });
});

describe("@define", () => {
  test.each(["{%N%}", "{{N}}", "{{ N }}", "${N}", "{N}", "$N", "$N$", "%N%", "N"])(
    "fills in %s, and a print quotes it as written",
    (form) => {
      const main = `// @define N = 4.0\n${stage(`var a = 1.0; a = (${form} + pos.x); // @print a, ${form} + pos.x`)}`;
      expect(told({ "m.wgsl": main })).toEqual([
        "m.wgsl:3 a = 8.5",
        `m.wgsl:3 ${form} + pos.x = 8.5`,
      ]);
    },
  );

  test("leaves alone a name that the shader declares, and a member", () => {
    const main = `// @define a = 9\n// @define x = 9\n${stage("let a = pos.x; // @print")}`;
    expect(told({ "m.wgsl": main })).toEqual(["m.wgsl:4 a = 4.5"]);
  });

  test("a flag outranks the panel, which outranks the file", () => {
    const texts = { "m.wgsl": `// @define N = 1\n${stage("let a = {N}; // @print")}` };
    const options = { "define:N": "2" };
    expect(told(texts, { options })).toEqual(["m.wgsl:3 a = 2"]);
    expect(told(texts, { options, defines: { N: "3" } })).toEqual(["m.wgsl:3 a = 3"]);
  });

  test("a value that is missing, and an unknown directive, get one message each", () => {
    expect(told({ "m.wgsl": stage("let a = {%w%} + {%w%};") })).toEqual(
      one(/^m.wgsl:2:9 `\{%w%\}` is for the host .* `\/\/ @define w = …`/),
    );
    expect(told({ "m.wgsl": `#pragma once\n#pragma twice\n${stage("")}` })).toEqual(
      one(/^m.wgsl:1:1 `#pragma` /),
    );
  });

  test("an error in a value is shown at its placeholder", () => {
    expect(told({ "m.wgsl": `// @define N = 1 + nope\n${stage("let a = {N};")}` })).toEqual([
      "m.wgsl:3:9 `nope` is not declared.",
    ]);
  });
});
