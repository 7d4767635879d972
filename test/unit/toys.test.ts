import { expect, test } from "vitest";
import { Check } from "../../src/check/check";
import { CpuRenderer } from "../../src/cpu/renderer";
import { placeOf, toProblem } from "../../src/dialects/places";
import { Prover } from "../../src/proof/prover";
import { tilePicture } from "../../src/proof/tiling";
import { inputValue } from "../../src/scene/values";
import { prepare } from "../../src/shader/prepare";
import { compiledBackend } from "../../src/wasm/backend";

const MOMENT = { width: 8, height: 4, time: 0 };
const MAIN =
  "@compute @workgroup_size(4, 4) fn main_image(@builtin(global_invocation_id) id: uint3) {";

/** Its body starts two lines after those that come before it. */
const toy = (before: string[], ...body: string[]) =>
  [...before, MAIN, ...body, "textureStore(screen, id.xy, float4(1));", "}"].join("\n");

function open(text: string, texts = {}, surroundings = {}) {
  const prepared = prepare({
    file: "/a/toy.wgsl",
    text,
    disk: { texts, folders: {} },
    surroundings,
  });
  const { source, diagnostics, shader } = prepared;
  const problems = diagnostics.map((own) => toProblem(source, own));
  const at = (step = 0) =>
    new CpuRenderer(shader.program, shader.scene, { ...MOMENT, step }, shader, {
      backend: compiledBackend,
    });
  const printed = (report = at().probe([1, 2])) =>
    shader.prints.map(
      ({ file, line, expression }, index) =>
        `${file}:${line} ${expression} = ${report.prints[index].values.join(" ")}`,
    );
  return { ...prepared, problems, at, printed };
}

test("defines hold from their line on, in code, in prints and in includes", () => {
  const text = toy(
    [
      "const N = 1; const BEFORE = N;",
      "#define N (2 + 1) // three",
      "#define M N * 2",
      '#include "me/scale"',
    ],
    "let a = scale(M); // @print a, N, BEFORE",
  );
  const library = {
    "/lib/me/scale.wgsl":
      "#define K 10\nfn scale(x: int) -> int {\n  return x * K + N; // @print\n}",
  };
  const { problems, printed } = open(text, library, { libraries: ["/lib"] });
  expect(problems).toEqual([]);
  expect(printed()).toEqual([
    "/a/toy.wgsl:6 a = 63",
    "/a/toy.wgsl:6 N = 3",
    "/a/toy.wgsl:6 BEFORE = 1",
    "/lib/me/scale.wgsl:3 x * K + N = 63",
  ]);
});

test("passes run in source order, as often as their directives say", () => {
  const { problems, at, printed } = open(
    [
      "#storage total array<uint>",
      "#dispatch_once seed",
      "#workgroup_count seed 1 1 1",
      "#define STEPS 3u",
      "#dispatch_count grow STEPS",
      "#dispatch_count never 0",
      "@compute @workgroup_size(1) fn seed() { total[70000] += 100; }",
      "@compute @workgroup_size(1) fn never() { total[70000] = 0; }",
      "@compute @workgroup_size(2, 2) fn grow(@builtin(global_invocation_id) id: uint3) {",
      "  passStore(2, int2(id.xy), passLoad(2, int2(id.xy), 0) + float(dispatch.id));",
      "}",
      toy([], "// @print total[70000], passLoad(2, int2(id.xy), 0).x, time.frame"),
    ].join("\n"),
  );
  expect(problems).toEqual([]);
  const values = (step: number) =>
    printed(at(step).probe([1, 2])).map((line) => line.split(" = ")[1]);
  expect([values(0), values(1)]).toEqual([
    ["100", "3", "0"],
    ["100", "6", "1"],
  ]);
});

test("sliders take their values from the file beside the shader, or else are guessed", () => {
  const text = toy(
    [],
    "let a = custom.Gain + custom.Other + passLoad(0, int2(), 0).x;",
    "passStore(0, int2(), float4());",
  );
  const json = JSON.stringify({
    uniforms: [
      { name: "Gain", value: 1e21 },
      { name: "no; name", value: 1 },
    ],
    float32Enabled: true,
  });
  const { problems, shader } = open(text, { "/a/toy.wgsl.json": json });
  const [gain, other] = shader.scene.inputs.filter(({ variable }) => variable === "custom");
  expect([problems, gain.origin, inputValue(gain, MOMENT), other.origin]).toEqual([
    [],
    "default",
    [Math.fround(1e21)],
    "guess",
  ]);
  expect(shader.scene.textures.find(({ name }) => name === "pass_in").format).toBe("rgba32float");
  expect(open(text, { "/a/toy.json": "{" }).problems).toMatchObject([
    { severity: "warning", message: /toy.json cannot be read/ },
  ]);
});

