import { describe, expect, test } from "vitest";
import { placeOf } from "../../src/dialects/places";
import { hitsText } from "../../src/report/values";
import { probe } from "../support/observe";
import { colorOf, prepareAmong, problemsOf, showing } from "../support/project";

const FILES = {
  "/game/Cargo.toml": "",
  "/game/src/any name.wgsl": `#define_import_path game::maths
const ONE = 1.0;
virtual fn twice(x: f32) -> f32 { return 2 * x; }`,
  "/game/src/deep/more.wgsl": `#define_import_path game::deep::more // a comment
#import game::maths::ONE
const TEN = 10 * ONE;
const ONE_TOO = ONE;`,
  "/game/src/single.wgsl": "#define_import_path single\nconst SIX = 6;",
  "/game/src/inner.wgsl": "const NINE = 9;",
  "/game/assets/shaders/plain.wgsl": "const SEVEN = 7;",
  "/game/assets/shaders/shared/pasted.wgsl":
    "#ifdef BIG\nconst P = 80;\n#else\nconst P = 8;\n#endif",
};
const valueOf = (before: string, value: string, defines?: Record<string, string>) =>
  colorOf(prepareAmong(`${before}\n${showing(value)}`, FILES, { defines }))[0];

describe("imports", () => {
  test.each([
    ["#import game::maths::ONE", "ONE", 1],
    ["  # import game::maths::ONE; // why", "ONE", 1],
    ["#import game::maths::{ONE as uno, twice}", "twice(uno)", 2],
    ["#import game::{\r\n  maths::{twice}, // a }\r\n  deep::{more::TEN,},\r\n}", "twice(TEN)", 20],
    ["#import game::maths::ONE, game::deep::more::TEN", "ONE + TEN", 11],
    ["#import game::maths", "maths::ONE", 1],
    ["#import game::maths as m", "m::twice(m::ONE)", 2],
    ["#import game::deep", "deep::more::TEN", 10],
    ["#import single", "single::SIX", 6],
    ["#import single as s", "s::SIX", 6],
    ["#import game::maths  ONE, twice", "twice(ONE)", 2],
    ["#import game::maths::ONE\n#import game::maths::ONE", "ONE", 1],
    ["#import nowhere::unused", "game::deep::more::TEN", 10],
    ["", "game::maths::ONE", 1],
    ['#import "shaders/plain.wgsl"::SEVEN', "SEVEN", 7],
    ['#import "shaders/plain.wgsl"::{SEVEN as S}', "S", 7],
    ['#import "shaders/plain.wgsl" as plain', "plain::SEVEN", 7],
    ['#import "shaders/plain.wgsl"', '"shaders/plain.wgsl"::SEVEN', 7],
    ['#import "embedded://game/inner.wgsl"::NINE // why', "NINE", 9],
    ["#import game::deep::more::ONE_TOO\nconst ONE = 5.0;", "ONE + ONE_TOO", 6],
    ["#import pasted", "P", 8],
    ["#define BIG\n#import pasted", "P", 80],
  ])("%j", (before, value, expected) => {
    expect(valueOf(before, value)).toBe(expected);
  });
});

describe("shader defs", () => {
  const CHAIN = `#ifdef A
const X = 1;
#else ifndef B
  #if N >= 3
const X = 2;
  #else if N == -1
const X = 3;
  #else
const X = 4;
  #endif
#else if C == true
const X = 5;
#else // none of them
const X = 6;
#endif`;
  test.each([
    [{ A: "true", B: "true" }, 1],
    [{ A: "false", N: "3" }, 2],
    [{ N: "-1" }, 3],
    [{ N: "2u" }, 4],
    [{ B: "true", C: "true" }, 5],
    [{ B: "0" }, 6],
  ])("%j takes branch %d", (defines, expected) => {
    expect(valueOf(CHAIN, "X", defines)).toBe(expected);
  });

  test("are put in for #NAME and #{NAME}, and a #define outranks the host's", () => {
    expect(valueOf("#define A 3", "#A + #{A}u * # B", { A: "9", B: "10" })).toBe(33);
    expect(valueOf("// @define A = 4", "#{A}")).toBe(4);
  });

  test("a #define holds before its own line, even if it is false", () => {
    expect(valueOf("#ifdef A\nconst X = 1;\n#endif\n#define A false", "X")).toBe(1);
  });

  test("a condition can choose an argument, and the panel can change it", () => {
    const text = showing("max(0,\n#ifdef BIG\n100\n#else\n1\n#endif\n)");
    expect(prepareAmong(text).source.link?.conditions).toMatchObject([
      { name: "BIG", holds: false },
    ]);
    expect(colorOf(prepareAmong(text, {}, { options: { "define:BIG": "true" } }))[0]).toBe(100);
  });
});

