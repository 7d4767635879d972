import { blankComments } from "../text/comments";
import type { Diagnostic, Problem } from "../text/diagnostic";
import { Lines } from "../text/lines";
import type { Span } from "../text/span";
import { type Annotation, readAnnotations } from "./annotations";

/** One plain WGSL text, with its annotations. */
export interface Source {
  readonly file: string;
  readonly text: string;
  /** The text with spaces in place of its comments. */
  readonly code: string;
  readonly lines: Lines;
  readonly annotations: readonly Annotation[];
  /** Set if a stage was added after the user's text. `owner` answers for all that is in it. */
  readonly appendix?: { readonly start: number; readonly owner: Span };
}

export function readSource(file: string, given: string): Source {
  // No WGSL parser takes a byte-order mark. A space in its place keeps every offset.
  const text = given.replace(/^\uFEFF/, " ");
  const [code, lines] = [blankComments(text), new Lines(text)];
  return { file, text, code, lines, annotations: readAnnotations(file, text, code, lines) };
}

/** The user's text keeps its offsets, and nothing in what is added is an annotation. */
export function withAppendix(source: Source, added: string, owner: Span): Source {
  const text = `${source.text}\n${added}\n`;
  const appendix = { start: source.text.length, owner };
  return { ...source, text, code: blankComments(text), lines: new Lines(text), appendix };
}

/** The text as the user wrote it. */
export function ownText({ text, appendix }: Source): string {
  return text.slice(0, appendix?.start);
}

/** A place that the user can be shown. */
export function ownSpan({ appendix }: Source, span: Span): Span {
  return appendix && span.start > appendix.start ? appendix.owner : span;
}

/** Every diagnostic passes through here on its way to the user's file, line and column. */
export function toProblem(source: Source, { severity, message, span }: Diagnostic): Problem {
  return { severity, ...source.lines.locate(ownSpan(source, span)), message };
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
