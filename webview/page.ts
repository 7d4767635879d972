import type { Scene } from "../src/scene/scene";
import { cameraBar } from "./camera";
import { hintCard, rangeCard } from "./check/range-card";
import type { CheckRuns } from "./check/runs";
import { verdictCard } from "./check/verdict-card";
import { debugCard } from "./debug/card";
import { isPictureless, isStale, sceneOf } from "./derived";
import { dispatchCard } from "./details/dispatch";
import { functionCard } from "./details/function-card";
import { notices } from "./details/notices";
import { pixelCard } from "./details/pixel-card";
import { sizeOffer } from "./details/size-offer";
import { divider } from "./divider";
import { element } from "./dom";
import { enterAt, keepFocus } from "./focus";
import { inputsPanel } from "./inputs/panel";
import { picturePane } from "./picture/pane";
import { measureRoom } from "./picture/viewport";
import { proofBar } from "./proof/bar";
import { proofPane } from "./proof/pane";
import type { ProofRuns } from "./proof/runs";
import { boundsTable } from "./proof/table";
import type { PanelStore } from "./state";
import { statusBar } from "./status-bar";
import { bufferTables } from "./tables/buffers";
import { vertexTable } from "./tables/vertices";
import { toolbar } from "./toolbar";
import { valueCard } from "./values/card";
import { chartCard } from "./views/card";
import type { ChartRuns } from "./views/runs";

/**
 * Nothing floats over the picture, and nothing that comes and goes changes its pane's size: with a
 * fitted picture, that would change every value.
 */
export function buildPage(
  store: PanelStore,
  runs: ProofRuns,
  charts: ChartRuns,
  checks: CheckRuns,
): void {
  const picture = picturePane(store);
  const panes = element("div", { class: "panes" }, picture, proofPane(store));
  const details = [
    notices(store),
    functionCard(store),
    sizeOffer(store),
    debugCard(store),
    valueCard(store),
    chartCard(store, charts),
    verdictCard(store, checks),
    dispatchCard(store),
    pixelCard(store),
    rangeCard(store, checks),
    hintCard(store),
    boundsTable(store),
    vertexTable(store),
    bufferTables(store),
    inputsPanel(store),
  ];
  const page = element("main");
  page.append(
    toolbar(store),
    statusBar(store),
    element("div", { class: "stage" }, panes, cameraBar(store)),
    proofBar(store, runs),
    divider(store, page),
    element("div", { class: "details", role: "group", "aria-label": "Details" }, ...details),
  );
  document.body.append(page);
  keepFocus(page);
  enterAt(picture);
  store.watch(
    (state) => [state.view.proofOpen, isStale(state)],
    (isProving, stale) => {
      page.classList.toggle("proving", isProving);
      page.classList.toggle("stale", stale);
    },
  );
  store.watch(
    (state) => [isPictureless(state), hasMuchToTell(sceneOf(state))],
    (pictureless, roomy) => {
      page.classList.toggle("pictureless", pictureless);
      page.classList.toggle("roomy", roomy);
    },
  );
  measureRoom(store, picture);
}

/** A mesh and a dispatch come with tables, which need more of the height than a few prints do. */
function hasMuchToTell(scene: Scene | undefined): boolean {
  if (scene?.kind !== "draw") return scene !== undefined;
  return scene.geometry !== undefined && scene.geometry.vertices.kind !== "counted";
}
