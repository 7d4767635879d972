import { layoutOf, strideOf } from "../language/layout";
import { type Type, elementOf, typeName } from "../ops/types";
import type { Variable } from "../scene/scene";
import { sizedType } from "./contents";
import { type Extent, extentsIn, wholeExtent } from "./extents";

/** One member of a buffer, in bytes. */
export interface LayoutRow {
  readonly name: string;
  readonly type: string;
  readonly offset: number;
  readonly size: number;
  /** What is unused between its end and whatever comes next. */
  readonly padding: number;
  /** From one of an array's elements, or of a matrix's columns, to the next. */
  readonly stride?: number;
}

/** The variable and its members at any depth. An array of structs is opened at its first element. */
export function layoutRows({ name, type }: Variable, bufferSize: number): LayoutRow[] {
  const size = Math.min(layoutOf(sizedType(type, bufferSize)).size, bufferSize);
  return rowsOf({ ...wholeExtent(name, type, size), padding: bufferSize - size });
}

function rowsOf(extent: Extent): LayoutRow[] {
  const { name, type, offset, size, padding } = extent;
  const element = type.kind === "vector" ? undefined : elementOf(type);
  const row = { name, type: typeName(type), offset, size, padding };
  const rows: LayoutRow[] = [element ? { ...row, stride: strideOf(element.type) } : row];
  for (const part of holdsStruct(type) ? extentsIn(extent) : []) {
    rows.push(...rowsOf(part));
    if (element) break;
  }
  return rows;
}

function holdsStruct(type: Type): boolean {
  return type.kind === "struct" || (type.kind === "array" && holdsStruct(type.element));
}
