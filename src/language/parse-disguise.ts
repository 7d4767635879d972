import { applyEdits } from "../text/edits";

/** A name and its `<`, or else one of the tokens that decide whether that opens a template list. */
const TEMPLATE_TOKEN = /\p{XID_Continue}+(\s*<(?![<=]))?|<<|[<=!]=|&&|\|\||[>()[\]=;{:]/gu;
/** The signs in `a--1`, which it takes for a decrement. */
const MINUS_NEGATIVE = /--(?<=[\p{XID_Continue})\].]\s*--)(?!\s*[;)])/gu;
/** It allows none on a function's body. */
const BODY_ATTRIBUTES = /(?:@\s*diagnostic\s*\([^()]*\)\s*)+(?=\{)/g;
/** The second word of `@builtin(frag_depth, less)`, which changes no value. */
const DEPTH_MODE = /,(?<=@\s*builtin\s*\(\s*frag_depth\s*,)\s*(?:less|greater)\b/g;

/**
 * Respells the legal WGSL that `wesl` rejects, keeping every offset. Its tree then has the right
 * shape, and each operator is read back from the true text.
 */
export function disguised(code: string): string {
  // It looks for a template's `>` beyond the enclosing bracket, as in `select(0, 1, a < b) > 0`.
  const comparisons = lessThanSigns(code).map((start) => ({ start, end: start + 1, text: ">" }));
  const { text } = applyEdits(code, comparisons);
  const blank = (found: string): string => " ".repeat(found.length);
  return text
    .replace(MINUS_NEGATIVE, "-~")
    .replace(BODY_ATTRIBUTES, blank)
    .replace(DEPTH_MODE, blank);
}

/** Each `<` after a name that opens no template list, by the specification's "Template Lists". */
function lessThanSigns(code: string): number[] {
  const signs: number[] = [];
  const pending: { offset: number; depth: number }[] = [];
  let depth = 0;
  const settleFrom = (level: number): void => {
    for (let top = pending.at(-1); top && top.depth >= level; top = pending.at(-1)) {
      signs.push(top.offset);
      pending.pop();
    }
  };
  let skipTo = 0;
  for (const { 0: token, 1: opener, index } of code.matchAll(TEMPLATE_TOKEN)) {
    if (index < skipTo) continue;
    if (opener) pending.push({ offset: index + token.length - 1, depth });
    else if (token === ">") {
      if (pending.at(-1)?.depth === depth) pending.pop();
      else if (code[index + 1] === "=") skipTo = index + 2;
    } else if (token === "(" || token === "[") depth++;
    else if (token === ")" || token === "]") settleFrom(depth--);
    else if (token === "&&" || token === "||") settleFrom(depth);
    else if (/^[=;{:]$/.test(token)) settleFrom(-Infinity);
  }
  settleFrom(-Infinity);
  return signs;
}
