import { type Annotation, splitList } from "../dialects/annotations";
import { placeOf, writtenFile } from "../dialects/places";
import { type Source, readSource } from "../dialects/source";
import { findComments } from "../text/comments";
import { type Edit, insertion } from "../text/edits";
import type { Span } from "../text/span";

// The edits that put an annotation in a file.

/** The file that a span was written in, as it stands, and the line there on which it starts. */
export function writtenLine(source: Source, span: Span): [source: Source, line: number] {
  const { file, line } = placeOf(source, span);
  const own = source.link && writtenFile(source, file);
  return [own ? readSource(file, own.text) : source, line];
}

export function atLineEnd(
  source: Source,
  line: number,
  text: string,
  kind: Annotation["kind"] = "print",
): Edit {
  const end =
    source.lines.start(line) +
    source.text.slice(source.lines.start(line), source.lines.end(line)).trimEnd().length;
  const comment = findComments(source.text).find((found) => found.start < end && end <= found.end);
  if (comment?.style === "block" && end < comment.end)
    return insertion(comment.start, `// @${kind} ${text}${lineBreakOf(source)}`);
  if (comment?.style !== "line") return insertion(end, ` // @${kind} ${text}`);
  const list = source.annotations.findLast(
    (a) => a.kind === kind && a.comment.start === comment.start,
  );
  // After a bracket that was left open, one more item would be taken into it.
  const longer = list && splitList({ ...list.argument, text: `${list.argument.text}, ${text}` });
  return list &&
    longer &&
    longer.length > 1 &&
    longer.at(-1)?.text === text &&
    !list.argument.text.endsWith(";")
    ? insertion(list.span.end, `, ${text}`)
    : insertion(end, ` @${kind} ${text}`);
}

export function onLineAbove(
  source: Source,
  line: number,
  text: string,
  kind: Annotation["kind"] = "print",
): Edit {
  const start = source.lines.start(line);
  const [indent = ""] = /^[ \t]*/.exec(source.text.slice(start, source.lines.end(line))) ?? [];
  return insertion(start, `${indent}// @${kind} ${text}${lineBreakOf(source)}`);
}

export function lineBreakOf({ text }: Source): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

export function startsItsLine({ text, lines }: Source, offset: number): boolean {
  return /^\s*(\/\/.*)?$/.test(text.slice(lines.start(lines.lineAt(offset)), offset));
}
