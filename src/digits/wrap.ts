import { toPrintable } from "./font";
import {
  DIGIT_BITS,
  formatBits,
  shortestPrecision,
  type BitsKind,
  type NumberKind,
} from "./format";

export type TextWord = { text: string; role: "name" | "plain" };
export type NumberWord = {
  bits: number;
  kind: NumberKind | BitsKind;
  /** As `formatBits` takes it. */
  precision?: number;
  /** Set for an f16, whose bits here are those of the same f32. */
  isHalf?: boolean;
  /** Set for a NaN whose bits are not known to be the shader's. */
  isAnyNan?: boolean;
};
export type Word = TextWord | NumberWord;

/** A word with nothing left to decide: `length` characters, all of them in the font. */
export type MeasuredWord = (TextWord | (NumberWord & { precision: number })) & { length: number };

export interface Wrapped {
  rows: MeasuredWord[][];
  /** How many of the label's rows are not shown in full. */
  omitted: number;
}

/**
 * Fits a label's rows into a grid of characters. What does not fit gives way to a last row that
 * says so, or to no rows at all where even that is too large.
 */
export function wrapRows(label: MeasuredWord[][], columns: number, maxRows: number): Wrapped {
  if (columns < 1 || maxRows < 1) return { rows: [], omitted: label.length };
  const rows: MeasuredWord[][] = [];
  const rowCountAfter: number[] = [];
  for (const words of label) {
    const wrapped = wrapRow(words, columns);
    const tooWide = wrapped.findIndex((row) => rowLength(row) > columns);
    rows.push(...wrapped.slice(0, tooWide < 0 ? maxRows + 1 : tooWide));
    if (tooWide >= 0 || rows.length > maxRows) break;
    rowCountAfter.push(rows.length);
  }
  if (rowCountAfter.length === label.length) return { rows, omitted: 0 };

  const kept = rows.slice(0, maxRows - 1);
  const omitted = label.length - rowCountAfter.filter((count) => count <= kept.length).length;
  const notice = [`... ${omitted} more`, "..."].find((text) => text.length <= columns);
  if (notice === undefined) return { rows: [], omitted: label.length };
  return { rows: [...kept, [measureWord({ text: notice, role: "plain" })]], omitted };
}

export function measureWord(word: Word): MeasuredWord {
  if ("text" in word) {
    const text = toPrintable(word.text);
    return { text, role: word.role, length: text.length };
  }
  const { bits, kind } = word;
  const precision = word.precision ?? fullPrecision(word);
  return { bits, kind, precision, length: formatBits(bits, kind, precision).length };
}

function fullPrecision({ bits, kind }: NumberWord): number {
  if (kind === "hex" || kind === "binary") return 32 / DIGIT_BITS[kind];
  return kind === "f32" ? shortestPrecision(bits) : 1;
}

export function rowLength(row: MeasuredWord[]): number {
  return row.reduce((sum, word) => sum + word.length, 0);
}

/** A number wider than `columns` comes back whole, on a row of its own. */
function wrapRow(words: MeasuredWord[], columns: number): MeasuredWord[][] {
  const rows: MeasuredWord[][] = [];
  let row: MeasuredWord[] = [];
  for (const word of words.flatMap((whole) => splitLongText(whole, columns))) {
    if (row.length > 0 && rowLength(row) + word.length > columns) {
      // A comma or a bracket goes down with the word that it follows, where the two fit.
      const last = row.at(-1);
      const clings = "text" in word && /^[,;:)\]]/.test(word.text);
      const carries = clings && last && row.length > 1 && last.length + word.length <= columns;
      rows.push(carries ? row.slice(0, -1) : row);
      row = carries ? [last] : [];
    }
    row.push(word);
  }
  return [...rows, row];
}

/** Breaks text that no row could hold, at spaces where it has them. */
function splitLongText(word: MeasuredWord, columns: number): MeasuredWord[] {
  if (!("text" in word) || word.length <= columns) return [word];
  const pieces = word.text.match(new RegExp(`\\S{1,${columns}}| `, "g")) ?? [];
  return pieces.map((text) => ({ text, role: word.role, length: text.length }));
}
