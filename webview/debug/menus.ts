import type { DebugMenuContext, Debugged } from "../../src/protocol/debug";
import { vertexAtRow } from "../../src/report/vertices";
import type { Geometry } from "../../src/scene/scene";
import { samePixel } from "../derived";
import { clampPixel, pixelAt } from "../picture/framing";
import { pointIn } from "../picture/pointer";
import { stageOf } from "../picture/stage";
import type { PanelStore } from "../state";
import { shownTarget } from "./start";

export function offerPixels(store: PanelStore, pane: HTMLElement): void {
  offerInMenu(store, pane, (event) => {
    const stage = stageOf(store.state);
    const pixel = stage && pixelAt(stage.framing, pointIn(pane, event));
    return pixel && samePixel(pixel, clampPixel(pixel, stage.size)) ? { pixel } : undefined;
  });
}

export function offerVertices(store: PanelStore, rows: HTMLElement, geometry: Geometry): void {
  offerInMenu(store, rows, ({ target }) => {
    const row = target instanceof Element ? target.closest("tr") : null;
    const page = store.state.shown?.vertexPage?.page;
    return row && page ? vertexAtRow(geometry, page.start + row.sectionRowIndex) : undefined;
  });
}

/** Puts "Debug This …" in the menu that VS Code shows for a right-click within the element. */
export function offerInMenu(
  store: PanelStore,
  within: HTMLElement,
  subjectAt: (event: MouseEvent) => Debugged | undefined,
): void {
  within.addEventListener("contextmenu", (event) => {
    const [subject, debugUri] = [subjectAt(event), store.state.latest?.uri];
    const debugTarget = subject && shownTarget(store, subject);
    delete within.dataset.vscodeContext;
    if (!debugTarget || !debugUri) return;
    const debugSubject =
      "pixel" in subject ? "pixel" : "vertex" in subject ? "vertex" : "invocation";
    const context: DebugMenuContext = { debugSubject, debugUri, debugTarget };
    const preventDefaultContextMenuItems = debugSubject === "pixel";
    within.dataset.vscodeContext = JSON.stringify({ ...context, preventDefaultContextMenuItems });
  });
}
