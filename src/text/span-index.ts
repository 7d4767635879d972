import { cached } from "./cached";
import type { Lines } from "./lines";
import type { Span } from "./span";

/** Finds the items whose spans touch a line, in their given order. */
export class SpanIndex<T extends { readonly span: Span }> {
  private readonly byLine = new Map<number, T[]>();

  constructor(lines: Lines, items: readonly T[]) {
    for (const item of items) {
      const last = lines.lineAt(item.span.end);
      for (let line = lines.lineAt(item.span.start); line <= last; line++)
        cached(this.byLine, line, () => []).push(item);
    }
  }

  on(line: number): readonly T[] {
    return this.byLine.get(line) ?? [];
  }
}
