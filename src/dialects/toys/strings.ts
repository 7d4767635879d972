import { SourceError } from "../../text/diagnostic";
import type { Edit } from "../../text/edits";
import { times } from "../../text/lists";
import type { Span } from "../../text/span";
import { STRING_MAX_LEN } from "./toy";

const QUOTED = /"((?:[^"\\]|\\.)*)"/g;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", 0: "\0" };

/** Turns each string on a line into the `String` of `<string>`. Throws a SourceError for a long one. */
export function stringEdits(text: string, code: string, line: Span): Edit[] {
  return [...text.matchAll(QUOTED)].flatMap(({ 0: whole, 1: inner = "", index }) => {
    if (code[index] !== '"') return [];
    const [start, end] = [line.start + index, line.start + index + whole.length];
    const letters = Array.from(inner.replace(/\\(.)/g, (_, sign: string) => ESCAPES[sign] ?? sign));
    if (letters.length > STRING_MAX_LEN) {
      const message = `A string may have ${STRING_MAX_LEN} characters, and this has ${letters.length}.`;
      throw new SourceError(message, { ...line, start, end });
    }
    const codes = times(STRING_MAX_LEN, (place) => letters[place]?.codePointAt(0) ?? 0);
    const array = `array<u32, ${STRING_MAX_LEN}>(${codes.join(", ")})`;
    return { start, end, text: `String(${letters.length}, ${array})` };
  });
}
