import { type Edit, applyEdits } from "../text/edits";
import type { Source } from "./source";
import { IMPORT, NAME, WORD, declares, isName } from "./words";

/** Something that is wrong with a stretch of a text. */
export interface Fault {
  readonly start: number;
  readonly end: number;
  readonly message: string;
}

/** `{{X}}`, `{%X%}`, `${X}`, `#{X}`, `{X}`, `$X$`, `$X` and `%X%`, none of which is ever WGSL. */
const PLACEHOLDER = new RegExp(
  [
    String.raw`\{\{\s*(${NAME})\s*\}\}`,
    String.raw`\{%\s*(${NAME})\s*%\}`,
    String.raw`[$#]\{\s*(${NAME}(?:\.${NAME})*)\s*\}`,
    String.raw`\{(?<!(?:\)|\belse|\bloop|\bstruct\s+\w+)\s*\{)(${NAME})\}`,
    String.raw`\$(${NAME})\$?`,
    String.raw`%(?<![\p{XID_Continue}).\]](?<!\b(?:return|case))\s*%)(${NAME})%`,
  ].join("|"),
  "gu",
);
/** After these, a word is part of another, a member, a step of a path or one of WGSL's own. */
const NO_REFERENCE =
  /(?<=\p{XID_Continue}|(?:[.@]|::)\s*|\b(?:builtin|interpolate|diagnostic)\s*\([\w\s,]*)/uy;
const LITERAL = /^(?:true|false|[-.\d].*)$/;
const DIRECTIVE = /^[ \t]*(#[ \t]*[a-z_]\w*)/gim;

/** Puts each value where its host would: in a placeholder, or for a name that is not declared. */
export function templateEdits(source: Source, defines: ReadonlyMap<string, string>): Edit[] {
  if (defines.size === 0) return [];
  const expressions = source.annotations.flatMap(({ kind, argument }) =>
    kind === "print" || kind === "assert" ? { text: argument.text, from: argument.span.start } : [],
  );
  return editsIn(source, defines, source.text, (code) => [{ text: code, from: 0 }, ...expressions]);
}

/** An expression that is in no file, with the values that it would get in an annotation of this one. */
export function filledIn(
  text: string,
  source: Source,
  defines: ReadonlyMap<string, string>,
): string {
  return applyEdits(
    text,
    editsIn(source, defines, text, () => [{ text, from: 0 }]),
  ).text;
}

/** `partsOf` gives the stretches of `whole` to fill in, from the source's code without its imports. */
function editsIn(
  source: Source,
  defines: ReadonlyMap<string, string>,
  whole: string,
  partsOf: (code: string) => { text: string; from: number }[],
): Edit[] {
  const mentioned = [...defines.keys()].filter((name) => whole.includes(name));
  if (mentioned.length === 0) return [];
  // An import's braces are no placeholder, and what it names is declared.
  const imported = new Set(source.code.match(IMPORT)?.join(" ").match(WORD));
  const code = source.code.replace(IMPORT, (statement) => " ".repeat(statement.length));
  const bare = mentioned.filter(
    (name) => isName(name) && !imported.has(name) && !isOwnName(code, name),
  );
  const word = new RegExp(String.raw`(?:${bare.join("|")})(?!\p{XID_Continue})`, "gu");
  const standsForValue = ({ 0: name, index, input }: RegExpExecArray): boolean => {
    NO_REFERENCE.lastIndex = index;
    if (NO_REFERENCE.test(input)) return false;
    // A condition or a number may have the name of a built-in function.
    const isCalled = /^\s*\(/.test(input.slice(index + name.length));
    return !isCalled || !LITERAL.test(defines.get(name) ?? "");
  };
  return partsOf(code).flatMap(({ text, from }) => {
    const named = bare.length > 0 ? [...text.matchAll(word)].filter(standsForValue) : [];
    return [...text.matchAll(PLACEHOLDER), ...named].flatMap((match) => {
      const [value, start] = [defines.get(nameIn(match)), from + match.index];
      return value === undefined ? [] : { start, end: start + match[0].length, text: value };
    });
  });
}

/** What is left for a host program to fill in or to obey. Each cause is told once. */
export function hostFaults(code: string): Fault[] {
  const faults = new Map<string, Fault>();
  const add = (key: string, start: number, text: string, message: string): void => {
    if (!faults.has(key)) faults.set(key, { start, end: start + text.length, message });
  };
  for (const { 0: whole, 1: directive = "", index } of code.matchAll(DIRECTIVE)) {
    const message = `\`${directive}\` is a directive for some host program, and WGSL has none. ${insteadOf(directive)}`;
    add("#", index + whole.length - directive.length, directive, message);
  }
  for (const match of code.matchAll(PLACEHOLDER)) {
    const name = nameIn(match);
    const message = `\`${match[0]}\` is for the host program to fill in. Give it a value with \`// @define ${name} = …\`.`;
    add(name, match.index, match[0], message);
  }
  return [...faults.values()];
}

function insteadOf(directive: string): string {
  if (/include|import/i.test(directive)) return 'Write `// @include "file.wgsl"` in its place.';
  if (/define/i.test(directive)) return "Write `// @define NAME = VALUE` in its place.";
  if (/#\s*(if|el|endif)/i.test(directive)) return "Write WESL's `@if(NAME)` in its place.";
  return "Comment it out, and give what it stands for with `// @include` or `// @define`.";
}

function nameIn(match: RegExpExecArray): string {
  return match.slice(1).find(Boolean) ?? match[0];
}

/** Declared, or else a parameter, a member or a step of a path. */
export function isOwnName(code: string, name: string): boolean {
  const typed = new RegExp(String.raw`(?<![\p{XID_Continue}]|\bcase\s[^{]*)${name}\s*:`, "u");
  return declares(code, name) || typed.test(code);
}
