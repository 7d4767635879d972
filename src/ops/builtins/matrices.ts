import { at, times } from "../../text/lists";
import { type Term, add, mul, sub } from "../term";
import type { MatrixType, Type } from "../types";
import { FLOATS, type Row } from "./row";

export const MATRIX_BUILTINS: Record<string, Row> = {
  transpose: {
    scalars: FLOATS,
    signatures: ["matCxR -> matRxC"],
    value: (args, parameters) => rowsOf(at(args, 0), matrixIn(parameters)).flat(),
  },
  determinant: {
    scalars: FLOATS,
    signatures: ["matCxC -> S"],
    value: (args, parameters) => [determinant(columnsOf(at(args, 0), matrixIn(parameters)))],
  },
};

export function columnsOf(matrix: Term[], { columns, rows }: MatrixType): Term[][] {
  return times(columns, (column) => matrix.slice(column * rows, (column + 1) * rows));
}

export function rowsOf(matrix: Term[], { columns, rows }: MatrixType): Term[][] {
  return times(rows, (row) => times(columns, (column) => at(matrix, column * rows + row)));
}

/** By cofactors down the first column. */
function determinant([first = [], ...rest]: Term[][]): Term {
  if (rest.length === 0) return at(first, 0);
  return first
    .map((entry, row) => mul(entry, determinant(rest.map((column) => column.toSpliced(row, 1)))))
    .reduce((total, term, row) => (row % 2 ? sub(total, term) : add(total, term)));
}

function matrixIn(parameters: readonly Type[]): MatrixType {
  const type = at(parameters, 0);
  if (type.kind !== "matrix") throw new Error("The signature admits only matrices.");
  return type;
}
