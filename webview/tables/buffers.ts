import { typeName } from "../../src/ops/types";
import { type Sheet, rowsPerPage, sheetLength, sheetsOf } from "../../src/report/sheets";
import { at } from "../../src/text/lists";
import { tableCaveats } from "../details/reading-text";
import { element, setChildren } from "../dom";
import type { PanelState, PanelStore } from "../state";
import { PagedTable } from "./paged-table";
import { changeTable, isSheetOpen, sheetKey } from "./places";

/** The storage buffers, as the frame that is shown has left them. */
export function bufferTables(store: PanelStore): HTMLElement {
  const section = element("section", { class: "buffers", "aria-label": "Storage buffers" });
  let tables: { sheet: Sheet; table: PagedTable }[] = [];
  store.watch(
    ({ shown }) => [shown?.shot.loaded.job.instrumented.scene],
    (scene) => {
      tables = (scene ? sheetsOf(scene) : []).map((sheet) => ({
        sheet,
        table: tableFor(store, sheet),
      }));
      section.hidden = tables.length === 0;
      setChildren(section, ...tables.map(({ table }) => table.element));
    },
  );
  store.watch(
    (state) => [
      state.shown?.shot,
      state.shown?.sheetPages,
      state.tables,
      tableCaveats(state).join(),
    ],
    () => {
      for (const [index, { sheet, table }] of tables.entries())
        showSheet(store.state, sheet, index, table);
    },
  );
  return section;
}

function tableFor(store: PanelStore, sheet: Sheet): PagedTable {
  const columns = sheet.columns.map(({ name, type }) => ({ name, type: typeName(type) }));
  return new PagedTable({
    title: ["Buffer ", element("span", { class: "code name" }, sheet.name)],
    headings: sheet.table
      ? [{ name: "Index" }, ...columns]
      : ["Name", "Type", "Value"].map((name) => ({ name })),
    keyColumns: sheet.table ? 1 : 2,
    rowsPerPage: rowsPerPage(sheet),
    goTo: sheet.table && "index",
    move(place) {
      changeTable(store, sheetKey(sheet), place);
    },
  });
}

function showSheet(state: PanelState, sheet: Sheet, index: number, table: PagedTable): void {
  if (!state.shown) return;
  const { shot, sheetPages } = state.shown;
  const length = sheetLength(sheet, shot.moment);
  const read = sheetPages?.get(sheetKey(sheet));
  const about = [
    sheet.table && `${length} × ${typeName(sheet.table.element)}`,
    sheet.variable.isWritable ? "after the run" : "read-only",
    ...tableCaveats(state),
  ];
  // A run of members is a single row, which reads better as a list.
  const rows = read?.cells.flatMap((cells, row) =>
    sheet.table
      ? [[String(read.page.start + row), ...cells]]
      : sheet.columns.map(({ name, type }, column) => [name, typeName(type), at(cells, column)]),
  );
  table.show(
    isSheetOpen(state, shot.loaded.job.instrumented.scene, sheet, index),
    about.filter(Boolean).join(" · "),
    read && rows && { page: read.page, length, limits: [length], rows },
  );
  const { row, isSought } = state.tables[sheetKey(sheet)] ?? {};
  table.highlight(isSought ? row : undefined);
}
