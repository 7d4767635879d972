import { layoutOf, partOffsets, roundUp } from "../language/layout";
import { type Type, scalarCount } from "../ops/types";
import { tableLength } from "../scene/buffers";
import { unpack } from "../scene/pack";
import type { Table } from "../scene/resources";
import type { BufferRange } from "../scene/results";
import type { Input, Moment, Scene, Variable } from "../scene/scene";
import { at, times } from "../text/lists";
import { PAGE_ROWS, type Page, pageAround } from "./pages";
import { valueText } from "./values";

/** A part of a storage buffer as rows and columns: an array, or a run of the members beside one. */
export interface Sheet {
  readonly name: string;
  readonly variable: Variable;
  /** Absent for a run of members, which is a single row. */
  readonly table?: Table;
  /** In bytes, within the variable. */
  readonly offset: number;
  readonly columns: readonly Column[];
}

export interface Column {
  /** Its path within a row. Empty if a row is one value. */
  readonly name: string;
  readonly type: Type;
  /** In bytes, within a row. */
  readonly offset: number;
}

/** More numbers than this, in a page or in one cell, would take longer to lay out than to compute. */
const MAX_SCALARS = 4096;

/** What the shader writes comes first. */
export function sheetsOf(scene: Scene): Sheet[] {
  return scene.variables
    .filter(({ space }) => space === "storage")
    .toSorted((a, b) => Number(b.isWritable) - Number(a.isWritable))
    .flatMap((variable) => sheetsWithin(scene, variable));
}

export function sheetLength({ table }: Sheet, moment: Moment): number {
  return table ? tableLength(table, moment) : 1;
}

export function rowsPerPage({ columns }: Sheet): number {
  const scalars = columns.reduce((sum, { type }) => sum + scalarCount(type), 0);
  return Math.max(1, Math.min(PAGE_ROWS, Math.floor(MAX_SCALARS / scalars)));
}

export function sheetPage(sheet: Sheet, row: number, moment: Moment): Page {
  return pageAround(row, sheetLength(sheet, moment), rowsPerPage(sheet));
}

/** The whole words that hold a page. An array of f16 can start or end in the middle of one. */
export function rangeOf(sheet: Sheet, { start, count }: Page): BufferRange {
  const last = at(sheet.columns, sheet.columns.length - 1);
  const offset = Math.floor(rowOffset(sheet, start) / 4) * 4;
  const end = rowOffset(sheet, start + count - 1) + last.offset + layoutOf(last.type).size;
  return { variable: sheet.variable.name, offset, size: roundUp(end, 4) - offset };
}

/** The text of each cell, row by row, from the bytes of the page's range. */
export function cellsOf(sheet: Sheet, page: Page, bytes: Uint8Array): string[][] {
  const { offset: first } = rangeOf(sheet, page);
  return times(page.count, (row) =>
    sheet.columns.map(({ type, offset }) =>
      cellText(type, bytes, rowOffset(sheet, page.start + row) + offset - first),
    ),
  );
}

function rowOffset({ offset, table }: Sheet, row: number): number {
  return offset + row * (table?.stride ?? 0);
}

function cellText(type: Type, bytes: Uint8Array, offset: number): string {
  if (type.kind !== "array" || scalarCount(type) <= MAX_SCALARS)
    return valueText(type, unpack(type, bytes, offset));
  const count = Math.floor(MAX_SCALARS / scalarCount(type.element));
  const start = cellText({ ...type, count }, bytes, offset);
  return `${start} (the first ${count} of ${type.count ?? 0})`;
}

function sheetsWithin({ tables, inputs }: Scene, variable: Variable): Sheet[] {
  const isOwn = (part: Table | Input): boolean => part.variable === variable.name;
  const arrays = tables.filter(isOwn);
  const starts = [-1, ...arrays.map(({ offset }) => offset)];
  // An array between two members may be long, so a run of them stops at it.
  const runs = starts.flatMap((after, index): Sheet[] => {
    const members = inputs
      .filter(isOwn)
      .filter(({ offset = 0 }) => offset > after && offset < (starts[index + 1] ?? Infinity));
    if (!members[0]) return [];
    const { offset: start = 0 } = members[0];
    const columns = members.map(({ name, type, offset = 0 }) => ({
      name,
      type,
      offset: offset - start,
    }));
    const name = members.length === 1 ? members[0].name : variable.name;
    return [{ name, variable, offset: start, columns }];
  });
  const listed = arrays.map((table): Sheet => {
    const { name, offset, element } = table;
    return { name, variable, table, offset, columns: columnsOf(element, [], 0) };
  });
  return [...runs, ...listed].sort((a, b) => a.offset - b.offset);
}

function columnsOf(type: Type, path: readonly string[], offset: number): Column[] {
  if (type.kind !== "struct") return [{ name: path.join("."), type, offset }];
  const offsets = partOffsets(type);
  return type.members.flatMap((member, index) =>
    columnsOf(member.type, [...path, member.name], offset + at(offsets, index)),
  );
}
