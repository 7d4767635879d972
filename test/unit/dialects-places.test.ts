import fc from "fast-check";
import { expect, test } from "vitest";
import { edited, mappedFile, offsetIn, originOf, stacked } from "../../src/dialects/mapped";
import {
  linkedLine,
  linkedOffset,
  linkedSpan,
  placeOf,
  writtenText,
} from "../../src/dialects/places";
import { Lines } from "../../src/text/lines";
import { prepareFiles } from "../support/linked";

const SEEDED = { seed: 7, numRuns: 60 };
const TOP = { file: "a", start: 0, end: 0 };

test("through any rounds of edits, a character that is left maps to itself both ways", () => {
  const edit = fc.record({
    at: fc.nat(60),
    length: fc.nat(5),
    text: fc.constantFrom("", "#", "##\n#"),
  });
  // No two characters are alike, so each says where it was written.
  const textFrom = (first: number) =>
    Array.from({ length: 30 }, (_, index) =>
      index % 7 === 6 ? "\n" : String.fromCharCode(first + index),
    ).join("");
  const files: Record<string, string> = { a: textFrom(0x4e00), b: textFrom(0x5e00) };
  const property = fc.property(fc.array(fc.array(edit), { maxLength: 4 }), (rounds) => {
    let mapped = stacked(Object.entries(files).map(([file, text]) => mappedFile(file, text)));
    for (const round of rounds) {
      const within = (offset: number) => Math.min(offset, mapped.text.length);
      const edits = round.map(({ at, length, text }) => ({
        start: within(at),
        end: within(at + length),
        text,
      }));
      mapped = edited(mapped, edits, TOP);
    }
    const { text, runs } = mapped;
    expect(runs.map(({ from, to }) => text.slice(from, to)).join("")).toBe(text);
    for (const [file, written] of Object.entries(files)) {
      for (const { 0: sign, index: start } of written.matchAll(/./g)) {
        const offset = text.indexOf(sign);
        if (offset < 0) continue;
        expect(originOf(runs, { start: offset, end: offset + 1 })).toEqual({
          file,
          start,
          end: start + 1,
        });
        expect(offsetIn(runs, file, start)).toBe(offset);
      }
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 300 });
});

/** Modules that declare the same names, with a number of its own in each statement. */
const project = fc
  .record({
    lineBreak: fc.constantFrom("\n", "\r\n"),
    mark: fc.constantFrom("", "\uFEFF"),
    modules: fc.array(
      fc.array(
        fc.record({
          gap: fc.constantFrom("", "\t", "/* 🎨 é */ ", "\n\n", "@if(ON) ", "@if(!ON) "),
          term: fc.constantFrom("K", "größe", "{N}", "NEXT::f(x)", "other(x)", "x"),
        }),
        { minLength: 1, maxLength: 5 },
      ),
      { minLength: 1, maxLength: 4 },
    ),
  })
  .map(({ lineBreak, mark, modules }) => {
    let number = 1000;
    const texts = modules.map((statements, index) => {
      const next = index + 1 < modules.length ? `package::m${index + 1}` : "package::last";
      const lines = [
        `import ${next}::{\nf as other};`,
        `fn unused() { _ = ${number++}; }`,
        "const K = 1.0; const größe = K;",
        "fn f(x: f32) -> f32 {",
        ...statements.map(
          ({ gap, term }) => `${gap}_ = (${term.replace("NEXT", next)} + ${number++});`,
        ),
        "return other(x); }",
      ];
      return [`m${index}.wesl`, mark + lines.join("\n").replaceAll("\n", lineBreak)];
    });
    return Object.fromEntries([
      ...texts,
      ["last.wesl", "enable f16;\nfn f(x: f32) -> f32 { return x; }"],
    ]) as Record<string, string>;
  });

test("every expression of a linked shader maps to its file's text, and back", () => {
  const property = fc.property(project, (texts) => {
    const { source, program } = prepareFiles(texts, { defines: { ON: "true", N: "(1.0 +\n2.0)" } });
    expect(program).toBeDefined();
    for (const [file, text] of Object.entries(texts)) {
      for (const { 0: whole, 1: off, 2: written, 3: number, index } of text.matchAll(
        /(@if\(!ON\) )?_ = \((.* \+ (\d+))\);/g,
      )) {
        const start = index + whole.indexOf(written);
        const place = { file, start, end: start + written.length };
        const at = source.text.indexOf(number);
        const numberAt = linkedOffset(source, file, place.end - number.length);
        expect(numberAt).toBe(off ? undefined : at);
        if (off) {
          expect(at).toBe(-1);
          continue;
        }
        const span = {
          file: source.file,
          start: source.text.lastIndexOf("_ = (", at) + 5,
          end: at + number.length,
        };
        const location = new Lines(text).locate(place);
        expect(placeOf(source, span)).toEqual({ ...place, ...location });
        expect(linkedSpan(source, place)).toEqual(span);
        expect(writtenText(source, span)).toBe(written);
        expect(linkedLine(source, file, location.line)).toBe(source.lines.lineAt(at));
      }
    }
  });
  fc.assert(property, SEEDED);
});
