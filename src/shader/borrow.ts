import { parseModule } from "../language/parse";
import type { DeclarationSyntax, ModuleSyntax } from "../language/syntax";
import { blankComments } from "../text/comments";
import { applyEdits } from "../text/edits";
import { freshName } from "./added-stages";

/** A word that can name a declaration: it follows no `.` or `@`, and is not an attribute's own word. */
const NAME =
  /(?<![\p{XID_Continue}]|[.@]\s*|@\s*(?:builtin|interpolate|diagnostic)\s*\([^)]*)[_\p{XID_Start}]\p{XID_Continue}*/gu;

const CALLED = new RegExp(`${NAME.source}(?=\\s*\\()`, "gu");

/**
 * Another file's declarations, made fit to follow the user's text. What both files declare alike
 * is shared, so one uniform serves both stages. Any other name that both have is changed, as is one
 * that would hide a builtin from the user's text. Throws an Error if the two cannot be joined.
 */
export function borrow(own: string, other: string): string {
  const [ownCode, code] = [blankComments(own), blankComments(other)];
  const [ownModule, module] = [parseModule("", ownCode, []), parseModule("", code, [])];
  const owned = new Map(
    ownModule.declarations.map((declared) => [declared.name.text, textOf(ownCode, declared)]),
  );
  const lacking = module.extensions.find((name) => !ownModule.extensions.includes(name));
  if (lacking) throw new Error(`It has \`enable ${lacking}\`, so this file needs that too.`);
  const hidden = builtinsCalled(code, module).find((name) => owned.has(name));
  if (hidden)
    throw new Error(`It calls WGSL's \`${hidden}\`, which this file hides. Rename this file's.`);

  const { declarations } = module;
  const needed = builtinsCalled(ownCode, ownModule);
  const renamed = new Set(
    declarations.map(({ name }) => name.text).filter((name) => needed.includes(name)),
  );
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
      // An override is set by its name here, and its number could be one of the user's.
      const ids = declared.attributes
        .filter(({ name }) => name === "id")
        .map(({ span }) => ({ start: span.start - start, end: span.end - start, text: "" }));
      const isBraced = declared.kind === "struct" || declared.kind === "function";
      return applyEdits(text, [...ids, ...edits]).text + (isBraced ? "" : ";");
    })
    .join("\n");
}

function builtinsCalled(code: string, { declarations }: ModuleSyntax): string[] {
  const declared = new Set(declarations.map(({ name }) => name.text));
  return [...(code.match(CALLED) ?? [])].filter((word) => !declared.has(word));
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
