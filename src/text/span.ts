/** A stretch of a file, in UTF-16 units from its start. */
export interface Span {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

export function covers(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Answers for what belongs to a file, and to no place in it. */
export function topOf(file: string): Span {
  return { file, start: 0, end: 0 };
}
