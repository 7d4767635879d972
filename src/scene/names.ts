import { Recent } from "../text/recent";

const NAMES_REMEMBERED = 1024;
const known = new Recent<readonly string[]>(NAMES_REMEMBERED);

/** The lower-case words of a name, less a prefix such as the `i` of `iTime` or the `u_` of `u_time`. */
export function wordsOf(name: string): readonly string[] {
  return known.get(name, () => split(name));
}

function split(name: string): string[] {
  const words = name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1_$2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
  return words.length > 1 && /^(i|u|g|v|a|in)$/.test(words[0] ?? "") ? words.slice(1) : words;
}
