import { planPrint } from "../../prints/add";
import type { ShaderRequest } from "../../shader/prepare";
import { type Edit, type EditedText, applyEdits } from "../../text/edits";
import type { Span } from "../../text/span";
import { linkSelection } from "./linked";

/** The text to insert at each offset of the original. */
type Insertions = Map<number, string>;

/**
 * The edits that print every selected value. Each is planned on the text that the earlier ones
 * leave, so that values on one line share a comment. Throws a SourceError if one cannot be printed.
 */
export function planPrints(
  request: ShaderRequest,
  original: string,
  selections: readonly Span[],
): Edit[] {
  const insertions: Insertions = new Map();
  for (const { file, start, end } of selections.toSorted((a, b) => a.start - b.start)) {
    const edited = applyEdits(original, toEdits(insertions));
    const selection = { file, start: shifted(start, insertions), end: shifted(end, insertions) };
    const edit = planPrint(...linkSelection(request, edited.text, selection, "printed"));
    if (edit) merge(insertions, edited, edit);
  }
  return toEdits(insertions);
}

/** A new line above pushes a cursor along, and a comment after it does not. */
function shifted(offset: number, insertions: Insertions): number {
  return [...insertions]
    .filter(([start, text]) => start < offset || (start === offset && text.endsWith("\n")))
    .reduce((sum, [, text]) => sum + text.length, offset);
}

function merge(insertions: Insertions, { map }: EditedText, { start, text }: Edit): void {
  const segment = map.findLast(({ from }) => from <= start);
  if (!segment) return;
  const depth = start - segment.from;
  const offset = segment.start + (segment.copied ? depth : 0);
  const earlier = insertions.get(offset) ?? "";
  const cut = segment.copied ? earlier.length : depth;
  insertions.set(offset, earlier.slice(0, cut) + text + earlier.slice(cut));
}

function toEdits(insertions: Insertions): Edit[] {
  return [...insertions].map(([start, text]) => ({ start, end: start, text }));
}
