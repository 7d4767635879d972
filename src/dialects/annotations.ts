import { blankComments, findComments } from "../text/comments";
import type { Lines } from "../text/lines";
import type { Span } from "../text/span";

const KINDS = ["print", "assert", "allow", "set", "range", "include", "define"] as const;
const KEYWORD = new RegExp(`(?<=^//[/!]?|\\s)@(${KINDS.join("|")})(?![\\p{XID_Continue}-])`, "gu");

export interface Excerpt {
  readonly text: string;
  readonly span: Span;
}

export interface Annotation {
  readonly kind: (typeof KINDS)[number];
  /** From the `@` to the end of the argument. */
  readonly span: Span;
  readonly argument: Excerpt;
  readonly comment: Span;
  /** Whether no code stands before the comment on its line. */
  readonly ownLine: boolean;
}

/** `code` is the text with its comments blanked. */
export function readAnnotations(
  file: string,
  text: string,
  code: string,
  lines: Lines,
): Annotation[] {
  return findComments(text).flatMap(({ style, start, end }) => {
    const body = text.slice(start, end);
    const keywords = style === "line" ? [...body.matchAll(KEYWORD)] : [];
    if (!keywords[0]) return [];
    const ownLine = code.slice(lines.start(lines.lineAt(start)), start).trim() === "";
    if (ownLine && isCommentedOutCode(body.slice(2, keywords[0].index))) return [];
    return keywords.flatMap((keyword, index) => {
      const from = keyword.index + keyword[0].length;
      const [rest = ""] =
        /^(?:"[^"]*"|(?!\/\/).)*/.exec(body.slice(from, keywords[index + 1]?.index)) ?? [];
      const argument = trimmed(rest, { file, start: start + from, end });
      const span = { file, start: start + keyword.index, end: argument.span.end };
      const kind = KINDS.find((candidate) => candidate === keyword[1]);
      return kind ? { kind, span, argument, comment: { file, start, end }, ownLine } : [];
    });
  });
}

/** Splits at the commas that are outside all brackets and template lists. */
export function splitList({ text: written, span }: Excerpt): Excerpt[] {
  // An item is copied into generated code, where a comment or a habitual `;` would break it.
  const text = blankComments(written).trimEnd().replace(/;$/, "");
  const items: Excerpt[] = [];
  let [depth, templates, from] = [0, 0, 0];
  for (const { 0: token, index } of `${text},`.matchAll(/\barray\s*<|[()[\]<>,]/g)) {
    if (token.startsWith("array") || (token === "<" && templates > 0)) templates++;
    else if (token === ">" && templates > 0) templates--;
    else if ("([".includes(token)) depth++;
    else if (")]".includes(token)) depth--;
    else if (token === "," && (depth + templates === 0 || index === text.length)) {
      items.push(trimmed(text.slice(from, index), { ...span, start: span.start + from }));
      from = index + 1;
    }
  }
  return items.filter((item) => item.text !== "");
}

/** Commenting out a line puts a second `//` before its annotation, or code that has ended. */
function isCommentedOutCode(before: string): boolean {
  const last = before.trimEnd().slice(-1);
  return /(?<!\w:)\/\//.test(before) || /[{}]/.test(last) || (last === ";" && /[=()]/.test(before));
}

function trimmed(raw: string, { file, start }: Span): Excerpt {
  const text = raw.trim();
  const from = start + (text ? raw.indexOf(text) : 0);
  return { text, span: { file, start: from, end: from + text.length } };
}
