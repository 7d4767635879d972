import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate, { type IRawGrammar } from "vscode-textmate";
import manifest from "../../package.json";

await oniguruma.loadWASM(
  readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")),
);

/** Loads the grammars as the manifest contributes them, with `rival` in place of our WGSL one. */
async function loadScopeFinder(rival?: object) {
  const { grammars } = manifest.contributes;
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    getInjections: (scope) =>
      grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map((g) => g.scopeName),
    async loadGrammar(scope) {
      if (rival && scope === "source.wgsl") return { scopeName: scope, ...rival } as IRawGrammar;
      const { path } = grammars.find(({ scopeName }) => scopeName === scope)!;
      return JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));
    },
  });
  const grammar = (await registry.loadGrammar("source.wgsl"))!;

  /** The innermost scope of the one token that holds the text marked «so». */
  return (fixture: string): string | undefined => {
    const lines = fixture.split("\n");
    let state = textmate.INITIAL;
    for (const line of lines) {
      const { tokens, ruleStack } = grammar.tokenizeLine(line.replace(/[«»]/g, ""), state);
      state = ruleStack;
      if (!line.includes("«")) continue;
      const [start, end] = [line.indexOf("«"), line.indexOf("»") - 1];
      const token = tokens.find((t) => t.startIndex <= start && end <= t.endIndex);
      return token?.scopes.at(-1)?.replace(/\.wgsl$/, "");
    }
    throw new Error("The fixture marks nothing.");
  };
}

const scopeOf = await loadScopeFinder();

test.each([
  ["/* a /* b */ «c» */ d", "comment.block"],
  ["/* a /* b */\n c */ «d»", "variable.other"],
  ["// /* not a block\n«x»", "variable.other"],
  ["x *=«/*» a */ 2", "punctuation.definition.comment"],
  ["«@workgroup_size»(8)", "storage.modifier.attribute"],
  ["@builtin(«position») p: vec4f", "support.constant"],
  ["fn «shade»()", "entity.name.function"],
  ["struct «light» {", "entity.name.type"],
  ["var u: «Uniforms»;", "entity.name.type"],
  ["const «TAU» = 6.28;", "variable.other"],
  ["var<«storage», read_write> b: u32;", "storage.modifier.address-space"],
  ["var<storage, «read_write»> b: u32;", "storage.modifier.access"],
  ["let «storage» = 1;", "variable.other"],
  ["«let» x = 1;", "storage.type"],
  ["«continuing» {", "keyword.control"],
  ["«const_assert» 1 < 2;", "keyword.control"],
  ["«true»", "constant.language.boolean"],
  ["«vec3f»(1)", "support.type"],
  ["«mat4x3»<f32>", "support.type"],
  ["«texture_depth_2d_array»", "support.type"],
  ["«smoothstep»(a, b, x)", "support.function.builtin"],
  ["«textureSampleLevel»(t, s, uv, 0)", "support.function.builtin"],
  ["«bitcast»<u32>(x)", "support.function.builtin"],
  ["let «step» = 1;", "variable.other"],
  ["«my_sin»(x)", "entity.name.function.call"],
  ["p.«xy»", "variable.other.property"],
  ["«letter»", "variable.other"],
  ["«x2»", "variable.other"],
  ["let «θ» = 1;", "variable.other"],
  ["«ifé»", "variable.other"],
  ["fn «朝焼け»()", "entity.name.function"],
  ["«#ifdef» SHADOWS", "keyword.control.directive"],
  ['#include «"a//b.wgsl"»', "string.quoted.double"],
  ["#import a::{b, c\n«fn» f()", "storage.type.function"],
])("%j is %s", (fixture, scope) => {
  expect(scopeOf(fixture)).toBe(scope);
});

test.each([
  ["integer", "0 12 12u 12i"],
  ["integer.hex", "0xff 0X1Fu"],
  ["float", "1. .5 1.5f 1h 2f 1e-3 1.5E+3h"],
  ["float.hex", "0x1p4 0x1.8p-2f 0x.8 0xa.f 0X1P+4h"],
])("%s literals", (kind, literals) => {
  for (const literal of literals.split(" ")) {
    expect(scopeOf(`x = «${literal}»;`), literal).toBe(`constant.numeric.${kind}`);
  }
});

const block = { name: "comment.block", begin: "/\\*", end: "\\*/" };
const lineComment = "comment.line.double-slash";

describe.each([
  ["our grammar", undefined],
  [
    "a rival that matches comments whole",
    { patterns: [{ name: lineComment, match: "\\s*//.*" }, block] },
  ],
  ["a rival that opens them", { patterns: [{ name: lineComment, begin: "//", end: "$" }, block] }],
])("annotations under %s", async (_name, rival) => {
  const scopeOf = await loadScopeFinder(rival);

  test.each(["print", "assert", "allow", "set", "range", "include", "define"])("@%s", (name) => {
    expect(scopeOf(`let a = 1; // «@${name}» a`)).toBe("keyword.control.annotation");
  });

  test.each([
    ["//«@print»", "keyword.control.annotation"],
    ["// radians «@print» a", "keyword.control.annotation"],
    ["// «radians» @print a", lineComment],
    ["// @print a «@assert» a > 0", "keyword.control.annotation"],
    ["// @print «length»(p)", "entity.name.function.call"],
    ["// @range u.time = 0..«60»", "constant.numeric"],
    ["// @range u.time = 0«..»60", "keyword.operator"],
    ['// @include «"common.wgsl"»', "string.quoted.double"],
    ["// @set «scene:mesh» = cube", "support.type.property-name"],
    ["// @set «attribute:uv» = vec2f(1)", "support.type.property-name"],
    ["// «@printer»", lineComment],
    ["// me«@set».example", lineComment],
    ["// let a = 1; // «@print» a", lineComment],
    ["/* // «@print» a */", "comment.block"],
    ["// @print a /*\n/* b */ // «@print»", "keyword.control.annotation"],
  ])("%j is %s", (fixture, scope) => {
    expect(scopeOf(fixture)).toBe(scope);
  });
});
