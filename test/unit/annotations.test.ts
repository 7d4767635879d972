import { describe, expect, test } from "vitest";
import { splitList } from "../../src/dialects/annotations";
import { readSource } from "../../src/dialects/source";
import { prepare } from "../../src/shader/prepare";
import { FILE, inFragment, problemsOf, unmark } from "../support/marked-text";
import { checkPrints } from "../support/observe";

/** The marks are the items of all the live annotations. */
function check(fixture: string): void {
  const { text, spans } = unmark(fixture);
  const items = readSource(FILE, text).annotations.flatMap(({ argument }) => splitList(argument));
  expect(items).toEqual(spans.map((span) => ({ span, text: text.slice(span.start, span.end) })));
}

test.each([
  "// @print «a», «b.x» ,«length(p)»",
  "//@print «a»",
  "/// @print «a»",
  "x = 1; // radians @print «a»",
  "// The angle (in radians) @print «a»",
  "// See https://example.com/a @print «a»",
  "// @print «a» // not this, nor this",
  "// @print «a» /* nor, this */",
  "// @print «a» @assert «a > 0»",
  "/* closed */ // @print «a»",
])("reads %j", check);

test.each([
  "// x = 0.0; // @print x",
  "  // // @print x",
  "// x = f(y); @print x",
  "// if x > 0 { @print x",
  "/* @print x */",
  "/* /* nested */ // @print x\n */",
  "// mail me@print x",
  "// @printer x, @print-all y, @printé z",
  "// @location(0)",
])("finds nothing live in %j", check);

test.each([
  "// @print «max(a, b)», «m[f(1, 2)]»",
  "// @print «array<vec2<f32>, 2>(a, b)», «c»",
  "// @print «a < b», «c > d»",
  "// @print «a»,, «b»,",
  "// @print «a», «f(b, c»",
])("splits %j", check);

test.each([
  "a; // @print «a»\r\nb; // @print «b»\r\n",
  "a; // @print «a»\rb; // @print «b»",
  "/* 🎨🎨 */ größe; // 🎨 é @print «größe», «𐰓𐰏»",
  "\uFEFF// @print «a»",
])("counts UTF-16 units in %j", check);

test("a quoted path may hold two slashes", () => {
  const [{ argument }] = readSource(FILE, '// @set image = "a//b.png" // why').annotations;
  expect(argument.text).toBe('image = "a//b.png"');
});

describe("in a shader", () => {
  test("a byte-order mark, CRLF, emoji and non-ASCII names all run", () =>
    checkPrints(
      `\uFEFF${inFragment("/* 🎨 */ let größe = pos.x; // 🎨 @print größe\r //=> größe = 4.5")}`,
    ));

  test("a warning has the line and column of its item", () => {
    const text = inFragment("let a = 1; // 🎨 @print a, nope").replaceAll("\n", "\r\n");
    expect(problemsOf(prepare({ file: FILE, text }))).toEqual([
      "2:28 warning: `nope` is not declared.",
    ]);
  });
});
