import { parseModule } from "../language/parse";
import type { DeclarationSyntax } from "../language/syntax";
import { blankComments } from "../text/comments";
import { applyEdits } from "../text/edits";
import { freshName } from "./added-stages";

/** A word that can name a declaration: it follows no `.` or `@`, and is not an attribute's own word. */
const NAME =
  /(?<![\p{XID_Continue}]|[.@]\s*|@\s*(?:builtin|interpolate|diagnostic)\s*\([^)]*)[_\p{XID_Start}]\p{XID_Continue}*/gu;

/**
 * Another file's declarations, made fit to follow the user's text. What both files declare alike
 * is shared, so one uniform serves both stages. Any other name that both have is changed.
 */
export function borrow(own: string, other: string): string {
  const [ownCode, code] = [blankComments(own), blankComments(other)];
  const owned = new Map(
    declarationsOf(ownCode).map((declared) => [declared.name.text, textOf(ownCode, declared)]),
  );
  const declarations = declarationsOf(code);
  const renamed = new Set<string>();
  for (let count = -1; count < renamed.size;) {
    count = renamed.size;
    for (const declared of declarations) {
      const [name, text] = [declared.name.text, textOf(code, declared)];
      const differs =
        tokensOf(owned.get(name) ?? "") !== tokensOf(text) ||
        text.match(NAME)?.some((word) => renamed.has(word));
      if (owned.has(name) && differs) renamed.add(name);
    }
  }
  return declarations
    .filter(({ name }) => !owned.has(name.text) || renamed.has(name.text))
    .map((declared) => {
      const start = startOf(declared);
      const text = textOf(code, declared);
      const members =
        declared.kind === "struct"
          ? declared.members.map(({ name }) => name.span.start - start)
          : [];
      const edits = [...text.matchAll(NAME)]
        .filter(({ 0: word, index }) => renamed.has(word) && !members.includes(index))
        .map(({ 0: word, index }) => ({
          start: index,
          end: index + word.length,
          text: freshName(own + other, `vertex_${word}`),
        }));
      const isBraced = declared.kind === "struct" || declared.kind === "function";
      return applyEdits(text, edits).text + (isBraced ? "" : ";");
    })
    .join("\n");
}

function declarationsOf(code: string): readonly DeclarationSyntax[] {
  return parseModule("", code, []).declarations;
}

function startOf({ span, attributes }: DeclarationSyntax): number {
  return Math.min(span.start, ...attributes.map((attribute) => attribute.span.start));
}

function textOf(code: string, declared: DeclarationSyntax): string {
  return code.slice(startOf(declared), declared.span.end).replace(/;\s*$/, "");
}

function tokensOf(text: string): string {
  return text.match(/\p{XID_Continue}+|,(?!\s*\})|[^\s,]/gu)?.join(" ") ?? "";
}
