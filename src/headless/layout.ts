import { layoutOf, strideOf } from "../language/layout";
import { type Type, elementOf, typeName } from "../ops/types";
import { type Part, childOf, nameOf, wholeOf } from "../scene/paths";
import type { Variable } from "../scene/scene";
import { times } from "../text/lists";
import { sizedType } from "./contents";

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
export function layoutRows(variable: Variable, bufferSize: number): LayoutRow[] {
  return rowsOf(wholeOf(variable), bufferSize);
}

function rowsOf(part: Part, end: number): LayoutRow[] {
  const { type, offset } = part;
  const room = end - offset;
  const size = Math.min(layoutOf(sizedType(type, room)).size, room);
  const element = type.kind === "vector" ? undefined : elementOf(type);
  const stride = element && strideOf(element.type);
  const row = { name: nameOf(part), type: typeName(type), offset, size, padding: room - size };
  const children = times(openedCount(type), (index) => childOf(part, index) ?? []).flat();
  return [
    stride === undefined ? row : { ...row, stride },
    ...children.flatMap((child, index) =>
      rowsOf(child, children[index + 1]?.offset ?? offset + (stride ?? size)),
    ),
  ];
}

function openedCount(type: Type): number {
  if (type.kind === "struct") return type.members.length;
  return type.kind === "array" ? Math.min(1, openedCount(type.element)) : 0;
}
