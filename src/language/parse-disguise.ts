import { applyEdits } from "../text/edits";

/** A `<` after a name, and the tokens that decide whether that opens a template list. */
const OPENER = /<(?![<=])(?<=\p{XID_Continue}\s*<)/gu;
const DECIDER = new RegExp(`(${OPENER.source})|<<|[<=!]=|&&|\\|\\||[>()[\\]=;{:]`, "gu");
/** What nearly every template list is, and surely is one. */
const PLAIN_LIST = /<[\w, ]*>/y;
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
  OPENER.lastIndex = 0;
  while (OPENER.test(code)) {
    PLAIN_LIST.lastIndex = OPENER.lastIndex - 1;
    if (!PLAIN_LIST.test(code)) OPENER.lastIndex = settle(code, OPENER.lastIndex - 1, signs);
  }
  return signs;
}

/** Reads on from a `<` until none is left in doubt, and gives the offset that it reached. */
function settle(code: string, from: number, signs: number[]): number {
  const pending = [{ offset: from, depth: 0 }];
  let depth = 0;
  const settleFrom = (level: number): void => {
    for (let top = pending.at(-1); top && top.depth >= level; top = pending.at(-1)) {
      signs.push(top.offset);
      pending.pop();
    }
  };
  DECIDER.lastIndex = from + 1;
  while (pending.length > 0) {
    const match = DECIDER.exec(code);
    if (!match) {
      settleFrom(-Infinity);
      return code.length;
    }
    const { 0: token, 1: opener, index } = match;
    if (opener) pending.push({ offset: index, depth });
    else if (token === ">") {
      if (pending.at(-1)?.depth === depth) pending.pop();
      else if (code[index + 1] === "=") DECIDER.lastIndex++;
    } else if (token === "(" || token === "[") depth++;
    else if (token === ")" || token === "]") settleFrom(depth--);
    else if (token === "&&" || token === "||") settleFrom(depth);
    else if (/^[=;{:]$/.test(token)) settleFrom(-Infinity);
  }
  return DECIDER.lastIndex;
}