test("strings, data, keys and the screen's size are supplied", () => {
  const text = toy(
    ["#include <string>", "#data primes u32 2, 3,0x5", "#data primes u32 7u"],
    'let s = "a\\n"; // "not this one, which is far too long for a string"',
    "// @print s.len, s.chars[1], data.primes, keyDown(65), keyDown(66), SCREEN_WIDTH",
    "// @set _keyboard[0][2] = 2",
  );
  const files = {
    "/a/std/string.wgsl": "struct String { len: uint, chars: array<uint, STRING_MAX_LEN> }",
  };
  const { problems, printed, shader } = open(text, files, { size: { width: 8, height: 4 } });
  expect(problems).toEqual([]);
  expect(printed().map((line) => line.split(" = ")[1])).toEqual([
    "2",
    "10",
    "2,3,5,7",
    "1",
    "0",
    "8",
  ]);
  expect(shader.scene.size).toEqual({ width: 8, height: 4 });
  expect(open(toy([])).shader.scene.size).toBeUndefined();
});

test.each([
  ["#ifdef A", 1, /no directive `#ifdef`/],
  ["#define F(x) x", 1, /takes no parameters/],
  ["#define SCREEN_WIDTH 3", 1, /defined already/],
  ['#include "iq/noise"', 1, /no `iq\/noise.wgsl` to include.*--library/],
  ["  #workgroup_count main_image 2 2", 3, /ENTRY X Y Z/],
  ["#dispatch_count main_image 2*2", 1, /whole number/],
  ["#dispatch_once mian", 1, /no compute entry point `mian`/],
  ["#storage cells array<flaot>", 22, /flaot/],
  ["#define WIDE float4(1)\nconst a = WIDE + nothing;", 18, /nothing/],
])("%s is explained at its own place", (lines, column, message) => {
  const line = 1 + lines.split("\n").length;
  expect(open(toy(["#storage other uint", lines])).problems).toMatchObject([
    { line, column, message: expect.stringMatching(message) },
  ]);
});

test("a shader that declares its own screen is plain WGSL", () => {
  const text = `@group(0) @binding(0) var screen: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(1) fn main() { textureStore(screen, vec2u(), vec4f()); }`;
  expect(open(text).source.link).toBeUndefined();
});

test("assertions, and hazards within helpers, are checked on the user's lines", () => {
  const { shader, source, at } = open(
    toy(
      [],
      "#assert id.x < 8",
      "if id.y == 3 { assert(0, id.x != 5); }",
      "let inside = passLoad(0, int2(id.xy), 0);",
      "let beyond = passLoad(0, int2(id.xy) - 1, 0);",
    ),
  );
  const check = new Check([shader], MOMENT);
  for (const steps = check.steps(60_000); !steps.next().done;);
  const verdicts = check.verdicts.map(
    ({ span, kind, verdict }) => `${placeOf(source, span).line} ${kind} ${verdict}`,
  );
  expect(verdicts).toEqual(
    expect.arrayContaining([
      "2 assert proved",
      "3 assert refuted",
      "4 index proved",
      "5 index refuted",
    ]),
  );
  expect(
    at()
      .probe([0, 0])
      .hazards.map(({ span }) => placeOf(source, span).line),
  ).toEqual([5]);
});

test("a picture that each invocation stores its own texel of is tiled", () => {
  const moment = { width: 64, height: 48, time: 0 };
  const store = (
    texel: string,
    color = "float4(step(20.0, length(float2(id.xy))), 0.3, 0.0, 1.0)",
  ) => open(`${MAIN}\n  textureStore(screen,\n ${texel}, (${color}));\n}`).shader;
  const shader = store("int2(id.xy)");
  const steps = [...tilePicture(new Prover(shader, moment), moment, 2)];
  const { pixels } = new CpuRenderer(shader.program, shader.scene, moment).render();
  expect(steps.at(-1).provenShare).toBeGreaterThan(0.9);
  for (const { x, y, bound } of steps.flatMap(({ settled }) => settled))
    expect(bound.map(({ lo }) => lo)).toEqual([
      ...pixels.subarray((y * 64 + x) * 4).subarray(0, 4),
    ]);

  expect(() => new Prover(store("uint2(id.x, 47 - id.y)"), moment)).toThrow(
    /texel 0, 0 is not what invocation 0, 0, 0/,
  );
  const fed = open(toy([], "passStore(0, int2(id.xy), passLoad(0, int2(id.xy), 0));")).shader;
  expect(() => new Prover(fed, moment)).toThrow(/reads what other invocations/);
});
