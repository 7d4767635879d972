import type { Notation } from "../../src/digits/format";
import { typeName, vectorType } from "../../src/ops/types";
import type { StagedPrint } from "../../src/prints/print";
import { PAGE_ROWS } from "../../src/report/pages";
import { hitsText, valueText } from "../../src/report/values";
import {
  clipPosition,
  isVertexPrint,
  rowOfVertex,
  vertexRowCount,
  whyUnseen,
} from "../../src/report/vertices";
import type { VertexReport } from "../../src/scene/results";
import type { Geometry } from "../../src/scene/scene";
import { vertexData } from "../../src/scene/vertex-data";
import { at } from "../../src/text/lists";
import { tabledGeometry } from "../derived";
import { tableCaveats } from "../details/reading-text";
import { element, setChildren } from "../dom";
import type { PanelState, PanelStore } from "../state";
import { lineLink } from "../trouble";
import { PagedTable } from "./paged-table";
import { VERTEX_TABLE, changeTable, isVertexTableOpen, litRow } from "./places";
import { pickVertices } from "./vertex-picking";

/** How many numbers of one print a cell holds, before its middle passes give way to a count. */
const CELL_SCALARS = 64;

/** Each vertex's own hits, for the prints in vertex code. */
export function vertexTable(store: PanelStore): HTMLElement {
  const section = element("section", { class: "vertices", "aria-label": "Vertices" });
  let table: PagedTable | undefined;
  store.watch(
    ({ shown }) => [shown?.shot.loaded],
    (loaded) => {
      const geometry = loaded && tabledGeometry(loaded);
      table = geometry && tableFor(store, geometry, loaded.job.instrumented.prints);
      section.hidden = !table;
      setChildren(section, table?.element);
    },
  );
  store.watch(
    (state) => [
      state.shown?.shot.loaded,
      state.shown?.vertexPage,
      isVertexTableOpen(state),
      tableCaveats(state).join(),
      state.view.notation,
    ],
    () => {
      if (table) showPage(store.state, table);
    },
  );
  store.watch(
    (state) => [state.shown, litRow(state)],
    (shown, lit) => {
      const geometry = shown && tabledGeometry(shown.shot.loaded);
      const corners = shown?.reading?.probed?.corners ?? [];
      table?.highlight(lit, geometry && corners.map((id) => rowOfVertex(geometry, id)));
    },
  );
  store.watch(
    ({ tables }) => [tables[VERTEX_TABLE]],
    (place) => {
      if (place?.isSought && place.isOpen !== false) section.scrollIntoView({ block: "nearest" });
    },
  );
  return section;
}

function tableFor(
  store: PanelStore,
  geometry: Geometry,
  prints: readonly StagedPrint[],
): PagedTable {
  const keys = geometry.instances > 1 ? ["Vertex", "Instance"] : ["Vertex"];
  const printed = prints.filter(isVertexPrint).map(({ expression, type, ...place }) => ({
    name: expression,
    type: typeName(type),
    link: lineLink(place),
  }));
  const table = new PagedTable({
    title: ["Vertices"],
    headings: [...keys.map((name) => ({ name })), ...printed, { name: "Clip position" }],
    keyColumns: keys.length,
    rowsPerPage: PAGE_ROWS,
    goTo: keys.join(", ").toLowerCase(),
    move(place) {
      changeTable(store, VERTEX_TABLE, place);
    },
  });
  pickVertices(store, table, geometry);
  return table;
}

function showPage(state: PanelState, table: PagedTable): void {
  const geometry = state.shown && tabledGeometry(state.shown.shot.loaded);
  if (!state.shown || !geometry) return;
  const { shot, vertexPage } = state.shown;
  const [{ vertexCount }, { instances }] = [vertexData(geometry), geometry];
  const counts = instances > 1 ? `${vertexCount} in each of ${instances} instances` : vertexCount;
  table.show(
    isVertexTableOpen(state),
    [counts, "this page is marked on the picture", ...tableCaveats(state)].join(" · "),
    vertexPage && {
      page: vertexPage.page,
      length: vertexRowCount(geometry),
      limits: instances > 1 ? [vertexCount, instances] : [vertexCount],
      rows: vertexPage.vertices.map((vertex) =>
        rowOf(geometry, shot.loaded.job.instrumented.prints, vertex, state.view.notation),
      ),
    },
  );
}

function rowOf(
  geometry: Geometry,
  prints: readonly StagedPrint[],
  report: VertexReport,
  notation?: Notation,
): string[] {
  const clip = clipPosition(geometry, report.results);
  // The first cell is the one that is always in view.
  const caveat = report.cappedLoops.length > 0 ? " (a loop was stopped)" : "";
  return [
    `${report.vertex}${caveat}`,
    ...(geometry.instances > 1 ? [String(report.instance)] : []),
    ...prints.flatMap((print, index) =>
      isVertexPrint(print)
        ? hitsText(print.type, at(report.prints, index), CELL_SCALARS, notation)
        : [],
    ),
    [valueText(vectorType("f32", 4), clip), whyUnseen(clip)].filter(Boolean).join(" "),
  ];
}
