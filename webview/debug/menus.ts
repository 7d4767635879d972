import type { DebugMenuContext, Debugged } from "../../src/protocol/debug";
import { isFromKeyboard, pixelUnder } from "../picture/pointer";
import type { PanelStore } from "../state";
import { shownTarget } from "./start";

export function offerPixels(store: PanelStore, pane: HTMLElement): void {
  offerInMenu(store, pane, (event) => {
    const pixel = isFromKeyboard(event)
      ? store.state.shown?.reading?.probed?.pixel
      : pixelUnder(store, pane, event);
    return pixel && { pixel };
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
