/** Some of a table's rows. */
export interface Page {
  readonly start: number;
  readonly count: number;
}

export const PAGE_ROWS = 50;

/** The page that holds a row, or the nearest page if the table has no such row. */
export function pageAround(row: number, length: number, rows = PAGE_ROWS): Page {
  const start = Math.floor(Math.max(0, Math.min(row, length - 1)) / rows) * rows;
  return { start, count: Math.min(rows, length - start) };
}

/** Whole numbers, each below its limit. Any that are left out at the end are 0. */
export function readIndices(text: string, limits: readonly number[]): number[] | undefined {
  const words = text.trim().split(/\s*,\s*|\s+/);
  if (words.length > limits.length || !words.every((word) => /^\d+$/.test(word))) return undefined;
  const indices = limits.map((_, index) => Number(words[index] ?? 0));
  return limits.every((limit, index) => (indices[index] ?? 0) < limit) ? indices : undefined;
}
