import type { Span } from "../../text/span";
import type { GivenFile } from "../dialect";

const KEYWORDS = [
  "import",
  "define_import_path",
  "define",
  "ifdef",
  "ifndef",
  "if",
  "else",
  // naga_oil has no such thing, and to pass over it would choose the wrong branch.
  "elif",
  "endif",
] as const;
const OPENER = new RegExp(`^([^\\S\\r\\n]*)#[ \\t]*(${KEYWORDS.join("|")})\\b.*`, "gm");

export interface Directive {
  readonly keyword: (typeof KEYWORDS)[number];
  /** From the `#` to the end of the argument, which leaves any comment after it alone. */
  readonly span: Span;
  /** All that follows the keyword, up to the end of the span. */
  readonly argument: string;
}

export function readDirectives({ file, text, code: blanked }: GivenFile): Directive[] {
  const code = withQuotedPaths(text, blanked);
  const directives: Directive[] = [];
  for (const { 0: line, 1: indent = "", 2: word, index } of code.matchAll(OPENER)) {
    const keyword = KEYWORDS.find((candidate) => candidate === word);
    if (!keyword) continue;
    const start = index + indent.length;
    const from = index + line.indexOf(keyword) + keyword.length;
    const last = keyword === "import" ? importEnd(code, from) : index + line.length;
    const argument = code.slice(from, last).trimEnd();
    directives.push({ keyword, argument, span: { file, start, end: from + argument.length } });
  }
  return directives;
}

/** The name that a module gives itself. A file that gives several is a dump of modules, and has none. */
export function importPathOf(code: string): string | undefined {
  const [first, second] = code.matchAll(/^[ \t]*#[ \t]*define_import_path[ \t]+([^\s;]+)/gm);
  return second ? undefined : first?.[1];
}

/** WGSL has no strings, so the `//` of `"embedded://a.wgsl"` was taken for a comment. */
function withQuotedPaths(text: string, code: string): string {
  return code.replace(/^[ \t]*#[ \t]*import[ \t]+"\w+: +$/gm, (line, start: number) =>
    text.slice(start, start + line.length).replace(/\/\/[^"]*$/, (rest) => " ".repeat(rest.length)),
  );
}

/** An import goes on to further lines for as long as a brace is open. */
function importEnd(code: string, from: number): number {
  const mark = /[{}\r\n#@(]/g;
  mark.lastIndex = from;
  let [depth, lineEnd] = [0, -1];
  for (let match = mark.exec(code); match; match = mark.exec(code)) {
    const [sign] = match;
    if (sign === "{" || sign === "}") depth += sign === "{" ? 1 : -1;
    else if (sign === "\r" || sign === "\n") {
      if (depth <= 0) return match.index;
      lineEnd = match.index;
      // No import holds these, so its brace was never closed.
    } else if (lineEnd >= 0) return lineEnd;
  }
  return code.length;
}
