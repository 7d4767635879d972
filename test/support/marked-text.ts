import { expect } from "vitest";
import { toProblem } from "../../src/dialects/places";
import type { Prepared } from "../../src/shader/prepare";
import type { Span } from "../../src/text/span";

export const FILE = "test.wgsl";

/** A fragment stage around these statements, which start on line 2. */
export const inFragment = (statements: string): string =>
  `@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {\n${statements}\nreturn vec4f();\n}\n`;

/** Takes the marks out of a text. Each `«…»` becomes a span. */
export function unmark(marked: string): { text: string; spans: Span[] } {
  const spans: Span[] = [];
  const text = marked.replace(/«(.*?)»/gs, (_, inner: string, index: number) => {
    const start = index - 2 * spans.length;
    spans.push({ file: FILE, start, end: start + inner.length });
    return inner;
  });
  return { text, spans };
}

/** Each diagnostic as `line:column severity: message`. */
export function problemsOf({ source, diagnostics }: Prepared): string[] {
  return diagnostics
    .map((diagnostic) => toProblem(source, diagnostic))
    .map(({ line, column, severity, message }) => `${line}:${column} ${severity}: ${message}`);
}

/** Expects one diagnostic on each marked span, with a message that holds the matching words. */
export function expectMarked(
  { diagnostics }: Pick<Prepared, "diagnostics">,
  spans: readonly Span[],
  severity: string,
  words: readonly string[],
): void {
  expect(diagnostics).toEqual(
    spans.map((span, index) => ({
      span,
      severity,
      message: expect.stringContaining(words[index]),
    })),
  );
}
