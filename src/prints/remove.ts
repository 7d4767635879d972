import { type Annotation, splitList } from "../dialects/annotations";
import type { Source } from "../dialects/source";
import type { Edit } from "../text/edits";
import { at, grouped } from "../text/lists";
import { type Span, covers } from "../text/span";

/** The edits that take out every `@print`, or those on one line, and leave other comment text. */
export function planRemoval(source: Source, line?: number): Edit[] {
  const prints = source.annotations.filter(
    ({ kind, span }) =>
      kind === "print" && (line === undefined || source.lines.lineAt(span.start) === line),
  );
  const byComment = grouped(prints, ({ comment }) => comment.start);
  return [...byComment.values()].map((annotations) => removeFromComment(source, annotations));
}

/** Takes out the one listed expression under the cursor, or else the prints on its line. */
export function planRemovalAt(source: Source, cursor: Span): Edit[] {
  const annotation = source.annotations.find(
    ({ kind, span }) => kind === "print" && covers(span, cursor),
  );
  const items = annotation ? splitList(annotation.argument) : [];
  const index = items.findIndex(({ span }) => covers(span, cursor));
  if (index < 0 || items.length < 2) return planRemoval(source, source.lines.lineAt(cursor.start));
  const { span } = at(items, index);
  const [start, end] =
    index > 0 ? [at(items, index - 1).span.end, span.end] : [span.start, at(items, 1).span.start];
  return [{ start, end, text: "" }];
}

function removeFromComment({ text, lines }: Source, annotations: Annotation[]): Edit {
  const { comment } = at(annotations, 0);
  let kept = text.slice(comment.start, comment.end);
  for (const { span } of annotations.toReversed()) {
    kept =
      kept.slice(0, span.start - comment.start).trimEnd() + kept.slice(span.end - comment.start);
  }
  kept = kept.replace(/^\/\/\s*(?=\/\/)/, "");
  if (!/^[/\s]*$/.test(kept)) return { start: comment.start, end: comment.end, text: kept };

  const line = lines.lineAt(comment.start);
  const before = text.slice(lines.start(line), comment.start).trimEnd();
  const wordsEnd = comment.start + text.slice(comment.start, comment.end).trimEnd().length;
  const end = before || line === lines.count ? wordsEnd : lines.start(line + 1);
  return { start: lines.start(line) + before.length, end, text: "" };
}
