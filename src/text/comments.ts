import { blanked } from "./edits";

export interface Comment {
  readonly style: "line" | "block";
  readonly start: number;
  readonly end: number;
}

/** WGSL has no strings, so comments can be found without parsing. Block comments nest. */
export function findComments(text: string): Comment[] {
  const comments: Comment[] = [];
  const opener = /\/\/[^\n\v\f\r\u0085\u2028\u2029]*|\/\*/g;
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const style = match[0] === "/*" ? "block" : "line";
    if (style === "block") opener.lastIndex = blockEnd(text, opener.lastIndex);
    comments.push({ style, start: match.index, end: opener.lastIndex });
  }
  return comments;
}

/** The text with spaces in place of its comments, so every offset stays where it was. */
export function blankComments(text: string): string {
  return blanked(text, findComments(text));
}

function blockEnd(text: string, from: number): number {
  const delimiter = /\/\*|\*\//g;
  delimiter.lastIndex = from;
  for (let depth = 1; depth > 0;) {
    const match = delimiter.exec(text);
    if (!match) return text.length;
    depth += match[0] === "/*" ? 1 : -1;
  }
  return delimiter.lastIndex;
}
