import { SourceError } from "../../text/diagnostic";
import type { Edit } from "../../text/edits";
import { LIMITS } from "../../text/limits";
import { countWhile } from "../../text/lists";
import { type Span } from "../../text/span";
import type { GivenFile, Linking } from "../dialect";
import { TooLarge } from "../too-large";
import { defineEdits, withDefines } from "./defines";
import { applyDirective } from "./directives";
import { stringEdits } from "./strings";
import type { Toy } from "./toy";

const ASSERT_CALL = /assert(?<=(?:^|[{};])\s*assert)\s*\([^,;]+,([^;]+?),?\s*\)\s*;/gm;
/** From the first annotation that holds WGSL, in a line's comment. */
const ANNOTATED = /(?<=\/\/.*@(?:print|assert|set|range)\s).*/;

/** Reads a file line by line, since a define holds only from its own line on. */
export function preprocess(given: GivenFile, toy: Toy, linking: Linking): Edit[] {
  const calls = /\bfn\s+assert\b/.test(given.code) ? [] : [...given.code.matchAll(ASSERT_CALL)];
  const before = (offset: number): number => countWhile(calls, ({ index }) => index < offset);
  const editsOf = (code: string, span: Span): Edit[] => {
    const { start } = span;
    const text = given.text.slice(start, span.end);
    toy.defineCounts.push({ span, count: toy.defines.size });
    try {
      if (code.trimStart().startsWith("#")) return applyDirective({ code, span }, toy, linking);
      const strings = toy.hasStrings ? stringEdits(text, code, span) : [];
      toy.lines.code.push(withDefines(toy, code));
      toy.lines.text.push(text);
      const { 0: annotated = "", index = 0 } = ANNOTATED.exec(text) ?? {};
      return [
        ...strings,
        ...calls.slice(before(start), before(span.end)).map((call) => assertionEdit(toy, call)),
        ...defineEdits(toy, code, start),
        ...defineEdits(toy, annotated, start + index),
      ];
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      linking.report({ severity: "error", message: error.message, span: error.span });
      return [];
    }
  };
  return [...given.code.matchAll(/^.+$/gm)].flatMap(({ 0: code, index: start }) => {
    const span = { file: given.file, start, end: start + code.length };
    const edits = editsOf(code, span);
    if (toy.expansion <= LIMITS.source.most) return edits;
    throw new TooLarge("With its defines put in, the shader", LIMITS.source, span);
  });
}

/** Puts an `@assert` of the call's condition before it. */
function assertionEdit(toy: Toy, { 1: condition = "", index }: RegExpExecArray): Edit {
  const annotation = `// @assert ${withDefines(toy, condition).replace(/\s+/g, " ").trim()}`;
  return { start: index, end: index + "assert".length, text: `\n${annotation}\nassert` };
}
