import { COLUMN_PITCH } from "../digits/font";
import { type Notation, formatBits } from "../digits/format";
import { ROW_PITCH } from "../digits/plate";
import type { ScalarKind } from "../ops/primitive";
import { isFloat } from "../ops/types";
import { toWord } from "../ops/words";
import { scalarText } from "./values";

// The text of the digit grid, in which each pixel's cell has a row for each component.

/** Font pixels that a cell keeps clear, across and down. */
const MARGIN = 4;

const BITS_IN_A_ROW = 8;

/** Room for any integer, and for most floats with every digit. */
const FULL_COLUMNS = 11;

/** Room for a float of one digit, as in `~-1e-10`. */
const FEWEST_FLOAT_COLUMNS = 7;

/** The least side of a cell, in font pixels. It depends on no value, so a grid never flickers. */
export function cellSide(scalar: ScalarKind, size: number, notation?: Notation): number {
  const isBinary = notation?.radix === 2 && scalar !== "bool";
  const rows = isBinary ? (size * (scalar === "f16" ? 16 : 32)) / BITS_IN_A_ROW + size - 1 : size;
  // "not reached" takes two rows of seven.
  const columns = Math.max(columnsFor(scalar, notation), FEWEST_FLOAT_COLUMNS);
  return Math.max(columns * COLUMN_PITCH, rows * ROW_PITCH) + MARGIN;
}

export function columnsIn(side: number): number {
  return Math.floor((side - MARGIN) / COLUMN_PITCH);
}

/** A float that is too long for the cell is rounded until it fits, and marked with `~`. */
export function cellRows(
  value: readonly number[],
  scalar: ScalarKind,
  columns: number,
  notation?: Notation,
  bits?: readonly number[],
): string[] {
  return value.flatMap((component, index) => {
    const text = scalarText(component, scalar, notation, bits?.[index]);
    const gap = notation?.radix === 2 && scalar !== "bool" && index > 0 ? [""] : [];
    if (text.startsWith("0b")) return [...gap, ...(text.slice(2).match(/.{8}/g) ?? [])];
    return [...gap, text.length > columns ? roundedText(component, columns) : text];
  });
}

export function roundedText(value: number, columns: number): string {
  for (let precision = 7; ; precision--) {
    const text = `~${formatBits(toWord(value, "f32"), "f32", precision)}`;
    if (text.length <= columns) return text;
    if (precision === 1) return `~${value.toExponential(0).replace("+", "")}`;
  }
}

function columnsFor(scalar: ScalarKind, notation?: Notation): number {
  if (scalar === "bool") return "false".length;
  if (notation?.radix === 2) return BITS_IN_A_ROW;
  const digits = isFloat(scalar) ? notation?.precision : undefined;
  return digits ? Math.min(digits + "-0.0".length, FULL_COLUMNS) : FULL_COLUMNS;
}
