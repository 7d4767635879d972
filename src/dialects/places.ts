import type { Lines, Location } from "../text/lines";
import type { Span } from "../text/span";
import { type Source, ownSpan, ownText } from "./source";

/** A stretch of one of the user's files, by that file's own offsets, lines and columns. */
export interface Place extends Span, Location {}

/** A file as the user has it. */
export interface WrittenFile {
  readonly file: string;
  readonly text: string;
  readonly lines: Lines;
}

/** Where a span of the linked text was written. Generated text answers with what asked for it. */
export function placeOf(source: Source, span: Span): Place {
  const own = ownSpan(source, span);
  return { ...own, ...source.lines.locate(own) };
}

/** Where a file's offset went in the linked text. Undefined for text that is not in the shader. */
export function linkedOffset(source: Source, file: string, offset: number): number | undefined {
  return file === source.file && offset <= ownText(source).length ? offset : undefined;
}

/** The files that the shader is made of, its own first. */
export function writtenFiles(source: Source): readonly WrittenFile[] {
  return [{ file: source.file, text: ownText(source), lines: source.lines }];
}

/** Whether the span is the user's text, and not something that was generated. */
export function isWritten(source: Source, span: Span): boolean {
  return ownSpan(source, span) === span;
}

/** The text of a span as the user wrote it, before any name in it was changed. */
export function writtenText(source: Source, { start, end }: Span): string {
  return source.text.slice(start, end);
}
