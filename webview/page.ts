import { isStale } from "./derived";
import { inputList } from "./details/inputs";
import { notices } from "./details/notices";
import { pixelCard } from "./details/pixel-card";
import { element } from "./dom";
import { picturePane } from "./picture/pane";
import { proofBar } from "./proof/bar";
import { proofPane } from "./proof/pane";
import type { ProofRuns } from "./proof/runs";
import { boundsTable } from "./proof/table";
import type { PanelStore } from "./state";
import { statusBar } from "./status-bar";
import { toolbar } from "./toolbar";

/**
 * Nothing floats over the picture, and nothing that comes and goes changes its pane's size: with a
 * fitted picture, that would change every value.
 */
export function buildPage(store: PanelStore, runs: ProofRuns): void {
  const panes = element("div", { class: "panes" }, picturePane(store), proofPane(store));
  const details = [notices(store), pixelCard(store), boundsTable(store), inputList(store)];
  const page = element(
    "main",
    {},
    toolbar(store),
    statusBar(store),
    element("div", { class: "stage" }, panes),
    proofBar(store, runs),
    element("div", { class: "details" }, ...details),
  );
  document.body.append(page);
  store.watch(
    (state) => [state.view.proofOpen, isStale(state)],
    (isProving, stale) => {
      page.classList.toggle("proving", isProving);
      page.classList.toggle("stale", stale);
    },
  );
}
