import type { Sheet } from "../../src/report/sheets";
import type { Scene } from "../../src/scene/scene";
import { hasPicture } from "../derived";
import type { PanelState, PanelStore, TablePlace } from "../state";

export const VERTEX_TABLE = "vertices";

/** Each open table is read again for every frame. */
const SHEETS_OPEN_AT_FIRST = 4;

export function sheetKey({ variable, offset, name }: Sheet): string {
  return `${variable.name} ${offset} ${name}`;
}

export function changeTable(store: PanelStore, key: string, changes: TablePlace): void {
  const { tables } = store.state;
  store.update({ tables: { ...tables, [key]: { ...tables[key], ...changes } } });
}

export function isVertexTableOpen({ tables }: PanelState): boolean {
  return tables[VERTEX_TABLE]?.isOpen ?? true;
}

/** The vertex that is pointed at, or else the one that was gone to. */
export function litRow({ pointedVertex, tables }: PanelState): number | undefined {
  const { row, isSought } = tables[VERTEX_TABLE] ?? {};
  return pointedVertex ?? (isSought ? row : undefined);
}

/** Where there is no picture, what the shader wrote is what the user has come to see. */
export function isSheetOpen(state: PanelState, scene: Scene, sheet: Sheet, index: number): boolean {
  const isResult = !hasPicture(scene) && sheet.variable.isWritable;
  return state.tables[sheetKey(sheet)]?.isOpen ?? (isResult && index < SHEETS_OPEN_AT_FIRST);
}
