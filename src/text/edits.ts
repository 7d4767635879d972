import type { Span } from "./span";

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The user's text that this edit is there for, and that answers for any error in it. */
  readonly owner?: Span;
}

/** A run of the edited text that begins at `from`: copied from `start` on, or else written for it. */
export interface Segment {
  readonly from: number;
  readonly copied: boolean;
  readonly start: number;
  readonly end: number;
}

export interface EditedText {
  readonly text: string;
  readonly map: readonly Segment[];
}

export function insertion(offset: number, text: string, owner?: Span): Edit {
  return { start: offset, end: offset, text, owner };
}

/** Insertions at one offset keep their order. An edit inside a replaced stretch is dropped. */
export function applyEdits(original: string, edits: readonly Edit[]): EditedText {
  const map: Segment[] = [];
  let text = "";
  let cursor = 0;
  const copyTo = (end: number): void => {
    if (end > cursor) map.push({ from: text.length, copied: true, start: cursor, end });
    text += original.slice(cursor, end);
  };
  for (const edit of orderedEdits(edits)) {
    if (edit.start < cursor) continue;
    copyTo(edit.start);
    const { start, end } = edit.owner ?? edit;
    map.push({ from: text.length, copied: false, start, end });
    text += edit.text;
    cursor = edit.end;
  }
  copyTo(original.length);
  return { text, map };
}

/** From left to right. At one offset insertions come first, and then the longest replacement. */
export function orderedEdits(edits: readonly Edit[]): Edit[] {
  const replaces = (edit: Edit): number => Number(edit.end > edit.start);
  return edits.toSorted((a, b) => a.start - b.start || replaces(a) - replaces(b) || b.end - a.end);
}

/** Where a stretch of the edited text came from. Injected text answers with its owner. */
export function originalRange(
  map: readonly Segment[],
  start: number,
  end: number,
): { start: number; end: number } {
  const segment = map.findLast(({ from }) => from <= start);
  if (!segment) return { start: 0, end: 0 };
  if (!segment.copied) return { start: segment.start, end: segment.end };
  const shift = segment.start - segment.from;
  return { start: start + shift, end: Math.min(end + shift, segment.end) };
}

/** The text with spaces in place of these stretches, which are in order. Lines stay as they were. */
export function blanked(text: string, stretches: readonly Pick<Span, "start" | "end">[]): string {
  let kept = "";
  for (const { start, end } of stretches) {
    kept += text.slice(kept.length, start);
    kept += text.slice(kept.length, end).replace(/[^\r\n]+/g, (run) => " ".repeat(run.length));
  }
  return kept + text.slice(kept.length);
}
