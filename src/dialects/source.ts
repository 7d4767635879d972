import { blankComments } from "../text/comments";
import type { Diagnostic, Problem } from "../text/diagnostic";
import { Lines } from "../text/lines";
import { type Annotation, readAnnotations } from "./annotations";

/** One plain WGSL text, with its annotations. */
export interface Source {
  readonly file: string;
  readonly text: string;
  /** The text with spaces in place of its comments. */
  readonly code: string;
  readonly lines: Lines;
  readonly annotations: readonly Annotation[];
}

export function readSource(file: string, given: string): Source {
  // No WGSL parser takes a byte-order mark. A space in its place keeps every offset.
  const text = given.replace(/^\uFEFF/, " ");
  const [code, lines] = [blankComments(text), new Lines(text)];
  return { file, text, code, lines, annotations: readAnnotations(file, text, code, lines) };
}

/** Every diagnostic passes through here on its way to the user's file, line and column. */
export function toProblem(source: Source, { severity, message, span }: Diagnostic): Problem {
  return { severity, ...source.lines.locate(span), message };
}

export function unreadAnnotations({ annotations }: Source): Diagnostic[] {
  return annotations
    .filter(({ kind }) => kind === "include" || kind === "define")
    .map(({ kind, span }) => ({
      severity: "warning",
      message: `\`@${kind}\` has no effect in this version: the file is compiled as it stands.`,
      span,
    }));
}
