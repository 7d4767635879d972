const BRACED = /^(?:fn|struct|for|while|loop|switch|continuing|case|default|if)\b|^\{/;
const ENDS_AT_SEMICOLON = /^(?:let|var|const|override|alias|enable|requires|import)\b/;
const ATTRIBUTE = /\s*@\s*\w+\s*/y;

/** The offset after the bracket that closes the one at `open`. */
export function closeOf(code: string, open: number): number {
  const bracket = /[()[\]{}]/g;
  bracket.lastIndex = open;
  let depth = 0;
  for (let match = bracket.exec(code); match; match = bracket.exec(code)) {
    depth += "([{".includes(match[0]) ? 1 : -1;
    if (depth <= 0) return bracket.lastIndex;
  }
  return code.length;
}

/** The offset of the first thing from here on that is not an attribute. */
export function pastAttributes(code: string, from: number): number {
  let offset = from;
  for (ATTRIBUTE.lastIndex = offset; ATTRIBUTE.test(code); ATTRIBUTE.lastIndex = offset) {
    offset = ATTRIBUTE.lastIndex;
    if (code[offset] === "(") offset = closeOf(code, offset);
  }
  return offset + code.slice(offset).search(/\S|$/);
}

/** Where the run of attributes starts that goes on at this offset. */
export function beforeAttributes(code: string, offset: number): number {
  const run = /(?<=((?:@\s*\w+\s*(?:\((?:[^()]|\([^()]*\))*\)\s*)?)*))/y;
  run.lastIndex = offset;
  return offset - (run.exec(code)?.[1]?.length ?? 0);
}

/**
 * The end of the declaration, statement, member or parameter that starts here. Only brackets are
 * read, since what a false condition guards need not parse.
 */
export function endOfItem(code: string, start: number): number {
  const head = code.slice(start, start + 80);
  const isField = /^\p{XID_Continue}+\s*:(?!:)/u.test(head) && !/^default\b/.test(head);
  const isBraced = !isField && BRACED.test(head);
  const stopsAtComma = isField && !ENDS_AT_SEMICOLON.test(head);
  const token = /[()[\]{};,<>]/g;
  token.lastIndex = start;
  let templates = 0;
  for (let match = token.exec(code); match; match = token.exec(code)) {
    const [{ 0: sign, index }, after] = [match, token.lastIndex];
    if (")]}".includes(sign)) return index;
    if (sign === ";" || (sign === "," && stopsAtComma && templates === 0)) return after;
    if (sign === "<" || sign === ">") templates += sign === "<" ? 1 : -1;
    if (!"([{".includes(sign)) continue;
    token.lastIndex = closeOf(code, index);
    const goesOn = /^if\b/.test(head) && /^\s*else\b/.test(code.slice(token.lastIndex));
    if (sign === "{" && isBraced && !goesOn) return token.lastIndex;
  }
  return code.length;
}

/** The end of the line, if only a comment follows on it. Otherwise the offset itself. */
export function withTrailingComment(text: string, offset: number): number {
  const comment = /[ \t]*\/\/[^\r\n]*/y;
  comment.lastIndex = offset;
  return comment.test(text) ? comment.lastIndex : offset;
}
