import { vertexAtRow, vertexRowCount } from "../../src/report/vertices";
import type { Geometry } from "../../src/scene/scene";
import { litVertex } from "../actions";
import { offerInMenu } from "../debug/menus";
import { debug, shownTarget } from "../debug/start";
import { onPlainKeys } from "../focus";
import { isFromKeyboard } from "../picture/pointer";
import type { PanelStore } from "../state";
import type { PagedTable } from "./paged-table";
import { VERTEX_TABLE, changeTable, litRow } from "./places";

/** The pointer or an arrow key lights a vertex's row, and the menu or Enter debugs that vertex. */
export function pickVertices(
  store: PanelStore,
  { body, scroller }: PagedTable,
  geometry: Geometry,
): void {
  const firstRow = (): number | undefined => store.state.shown?.vertexPage?.page.start;
  const rowUnder = ({ target }: Event): number | undefined => {
    const [row, first] = [target instanceof Element ? target.closest("tr") : null, firstRow()];
    return row?.parentNode === body && first !== undefined
      ? first + row.sectionRowIndex
      : undefined;
  };
  body.addEventListener("pointerover", (event) => {
    litVertex(store, rowUnder(event));
  });
  body.addEventListener("pointerleave", () => {
    litVertex(store, undefined);
  });
  offerInMenu(store, scroller, (event) => {
    const row = isFromKeyboard(event) ? litRow(store.state) : rowUnder(event);
    return row === undefined ? undefined : vertexAtRow(geometry, row);
  });

  const step = (rows: number) => (): void => {
    const lit = litRow(store.state);
    const wanted = lit === undefined ? (firstRow() ?? 0) : lit + rows;
    const row = Math.min(Math.max(wanted, 0), vertexRowCount(geometry) - 1);
    litVertex(store, undefined);
    changeTable(store, VERTEX_TABLE, { row, isSought: true });
  };
  scroller.ariaDescription = "Up and Down choose a vertex, and Enter debugs it.";
  onPlainKeys(scroller, {
    ArrowUp: step(-1),
    ArrowDown: step(1),
    Enter() {
      const row = litRow(store.state);
      if (row !== undefined) debug(store, shownTarget(store, vertexAtRow(geometry, row)));
    },
  });
}
