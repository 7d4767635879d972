import type { FunctionDeclaration } from "../language/program";
import type { Edit } from "../text/edits";
import type { Span } from "../text/span";

/** Stands between the user's text and our routines. */
export const DIVIDER =
  "// ---- WGSL Lens added the rest, and every name above that starts with lens_. ----";

/** One concern's changes to the user's text, and the declarations that they need after it. */
export interface Patch {
  readonly edits: readonly Edit[];
  readonly declarations: readonly Declaration[];
}

export interface Declaration {
  readonly text: string;
  /** The user's text that answers for any error in it. */
  readonly owner: Span;
}

export function functionText(header: string, body: readonly string[]): string {
  return [`${header} {`, ...indented(body), "}"].join("\n");
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Where a function starts, with its attributes. */
export function startOf({ span, attributes }: FunctionDeclaration): number {
  return Math.min(span.start, ...attributes.map((attribute) => attribute.span.start));
}

/** What must stay of text that is cut, so that every later line keeps its number. */
export function lineBreaksOf(text: string): string {
  return text.replace(/[^\r\n]+/g, "");
}
