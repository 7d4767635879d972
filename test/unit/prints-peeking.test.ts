import { expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { peekAt, peekOnLine } from "../../src/prints/peek";
import { hitsText } from "../../src/report/values";
import { prepare } from "../../src/shader/prepare";
import { FILE, inFragment, unmark } from "../support/marked-text";

/** The peek at the mark, or on its line, at pixel 4, 6. */
function peeked(statements: string, isOnLine = false, before = "const K = 3;"): string | undefined {
  const { text, spans } = unmark(
    `${before}\n${inFragment(`var x = pos.x; // @print\n${statements}`)}`,
  );
  const { program, source } = prepare({ file: FILE, text });
  const peek = isOnLine ? peekOnLine(source, spans[0].start) : peekAt(program, source, spans[0]);
  const { shader } = prepare({ file: FILE, text, peek });
  const print = shader.prints[1];
  if (!print) return undefined;
  const renderer = new CpuRenderer(
    shader.program,
    shader.scene,
    { width: 8, height: 8, time: 0 },
    shader,
  );
  return `${print.expression} = ${hitsText(print.type, renderer.probe([4, 6]).prints[1])}`;
}

test.each([
  ["«»x = x * 2.0;", "x = 9"],
  ["x = «»x * 2.0;", "x = 4.5"],
  ["x = x «»* 2.0 + 1.0;", "x * 2.0 = 9"],
  ["x = «max(x,\n 1.0) + 1».0;", "max(x, 1.0) + 1.0 = 5.5"],
  ["x = ma«»x(pos.y, x);", "max(pos.y, x) = 6.5"],
  ["for (var i = 0; «»i < K; i++) {}", "i = 0, 1, 2, 3"],
  ["x = f32(«»K);", "K = 3"],
  ["let far = x < 0.0 && «»x > 1.0;", "x = not reached"],
  ["x = 2«».0;", undefined],
  ["l«»et y = x;", undefined],
  ["x = x /* a «»comment */ + 1.0;", undefined],
])("a peek at %s", (statements, expected) => {
  expect(peeked(statements)).toBe(expected);
});

test.each([
  ["fn a(«»v: i32) -> i32 { return v; } fn b(v: i32) -> i32 { return v; }", "v = 1"],
  ["const «»v = 5; fn a(v: i32) -> i32 { return v; } fn b(v: i32) -> i32 { return v; }", "v = 5"],
])("a peek is not taken in a later function of its line: %s", (before, expected) => {
  expect(peeked("x = f32(a(1) + b(2));", false, before)).toBe(expected);
});

test("a peek on a line is a bare print", () => {
  expect(peeked("let y = «»x * 2.0;", true)).toBe("y = 9");
  expect(peeked("if x > 1.0 {\n«»}", true)).toBeUndefined();
});
