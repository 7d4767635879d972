import { pixelAt } from "../../src/cpu/regions";
import { MARKS } from "../../src/protocol/charts";
import type { Pixel } from "../../src/scene/scene";
import { counted } from "../../src/text/wording";
import { changeView, jumpTo, startAfresh } from "../actions";
import { link } from "../controls";
import { isStale, pinnedPixel, shrunkCaveats } from "../derived";
import { type Child, element, setChildren, setText } from "../dom";
import { post } from "../host";
import type { PanelState, PanelStore } from "../state";
import { describeTrouble } from "../trouble";
import { type Chart, type Obstacle, type Spot, currentChart, currentSpot } from "./chart";
import { indexOf, markAt, obstacleOf, spottedPixel } from "./chart";
import { bothColors, differenceRows, differenceSpot, differenceSummary } from "./difference-words";
import { hazardRows, hazardSpot, hazardSummary } from "./hazard-words";
import type { ChartRuns } from "./runs";

const WORDS = {
  hazards: { title: "Hazards", summary: hazardSummary, rows: hazardRows, spot: hazardSpot },
  differences: {
    title: "Differences",
    summary: differenceSummary,
    rows: differenceRows,
    spot: differenceSpot,
  },
};

const HINT = "Hover over a marked pixel to see why, and click it to go to the line.";

/** What the marks on the picture come to, and why the pointed pixel has one. */
export function chartCard(store: PanelStore, runs: ChartRuns): HTMLElement {
  const title = element("h2");
  const summary = element("span", { class: "summary", role: "status" });
  const caveat = element("span", { class: "caveat" });
  const progress = element("progress", { "aria-label": "Progress" });
  const cancel = link("Cancel", () => {
    runs.cancel();
  });
  const again = link("Run again", () => {
    runs.restart();
  });
  const next = link("Next marked pixel", () => {
    jumpToNext(store);
  });
  const actions = element("span", { class: "actions" }, cancel, again, next);
  const message = element("p", { class: "obstacle" });
  const rows = element("tbody");
  const spot = element("div", { class: "spot" });
  const card = element(
    "section",
    { class: "card chart", "aria-label": "Marked pixels" },
    element("header", {}, title, summary, caveat, progress, actions),
    message,
    element("div", { class: "findings" }, element("table", {}, rows)),
    spot,
  );

  store.watch(
    (state) => [state.view.chart, currentChart(state), isStale(state)],
    (name, chart, stale) => {
      card.hidden = !name;
      setText(title, name ? WORDS[name].title : "");
      setText(summary, chart && !chart.trouble ? summaryOf(chart) : "");
      setText(caveat, chart ? caveatsOf(chart, stale).join(", ") : "");
      progress.hidden = cancel.hidden = chart?.status !== "running";
      summary.ariaBusy = String(!progress.hidden);
      progress.value = chart?.progress ?? 0;
      again.hidden = chart?.status !== "cancelled" && chart?.status !== "failed";
      next.hidden = !chart?.count;
    },
  );
  store.watch(
    (state) => [obstacleOf(state), state.engine, currentChart(state)?.trouble],
    (obstacle, _, trouble) => {
      const failure = trouble ? ["The CPU could not run it: ", ...describeTrouble(trouble)] : [];
      setChildren(message, ...(obstacle ? obstacleWords(store, obstacle) : failure));
    },
  );
  store.watch(
    (state) => {
      const chart = currentChart(state);
      return [chart?.lines, chart?.vertices, chart?.findings];
    },
    () => {
      const chart = currentChart(store.state);
      setChildren(rows, ...(chart ? WORDS[chart.name].rows(store, chart) : []));
    },
  );
  store.watch(
    (state) => [currentChart(state), spottedPixel(state)?.join(), currentSpot(state)],
    (chart, _, answer) => {
      const pixel = spottedPixel(store.state);
      spot.hidden = !chart || chart.trouble !== undefined || (chart.progress === 1 && !chart.count);
      if (chart && pixel) setChildren(spot, ...spotWords(chart, pixel, answer));
      else setChildren(spot, element("span", { class: "quiet hint-line" }, HINT));
    },
  );
  return card;
}

function summaryOf(chart: Chart): string {
  const { name, status, progress, count } = chart;
  const found = WORDS[name].summary(chart);
  if (status === "cancelled") return chart.marks ? `${found}, then cancelled` : "Cancelled";
  const isExplaining = status === "running" && progress === 1 && count;
  return isExplaining ? `${found}, finding why…` : found;
}

function caveatsOf({ shot, name, vertices }: Chart, stale: boolean): string[] {
  return [
    ...(stale ? ["stale"] : []),
    ...shrunkCaveats(shot),
    ...(name === "hazards" ? ["computed by the CPU"] : []),
    ...(vertices && vertices.checked < vertices.total
      ? [`only the first ${counted(vertices.checked, "vertex", "vertices")} were checked`]
      : []),
  ];
}

function obstacleWords(store: PanelStore, obstacle: Obstacle): Child[] {
  const { engine, settings }: PanelState = store.state;
  switch (obstacle) {
    case "playing":
      return [
        "This view is of one moment. ",
        link("Pause", () => {
          changeView(store, { playing: false });
        }),
      ];
    case "kept":
      return [
        "This scene keeps its buffers, and only its first run can be looked into. ",
        link("Start afresh", () => {
          startAfresh(store);
        }),
      ];
    case "pictureless":
      return ["This view marks pixels, and this compute stage has no storage texture to show."];
    case "no-gpu": {
      const isChosen = settings?.engine === "cpu";
      return [
        `There is no GPU picture to compare with the CPU's. ${engine?.reason ?? ""} `,
        link(isChosen ? "Choose the engine" : "How to turn WebGPU on", () => {
          post({ kind: isChosen ? "chooseEngine" : "explainWebGpu" });
        }),
      ];
    }
  }
}

function spotWords(chart: Chart, pixel: Pixel, spot: Spot | undefined): Child[] {
  const isClear = markAt(chart, pixel) === MARKS.clear;
  let words: Child[] = ["…"];
  if (isClear) words = [chart.name === "hazards" ? "no hazard" : "they agree"];
  else if (spot)
    words = spot.trouble ? describeTrouble(spot.trouble) : WORDS[spot.name].spot(spot, chart);
  else if (chart.status === "cancelled" && chart.name === "differences" && !chart.cpu)
    words = ["not compared in full"];
  return [
    element("span", { class: "at" }, `At ${pixel.join(", ")}`),
    element("div", {}, ...bothColors(chart, pixel), ...words),
  ];
}

/** In reading order from the pin, and then round from the start. */
function jumpToNext(store: PanelStore): void {
  const chart = currentChart(store.state);
  if (!chart?.marks) return;
  const { marks, shot } = chart;
  const pinned = pinnedPixel(store.state, shot.moment);
  const later = marks.indexOf(MARKS.marked, pinned ? indexOf(chart, pinned) + 1 : 0);
  const index = later < 0 ? marks.indexOf(MARKS.marked) : later;
  if (index >= 0) jumpTo(store, pixelAt(index, shot.moment.width));
}
