import { SourceError } from "../../text/diagnostic";
import { LIMITS, requireWithin } from "../../text/limits";
import type { Span } from "../../text/span";
import type { Directive } from "./directives";

const TOKEN = /"[^"\n]*"|[\p{XID_Start}_]\p{XID_Continue}*|::|\S/gu;
const NAME = /^[\p{XID_Start}_]/u;

/** One item or module that an `#import` names. */
export interface Imported {
  /** The first may be a file's path, in its quotes. */
  readonly path: readonly string[];
  /** What the file calls it. */
  readonly name: string;
  readonly span: Span;
}

/** Throws a SourceError if the directive is not well formed. */
export function readImport({ argument, span: whole }: Directive): Imported[] {
  const base = whole.end - argument.length;
  const tokens = [...argument.replace(/;$/, "").matchAll(TOKEN)];
  let next = 0;
  const peek = (): string => tokens[next]?.[0] ?? "";
  const take = (token: string): boolean => peek() === token && ++next > 0;
  const spanOf = (first: number, last: number): Span => {
    const [from, to] = [tokens[first], tokens[last]];
    if (!from || !to) return whole;
    return { ...whole, start: base + from.index, end: base + to.index + to[0].length };
  };
  const fail = (wanted: string): never => {
    throw new SourceError(`This \`#import\` needs ${wanted} here.`, spanOf(next, next));
  };
  const word = (mayBeQuoted: boolean): string => {
    const token = peek();
    if (token === "*") fail("each item by name, since naga_oil has no `*`,");
    if (!NAME.test(token) && !(mayBeQuoted && /^".+"$/.test(token))) fail("a name");
    next++;
    return token;
  };

  const list = (prefix: readonly string[], closer: string): Imported[] => {
    const found: Imported[] = [];
    while (peek() !== closer) {
      found.push(...tree(prefix));
      if (!take(",") && peek() !== closer) fail(closer ? "`,` or `}`" : "`,` or the line's end");
    }
    next++;
    return found;
  };
  const tree = (prefix: readonly string[]): Imported[] => {
    const first = next;
    requireWithin(LIMITS.brackets, prefix.length, "This `#import`", spanOf(first, first));
    const path = [...prefix, word(prefix.length === 0)];
    while (take("::")) {
      if (take("{")) return list(path, "}");
      path.push(word(false));
    }
    const name = take("as") ? word(false) : (path.at(-1) ?? "");
    // The older form: `#import a::module item, other`.
    if (prefix.length === 0 && NAME.test(peek())) return list(path, "");
    return [{ path, name, span: spanOf(first, next - 1) }];
  };
  return tokens.length > 0 ? list([], "") : fail("a module's name");
}
