import { changeView } from "../actions";
import { Chooser, button } from "../controls";
import { element, setChildren, setText } from "../dom";
import type { PanelStore, Tiling } from "../state";
import { currentUnsettled, unsettledWords } from "./blame";
import { currentBounds, currentTiling } from "./current";
import { hatch } from "./hatch";
import type { ProofRuns } from "./runs";

/** In 8-bit levels. */
const TOLERANCES = [0, 0.5, 1, 2, 4, 8, 16, 32];

const STOPPED_LOOP =
  "Some settled tiles may rest on a loop that was stopped. Their bounds are those of the stopped shader.";

/** The proved share, progress, cancel and tolerance. */
export function proofBar(store: PanelStore, runs: ProofRuns): HTMLElement {
  const share = element("span", { class: "share", role: "status" });
  const caveat = element("span", { class: "caveat", title: STOPPED_LOOP }, "a loop may be stopped");
  const cause = element("span", { class: "cause" });
  const legend = element("span", { class: "legend quiet" }, hatch(2), cause);
  const progress = element("progress", { "aria-label": "Proof progress" });
  const cancel = button("Cancel", () => {
    runs.cancel();
  });
  const again = button("Run again", () => {
    runs.restart();
  });
  const tolerance = new Chooser<number>("Tolerance, in 8-bit levels", (levels) => {
    changeView(store, { tolerance: levels });
  });
  const bar = element(
    "div",
    { class: "bar proof-bar", role: "group", "aria-label": "Proof controls" },
    share,
    caveat,
    legend,
    progress,
    cancel,
    again,
    element(
      "span",
      { class: "tolerance" },
      element("span", { class: "quiet" }, "Tolerance"),
      tolerance.element,
    ),
  );

  store.watch(
    ({ view }) => [view.proofOpen, view.tolerance],
    (isOpen, chosen) => {
      bar.hidden = !isOpen;
      const levels = [...new Set([...TOLERANCES, chosen])].sort((a, b) => a - b);
      const items = levels.map((value) => ({ text: toleranceText(value), value }));
      tolerance.show(items, toleranceText(chosen));
    },
  );
  store.watch(
    (state) => [currentTiling(state), currentBounds(state)?.status],
    (tiling, bounding) => {
      const isTiling = tiling?.status === "running";
      setText(share, shareText(tiling));
      share.ariaBusy = String(isTiling);
      caveat.hidden = !tiling?.tiles.mayCapLoop || tiling.trouble !== undefined;
      legend.hidden = tiling?.status !== "done" || tiling.provenShare === 1 || !caveat.hidden;
      progress.hidden = !isTiling;
      progress.value = tiling?.progress ?? 0;
      cancel.hidden = !isTiling && bounding !== "running";
      const isUnfinished = [tiling?.status, bounding].some(
        (status) => status === "cancelled" || status === "failed",
      );
      again.hidden = !cancel.hidden || !isUnfinished;
    },
  );
  // The table may be scrolled out of sight while the pointer is on the proof.
  store.watch(
    (state) => [currentUnsettled(state)],
    () => {
      setChildren(cause, ...(unsettledWords(store.state) ?? ["not settled"]));
    },
  );
  return bar;
}

function toleranceText(levels: number): string {
  return `${levels} / 255`;
}

function shareText(tiling: Tiling | undefined): string {
  if (!tiling || tiling.trouble) return "No proof";
  // Rounded down, so that 100% means every pixel.
  const proved = `${(Math.floor(tiling.provenShare * 1000) / 10).toFixed(1)}% proved`;
  if (tiling.status === "done") return proved;
  return tiling.status === "running" ? `${proved} so far` : `${proved}, then cancelled`;
}
