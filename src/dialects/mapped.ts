import { type Edit, orderedEdits } from "../text/edits";
import { LIMITS } from "../text/limits";
import { at, countWhile } from "../text/lists";
import type { Span } from "../text/span";
import { TooLarge } from "./too-large";

/** The text from `from` up to `to`, and the stretch of a file that answers for it. */
export interface Run extends Span {
  readonly from: number;
  readonly to: number;
  /** It is that stretch, or stands in its place, or is only there because of it. */
  readonly kind: "copied" | "respelled" | "generated";
}

/** A text that knows where each part of it was written. Its runs cover it, and none is empty. */
export interface Mapped {
  readonly text: string;
  readonly runs: readonly Run[];
}

const LINE_BREAK = /\r\n?|\n/g;

export function mappedFile(file: string, text: string): Mapped {
  return single(text, { file, start: 0, end: text.length }, "copied");
}

export function generatedText(text: string, owner: Span): Mapped {
  return single(text, owner, "generated");
}

export function joined(parts: readonly Mapped[]): Mapped {
  const runs: Run[] = [];
  let text = "";
  for (const part of parts) {
    for (const run of part.runs)
      runs.push({ ...run, from: run.from + text.length, to: run.to + text.length });
    text += part.text;
  }
  return { text, runs };
}

/** One after another, each on lines of its own. */
export function stacked(parts: readonly Mapped[]): Mapped {
  return joined(
    parts.flatMap((part, index) => {
      const last = part.runs.at(-1);
      if (!last || index === parts.length - 1) return part;
      return [part, generatedText("\n", { ...last, start: last.end })];
    }),
  );
}

export function sliced(mapped: Mapped, start: number, end: number): Mapped {
  const runs = runsIn(mapped.runs, start, end).map((run): Run => {
    const [from, to] = [Math.max(run.from, start), Math.min(run.to, end)];
    const part = { ...run, from: from - start, to: to - start };
    if (run.kind !== "copied") return part;
    return { ...part, start: run.start + from - run.from, end: run.start + to - run.from };
  });
  return { text: mapped.text.slice(start, end), runs };
}

/** The edits' offsets are the mapped text's. No edit joins two lines, since prints go by lines. */
export function edited(mapped: Mapped, edits: readonly Edit[], fallback: Span): Mapped {
  if (edits.length === 0) return mapped;
  let length = mapped.text.length;
  const parts: Mapped[] = [];
  let cursor = 0;
  for (const { start, end, text, owner } of orderedEdits(edits)) {
    if (start < cursor) continue;
    const origin = originOf(mapped.runs, owner ?? { start, end }) ?? fallback;
    length += text.length - (end - start);
    if (length > LIMITS.source.most)
      throw new TooLarge("With this put in, the shader", LIMITS.source, origin);
    const isRespelled =
      !owner && end > start && text.trim() !== "" && !isGenerated(mapped.runs, start);
    const lost = (mapped.text.slice(start, end).match(LINE_BREAK) ?? []).length;
    const padding = "\n".repeat(Math.max(0, lost - (text.match(LINE_BREAK) ?? []).length));
    parts.push(
      sliced(mapped, cursor, start),
      single(text, origin, isRespelled ? "respelled" : "generated"),
      generatedText(text + padding === "" && end > start ? " " : padding, origin),
    );
    cursor = end;
  }
  return joined([...parts, sliced(mapped, cursor, mapped.text.length)]);
}

/** The stretch of a file that answers for a stretch of the text. Undefined if the text is empty. */
export function originOf(
  runs: readonly Run[],
  { start, end }: Pick<Span, "start" | "end">,
): Span | undefined {
  if (runs.length === 0) return undefined;
  const index = indexAt(runs, start);
  const [first, before] = [at(runs, index), runs[index - 1]];
  const { file } = first;
  if (first.kind === "generated") {
    const endsText = start === end && start === first.from && before?.kind === "copied";
    const origin = endsText ? { ...before, start: before.end } : first;
    return { file: origin.file, start: origin.start, end: origin.end };
  }
  const within = (run: Run, offset: number, otherwise: number): number =>
    run.kind === "copied" ? Math.min(run.start + offset - run.from, run.end) : otherwise;
  const from = within(first, start, start < first.to ? first.start : first.end);
  const last = runsIn(runs, start, end).findLast(
    (run) => run.kind !== "generated" && run.file === file,
  );
  return { file, start: from, end: last ? Math.max(from, within(last, end, last.end)) : from };
}

/** Where a file's offset went. Undefined if the text on both sides of it was left out. */
export function offsetIn(runs: readonly Run[], file: string, offset: number): number | undefined {
  const own = runs.filter(
    (run) =>
      run.kind !== "generated" && run.file === file && run.start <= offset && offset <= run.end,
  );
  const run = own.find(({ end }) => offset < end) ?? own[0];
  if (!run) return undefined;
  if (run.kind === "copied") return run.from + offset - run.start;
  return offset < run.end ? run.from : run.to;
}

export function isGenerated(runs: readonly Run[], offset: number): boolean {
  return runs[indexAt(runs, offset)]?.kind === "generated";
}

export function runsIn(runs: readonly Run[], start: number, end: number): Run[] {
  if (end <= start) return [];
  return runs
    .slice(indexAt(runs, start), indexAt(runs, end - 1) + 1)
    .filter(({ to }) => to > start);
}

function indexAt(runs: readonly Run[], offset: number): number {
  return Math.max(0, countWhile(runs, ({ from }) => from <= offset) - 1);
}

function single(text: string, { file, start, end }: Span, kind: Run["kind"]): Mapped {
  return { text, runs: text ? [{ file, start, end, from: 0, to: text.length, kind }] : [] };
}