test.each([
  ["#import game::{maths::ONE", /^main.wgsl:1:1 .*needs `,` or `}`/],
  ["#import game::maths::*", /^main.wgsl:1:22 .*no `\*`/],
  ["#import game::maths::TWO\nconst a = TWO;", /^main.wgsl:1:9 .*does not declare `TWO`/],
  ["#import game::{\n  lost::TWO,\n}\nconst a = TWO;", /^main.wgsl:2:3 Cannot find .*game::lost/],
  ['#import "shaders/lost.wgsl"::A', /^main.wgsl:1:9 .*no file "shaders\/lost.wgsl"/],
  ["#ifdef A", /^main.wgsl:1:1 .*no `#endif`/],
  ["#ifdef A\n#endif\n#endif", /^main.wgsl:3:1 .*no `#if`/],
  ["#if A && B\n#endif", /^main.wgsl:1:1 .*one comparison/],
  ["#if A > 1\n#endif", /^main.wgsl:1:1 .*@define A = /],
  ["const a = #{A};", /^main.wgsl:1:11 .*@define A = /],
  ["#ifdef A\n#endif\n#pragma once", /^main.wgsl:3:1 `#pragma` is a directive for some host/],
  ["#ifdef A\n#elif B\n#endif", /^main.wgsl:2:1 .*`#else if`/],
  ["#import game::maths\noverride fn maths::twice() {}", /^main.wgsl:2:1 .*`override fn`/],
  [
    "// Tools\n#ifndef A\n#define A\nconst a = 1;\n#endif",
    /^main.wgsl:2:1 This include guard cannot/,
  ],
  ["#ifndef A\nconst a = #{MATERIAL_BIND_GROUP} + lost;\n#endif", /^main.wgsl:2:36 `lost` is not/],
])("%j gets one message, in its place", (before, expected) => {
  const prepared = prepareAmong(`${before}\n${showing("1")}`, FILES);
  expect(problemsOf(prepared)).toEqual([expect.stringMatching(expected)]);
});

test("a print in a module shows on that file's line, and one under a false condition is dead", () => {
  const module = `#define_import_path lib
#ifdef NEVER
const dead = 1; // @print dead
#endif
fn f(x: f32) -> f32 {
  let y = x * #{MATERIAL_BIND_GROUP}; // @print y
  return y;
}`;
  const files = { "/game/assets/lib.wgsl": module };
  const shader = prepareAmong(`#import lib::f\n${showing("f(2)")}`, files).shader!;
  const shown = shader.prints.map(({ span, type }, index) => {
    const { file, line } = placeOf(shader.source, span);
    return [file, line, hitsText(type, probe(shader).prints[index])];
  });
  expect(shown).toEqual([["/game/assets/lib.wgsl", 6, "6"]]);
});

describe("what naga takes and WGSL does not", () => {
  test.each([
    ["false && false || true", 1],
    ["true || true && false", 1],
    ["1 == 2 && 1 <= 2 || all(vec2(true && false || true, 1 >= 0)) && true", 1],
    ["(true || true) && false", 0],
  ])("%s", (value, expected) => {
    expect(valueOf("#import single", value)).toBe(expected);
  });

  test("an integer input is flat", () => {
    const text = `#import single
      @fragment fn main(@location(0) id: u32) -> @location(0) vec4f { return vec4f(f32(id + 1)); }`;
    expect(colorOf(prepareAmong(text, FILES))[0]).toBe(1);
  });
});
