import { at, countWhile } from "./lists";
import type { Span } from "./span";

/** A span by lines and columns, which count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** Converts between offsets and the lines that an editor shows. */
export class Lines {
  private readonly starts = [0];
  private readonly ends: number[] = [];

  constructor(text: string) {
    for (const lineBreak of text.matchAll(/\r\n?|\n/g)) {
      this.ends.push(lineBreak.index);
      this.starts.push(lineBreak.index + lineBreak[0].length);
    }
    this.ends.push(text.length);
  }

  get count(): number {
    return this.starts.length;
  }

  start(line: number): number {
    return at(this.starts, line - 1);
  }

  /** The offset of the line's break, or of the end of the text. */
  end(line: number): number {
    return at(this.ends, line - 1);
  }

  lineAt(offset: number): number {
    return Math.max(
      1,
      countWhile(this.starts, (start) => start <= offset),
    );
  }

  locate({ file, start, end }: Span): Location {
    const [line, endLine] = [this.lineAt(start), this.lineAt(end)];
    const [column, endColumn] = [start - this.start(line) + 1, end - this.start(endLine) + 1];
    return { file, line, column, endLine, endColumn };
  }
}
