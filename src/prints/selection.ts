import type { Program } from "../language/program";
import type { ExpressionSyntax } from "../language/syntax";
import { expressionsIn } from "../language/walk";
import { at } from "../text/lists";
import { type Span, covers } from "../text/span";

/** Widens a cursor to the word that it touches, and trims a selection to its expression. */
export function tightened(code: string, { file, start, end }: Span): Span {
  end = Math.min(end, code.length);
  start = Math.min(start, end);
  const isWord = (offset: number): boolean => /\p{XID_Continue}/u.test(code.charAt(offset));
  if (start === end) {
    while (isWord(start - 1)) start--;
    while (isWord(end)) end++;
  }
  while (start < end && /[\s(]/.test(at(code, start)) && !opensOperand(code, start, end)) start++;
  while (start < end && /[\s;,]/.test(at(code, end - 1))) end--;
  while (start < end && closesNothing(code.slice(start, end))) end = code.lastIndexOf(")", end - 1);
  while (start < end && /\s/.test(at(code, end - 1))) end--;
  return { file, start, end };
}

/** Whether the parenthesis at `start` closes before the selection's last operand, as in `(a) * b`. */
function opensOperand(code: string, start: number, end: number): boolean {
  if (code[start] !== "(") return false;
  let depth = 0;
  for (let offset = start; offset < end; offset++) {
    depth += Number(code[offset] === "(") - Number(code[offset] === ")");
    if (depth === 0) return /[^\s;,)]/.test(code.slice(offset, end));
  }
  return false;
}

function closesNothing(text: string): boolean {
  return /\)\s*$/.test(text) && text.split(")").length > text.split("(").length;
}

export function smallest<T extends { syntax: { span: Span } }>(
  candidates: readonly T[],
  span: Span,
): T | undefined {
  const size = ({ syntax }: T): number => syntax.span.end - syntax.span.start;
  return candidates
    .filter(({ syntax }) => covers(syntax.span, span))
    .sort((a, b) => size(a) - size(b))[0];
}

/** What can be selected outside any statement: module-scope names and values, and parameters. */
export function outsideStatements({ globals, functions }: Program): { syntax: ExpressionSyntax }[] {
  const declared = [...globals, ...functions.flatMap(({ parameters }) => parameters)];
  return [
    ...declared.map(({ nameSyntax }) => ({ syntax: nameSyntax })),
    ...globals.flatMap(({ initializer }) => (initializer ? expressionsIn(initializer) : [])),
  ];
}
