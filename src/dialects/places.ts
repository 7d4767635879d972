import type { Diagnostic, Problem } from "../text/diagnostic";
import { Lines, type Location } from "../text/lines";
import type { Span } from "../text/span";
import { isGenerated, offsetIn, originOf, runsIn } from "./mapped";
import { type Source, type WrittenFile, ownSpan, ownText } from "./source";
import { WORD } from "./words";

export type { WrittenFile };

/** A stretch of one of the user's files, by that file's own offsets, lines and columns. */
export interface Place extends Span, Location {}

/**
 * Where a span of the linked text was written. Generated text answers with what asked for it, and
 * an empty span at 0 with the top of the shader's own file. A place answers with itself.
 */
export function placeOf(source: Source, span: Span | Place): Place {
  if ("line" in span) return span;
  const { link } = source;
  const { start, end } = ownSpan(source, span);
  const origin = link && end > 0 ? originOf(link.runs, { start, end }) : undefined;
  const own = origin ?? { file: source.file, start, end };
  return { ...own, ...(writtenFile(source, own.file) ?? source).lines.locate(own) };
}

/** As `placeOf`, with only what a person is told. */
export function locationOf(source: Source, span: Span): Location {
  const { file, line, column, endLine, endColumn } = placeOf(source, span);
  return { file, line, column, endLine, endColumn };
}

/** Where a file's offset went in the linked text. Undefined for text that is not in the shader. */
export function linkedOffset(source: Source, file: string, offset: number): number | undefined {
  if (source.link) return offsetIn(source.link.runs, file, offset);
  return file === source.file && offset <= ownText(source).length ? offset : undefined;
}

/** As `linkedOffset`, for both ends of a stretch of a file. */
export function linkedSpan(source: Source, { file, start, end }: Span): Span | undefined {
  const from = linkedOffset(source, file, start);
  // The end belongs with the last character, which another text may follow in the shader.
  const run = source.link?.runs.find(
    (own) => own.kind !== "generated" && own.file === file && own.start < end && end <= own.end,
  );
  const last = run && (run.kind === "copied" ? run.from + end - run.start : run.to);
  const to = start === end ? from : source.link ? last : linkedOffset(source, file, end);
  if (from === undefined || to === undefined || to < from) return undefined;
  return { file: source.file, start: from, end: to };
}

/** The line of the linked text on which a file's line ends. Undefined if it is not in the shader. */
export function linkedLine(source: Source, file: string, line: number): number | undefined {
  const { lines, text = "" } = writtenFile(source, file) ?? {};
  if (!lines || !Number.isInteger(line) || line < 1 || line > lines.count) return undefined;
  if (!source.link) return line;
  // A line that is left out may leave the spaces round it behind.
  const whole = text.slice(lines.start(line), lines.end(line));
  const start = lines.start(line) + Math.max(0, whole.search(/\S/));
  const end = lines.start(line) + whole.trimEnd().length;
  const runs = source.link.runs.filter(
    (run) => run.kind !== "generated" && run.file === file && run.end > start,
  );
  const run = runs.findLast((own) => own.start < Math.max(end, start + 1));
  const offset = run && offsetIn([run], file, Math.min(end, run.end));
  return offset === undefined ? undefined : source.lines.lineAt(offset);
}

/** An expression that the user wrote at a file's offset, with the names of the linked text. */
export function linkedText(source: Source, text: string, file: string, offset: number): string {
  return source.link?.respell(text, file, offset) ?? text;
}

const ownFiles = new WeakMap<Source, readonly WrittenFile[]>();

/** The files that the shader is made of, its own first. */
export function writtenFiles(source: Source): readonly WrittenFile[] {
  const known = source.link?.files ?? ownFiles.get(source);
  if (known) return known;
  const text = ownText(source);
  const files = [
    { file: source.file, text, lines: source.appendix ? new Lines(text) : source.lines },
  ];
  ownFiles.set(source, files);
  return files;
}

export function writtenFile(source: Source, file: string): WrittenFile | undefined {
  return writtenFiles(source).find((own) => own.file === file);
}

/** Whether the span is the user's text, and not something that was generated. */
export function isWritten(source: Source, span: Span): boolean {
  if (ownSpan(source, span) !== span) return false;
  return !source.link || !isGenerated(source.link.runs, span.start);
}

/** The text of a span as the user wrote it, before any name in it was changed. */
export function writtenText(source: Source, span: Span): string {
  const { start, end } = span;
  if (!source.link || ownSpan(source, span) !== span) return source.text.slice(start, end);
  const pieces = runsIn(source.link.runs, start, end).map((run) => {
    const isWhole = run.kind === "respelled" && start <= run.from && run.to <= end;
    if (isWhole) return writtenFile(source, run.file)?.text.slice(run.start, run.end);
    const piece = source.text.slice(Math.max(start, run.from), Math.min(end, run.to));
    return run.kind === "copied" ? piece : writtenNames(source, piece);
  });
  return pieces.join("");
}

/** A name, or a message that has some, with each that linking made up put back as it was written. */
export function writtenNames({ link }: Source, text: string): string {
  if (!link?.renamed.size) return text;
  return text.replace(WORD, (word) => link.renamed.get(word) ?? word);
}

/** The reverse of `writtenNames`, for the name of a setting such as `noise::params.scale`. */
export function linkedSetting({ link }: Source, name: string): string {
  const [head = ""] = name.split(/[.[]/);
  const linked = [...(link?.renamed ?? [])].find(([, own]) => own === head && own.includes("::"));
  return linked ? linked[0] + name.slice(head.length) : name;
}

/** Every diagnostic passes through here on its way to the user's file, line and column. */
export function toProblem(source: Source, { severity, message, span }: Diagnostic): Problem {
  return { severity, ...locationOf(source, span), message: writtenNames(source, message) };
}
