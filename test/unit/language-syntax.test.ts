import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze } from "../../src/language/analyze";
import { parseExpression } from "../../src/language/parse";
import type { ExpressionSyntax } from "../../src/language/syntax";
import { expressionsIn } from "../../src/language/walk";
import { prepare } from "../../src/shader/prepare";
import { FILE, inFragment, problemsOf, unmark } from "../support/marked-text";
import { checkPrints } from "../support/observe";

function grouped({ kind, text, operands }: ExpressionSyntax): string {
  const [first, ...rest] = operands.map(grouped);
  if (kind === "binary") return `(${first} ${text} ${rest[0]})`;
  if (kind === "unary") return `(${text}${first})`;
  if (kind === "call") return `${first}(${rest.join(", ")})`;
  if (kind === "index") return `${first}[${rest[0]}]`;
  if (kind === "member") return `${first}.${text}`;
  return first ? `${text}<${[first, ...rest].join(", ")}>` : text;
}

function check(text: string, expected: string): void {
  expect(grouped(parseExpression(text, { file: FILE, start: 0, end: 0 }))).toBe(expected);
}

test.each([
  ["a && b * c > d", "(a && ((b * c) > d))"],
  ["a < b * c + d", "(a < ((b * c) + d))"],
  ["a || b + c * d == e || f", "((a || ((b + (c * d)) == e)) || f)"],
  ["a && b << c < d", "(a && ((b << c) < d))"],
  ["a - b - c / d / e", "((a - b) - ((c / d) / e))"],
  ["(a + b) * -c[0].x", "((a + b) * (-c[0].x))"],
  ["a & *&b & ~c", "((a & (*(&b))) & (~c))"],
  ["a--b", "(a - (-b))"],
  ["f(a)---1", "(f(a) - (-(-1)))"],
])("groups %s", check);

test.each([
  ["vec2<f32>(a, b,)", "vec2<f32>(a, b)"],
  ["array<vec2<f32>, 1 << 2>()", "array<vec2<f32>, (1 << 2)>()"],
  ["array<f32, i32(a < b)>()", "array<f32, i32((a < b))>()"],
  ["a < b || c > d", "((a < b) || (c > d))"],
  ["select(0, 1, a < b) > 0", "(select(0, 1, (a < b)) > 0)"],
  ["f((a < b), c > d)", "f((a < b), (c > d))"],
  ["m[i32(a<b)] >> c", "(m[i32((a < b))] >> c)"],
  ["a < vec2<i32>(b).x", "(a < vec2<i32>(b).x)"],
])("tells templates from comparisons in %s", check);

test("any run of operators is grouped as the grammar says", () => {
  const name = fc.constantFrom("a", "b", "c").map((text) => ({ text, expected: text }));
  type Level = typeof name;
  const run = (operand: Level, operators: string[], maxLength: number): Level =>
    fc
      .tuple(operand, fc.array(fc.tuple(fc.constantFrom(...operators), operand), { maxLength }))
      .map(([first, rest]) =>
        rest.reduce(
          (left, [operator, right]) => ({
            text: `${left.text} ${operator} ${right.text}`,
            expected: `(${left.expected} ${operator} ${right.expected})`,
          }),
          first,
        ),
      );
  const sum = run(run(name, ["*", "/", "%"], 2), ["+", "-"], 2);
  // With `>>`, `a < b >> c` would hold a template list.
  const side = fc.oneof(sum, run(name, ["<<"], 1));
  const comparison = run(side, ["<", ">", "<=", ">=", "==", "!="], 1);
  const logical = fc.oneof(run(comparison, ["&&"], 3), run(comparison, ["||"], 3));
  fc.assert(
    fc.property(logical, ({ text, expected }) => check(text, expected)),
    { seed: 1, numRuns: 500 },
  );
});

test("a regrouped expression spans its own text", () => {
  const text = "const a = true && (1) * 2 > (3);";
  const [{ initializer }] = analyze(FILE, text).program.globals;
  const spans = expressionsIn(initializer).map(({ syntax: { span } }) => span);
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual([
    ...["true && (1) * 2 > (3)", "true", "(1) * 2 > (3)", "(1) * 2"],
    ...["1", "2", "3"],
  ]);
});

test("a name is not in scope in its own initializer", () =>
  checkPrints(`const x = 1;
    ${inFragment(`
      let x = x + 1;  // @print  //=> x = 2
      for (var x = x * 2; x < 5; x++) {
        let x = x * 10;  // @print  //=> x = 40
      }`)}`));

test.each([
  "fn f() {\n  let a = «;»\n}",
  "fn f() {\r\n  /* 🎨 */ let a = 1«» let b = 2;\r\n}",
  "fn f() { let a = «$»; }",
  "struct S { a: f32«;» }",
])("a syntax error is placed in %j", (fixture) => {
  const { text, spans } = unmark(fixture);
  expect(analyze(FILE, text).diagnostics[0]).toMatchObject({ severity: "error", span: spans[0] });
});

test("a comment that is never closed is an error", () => {
  expect(problemsOf(prepare({ file: FILE, text: "fn f() {}\n/* /* */" }))).toEqual([
    expect.stringMatching(/^2:\d+ error: Unclosed block comment\.$/),
  ]);
});

test("each faulty statement is reported, by line and column, and not its later uses", () => {
  const text = "fn f() {\n  let größe = nope;\n  let b = größe + 1;\n\tlet c: u32 = -1.5;\n}";
  expect(problemsOf(prepare({ file: FILE, text }))).toEqual([
    "2:15 error: `nope` is not declared.",
    "4:15 error: Expected u32, but this is abstract-float.",
  ]);
});
