import { describe, expect, test } from "vitest";
import { unallowedHazards } from "../../src/shader/hazards";
import { inFragment, unmark } from "../support/marked-text";
import { checkPrints, probe, shaderOf } from "../support/observe";

const VALUES = "var zero = 0.0; var one = 1.0; var big = 3e38; var i = 0; var a = array(1, 2);";

/** The marks are the hazards that no `@allow` excuses, and they are of these kinds. */
function check(statements: string, ...kinds: string[]): void {
  const { text, spans } = unmark(inFragment(`${VALUES}\n${statements}`));
  const shader = shaderOf(text, { loopLimit: 100 });
  const hazards = unallowedHazards(shader.source, probe(shader).hazards);
  expect(hazards.map(({ kind, span }) => ({ kind, span }))).toEqual(
    spans.map((span, index) => ({ kind: kinds[index], span })),
  );
}

test.each([
  ["sqrt(-one)", "domain"],
  ["inverseSqrt(zero)", "domain"],
  ["log(-one)", "domain"],
  ["log(zero)", "domain"],
  ["log2(vec2(one, zero))", "domain"],
  ["pow(-one, 2.0)", "domain"],
  ["pow(zero, zero)", "domain"],
  ["acos(one * 1.01)", "domain"],
  ["asin(one * -1.01)", "domain"],
  ["acosh(zero)", "domain"],
  ["atanh(one)", "domain"],
  ["atan2(zero, zero)", "domain"],
  ["normalize(vec3(zero))", "domain"],
  ["smoothstep(one, one, zero)", "domain"],
  ["bitcast<i32>(bitcast<f32>(i - 1))", "domain"],
  ["one / zero", "divide-by-zero"],
  ["zero / zero", "divide-by-zero"],
  ["one % zero", "divide-by-zero"],
  ["1 / i", "divide-by-zero"],
  ["big + big", "overflow"],
  ["exp(one * 100.0)", "overflow"],
  ["length(vec2(big))", "overflow"],
  ["a[i + 2]", "index"],
  ["a[i - 1]", "index"],
  ["pos[i + 4]", "index"],
])("%s is a hazard of kind %s", (expression, kind) => check(`let r = «${expression}»;`, kind));

test.each([
  "sqrt(zero)",
  "sqrt(-zero)",
  "bitcast<u32>(-zero)",
  "bitcast<f32>(i - 1)",
  "bitcast<u32>(bitcast<f32>(i + 0x7f800000))",
  "pow(zero, 2.0)",
  "acos(one)",
  "smoothstep(one, zero, 0.5)",
  "i + 2147483647 + 1",
  "u32(i) - 1u",
  "a[i + 1]",
  "refract(vec2(one, zero), vec2(zero, one), 2.0)",
  "select(sqrt(-one) + 1.0, 0.0, one > zero)",
  "one < zero && log(zero) > 0.0",
  "dpdx(sqrt(4.5 - pos.x))",
])("%s is no hazard", (expression) => check(`let r = ${expression};`));

test("so is assigning past the end of a swizzle", () =>
  check("var v = pos; v.zx[i + 1] = 1.0; «v.zx[i + 2]» = 1.0;", "index"));

test("a hazard on the chosen side of a select counts", () =>
  check("let r = select(0.0, «sqrt(-one)», one > zero);", "domain"));

test("hazards come in execution order, and an infinity is blamed once", () =>
  check(
    "let r = «one / zero» * 2.0;\n«one /= zero;»\na[0] = «a[i + 5]»;",
    "divide-by-zero",
    "divide-by-zero",
    "index",
  ));

test("a hazard has its operands", () => {
  const [hazard] = probe(shaderOf(inFragment("let r = pow(-pos.x, pos.y);"))).hazards;
  expect(hazard.operands.map(({ value }) => value)).toEqual([[-4.5], [6.5]]);
});

test("what only a print computes is no hazard", () => check("// @print sqrt(-one), a[i + 9]"));

test("a loop that is stopped is a hazard", () => check("«while one > zero {}»", "loop-limit"));

describe("@assert", () => {
  test("is a hazard each time that it fails", () =>
    check("for (; i < 3; i++) {\n// @assert «i != 1», i < 3\n}", "assert"));

  test("sees the same value as a print would", () =>
    check("one = 2.0; // @assert one == 2.0\nif one < zero {} // @assert «one < zero»", "assert"));

  test("holds where control never comes", () => check("if one < zero {\n// @assert false\n}"));

  test("needs a bool", () =>
    checkPrints(inFragment("// @assert pos.x  //=> ! needs a bool, but this is f32")));
});

describe("@allow", () => {
  test("excuses its kind on its line", () =>
    check(
      "let r = sqrt(-one) + «one / zero»; // @allow domain\nlet s = «log(zero)»;",
      "divide-by-zero",
      "domain",
    ));

  test("takes a list", () =>
    check("let r = sqrt(-one) + one / zero; // meant @allow domain, divide-by-zero"));

  test("on its own line is for the next line of code", () =>
    check("// @allow loop-limit\n\n// It never ends.\nwhile one > zero {}"));

  test("excuses an assertion", () => check("// @assert i == 1 @allow assert"));

  test("warns of a kind that it does not know", () =>
    checkPrints(
      inFragment(`
        // @allow nan, index  //=> ! \`nan\` is not a kind of hazard. Choose from domain,
        // @allow             //=> ! needs a kind`),
    ));
});
