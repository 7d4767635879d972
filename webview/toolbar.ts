import type { ViewState } from "../src/protocol/state";
import { changeView, openProof, zoomBy } from "./actions";
import { Chooser, type Item, button, iconButton } from "./controls";
import { UNFITTED_SIZE, isFollowed, isPictureless, sceneOf } from "./derived";
import { element, setText } from "./dom";
import { followToggle } from "./peek/cursor";
import { stageOf } from "./picture/stage";
import { saveButton } from "./save/control";
import type { PanelState, PanelStore } from "./state";
import { chooseEntry, targetChooser } from "./targets";
import { timeControls } from "./time-controls";
import { viewChooser } from "./view-chooser";

type SizeChoice = ViewState["size"];

const SIZES: readonly SizeChoice[] = [
  "fit",
  ...[64, 128, 256, 512, 1024].map((side) => ({ width: side, height: side })),
  { width: 800, height: 600 },
  { width: 1280, height: 720 },
  { width: 1920, height: 1080 },
];

export function toolbar(store: PanelStore): HTMLElement {
  const looking = [
    entryChooser(store),
    targetChooser(store),
    sizeChooser(store),
    zoomControls(store),
    viewChooser(store),
    followToggle(store),
    proofToggle(store),
    saveButton(store),
  ];
  return element(
    "div",
    { class: "bar toolbar", role: "group", "aria-label": "Preview controls" },
    timeControls(store),
    element("div", { class: "group looking" }, ...looking),
  );
}

function entryChooser(store: PanelStore): HTMLElement {
  const chooser = new Chooser<string>("Entry point", (entry) => {
    chooseEntry(store, entry);
  });
  store.watch(
    // A text with an error may name no entry points, and the list should not flicker for that.
    ({ latest, loaded, view }) => [latest?.stages.length ? latest : loaded?.message, view.entry],
    (message, entry) => {
      const { entries = [], stages = [] } = message ?? {};
      chooser.element.hidden = entries.length < 2;
      const isMixed = new Set(stages).size > 1;
      const items = entries.map((value, index) => ({
        text: isMixed ? `${value} (${stages[index] ?? ""})` : value,
        value,
      }));
      chooser.show(items, (items.find(({ value }) => value === entry) ?? items[0])?.text ?? "");
    },
  );
  return chooser.element;
}

function sizeChooser(store: PanelStore): HTMLElement {
  const chooser = new Chooser<SizeChoice>("Picture size", (size) => {
    changeView(store, { size, zoom: undefined });
  });
  store.watch(
    (state) => [state.view.size, isPictureless(state), isSizeUsed(state)],
    (size, hasNoPane, isUsed) => {
      chooser.element.hidden = !isUsed;
      const items = SIZES.filter((own) => !hasNoPane || own !== "fit").map(sizeItem);
      const chosen = sizeItem(hasNoPane && size === "fit" ? UNFITTED_SIZE : size);
      const isListed = items.some(({ text }) => text === chosen.text);
      chooser.show(isListed ? items : [...items, chosen], chosen.text);
    },
  );
  return chooser.element;
}

/** With no picture, the size may still decide an input, a length or the dispatch. */
function isSizeUsed(state: PanelState): boolean {
  const scene = sceneOf(state);
  if (scene?.kind !== "compute" || !isPictureless(state)) return true;
  const lengths = scene.tables.map(({ length }) => length);
  const extents = [...scene.dispatch, ...lengths, ...scene.textures.flatMap(({ size }) => size)];
  const follows = isFollowed(state, "size") || isFollowed(state, "mouse");
  return follows || extents.some((extent) => typeof extent === "string");
}

function sizeItem(value: SizeChoice): Item<SizeChoice> {
  return { value, text: value === "fit" ? "Fit panel" : `${value.width} × ${value.height}` };
}

function zoomControls(store: PanelStore): HTMLElement {
  const showAll = (): void => {
    changeView(store, { zoom: undefined });
  };
  const readout = button("", showAll, {
    appearance: "icon",
    class: "zoom",
    title: "Show the whole picture",
  });
  store.watch(
    (state) => [zoomText(state)],
    (text) => {
      setText(readout, text);
      readout.setAttribute("aria-label", `${text} zoom. Show the whole picture`);
    },
  );
  const zoomOut = iconButton("zoomOut", "Zoom out", () => {
    zoomBy(store, 1 / 2);
  });
  const zoomIn = iconButton("zoomIn", "Zoom in", () => {
    zoomBy(store, 2);
  });
  return element("span", { class: "zooming" }, zoomOut, readout, zoomIn);
}

function zoomText(state: PanelState): string {
  const stage = stageOf(state);
  return `${Math.round(stage ? (stage.framing.scale / stage.room.pixelRatio) * 100 : 100)}%`;
}

function proofToggle(store: PanelStore): HTMLElement {
  const toggle = button("Proof", () => {
    if (store.state.view.proofOpen) changeView(store, { proofOpen: false });
    else openProof(store);
  });
  store.watch(
    ({ view }) => [view.proofOpen],
    (isOpen) => {
      toggle.setAttribute("aria-pressed", String(isOpen));
      toggle.setAttribute("appearance", isOpen ? "primary" : "secondary");
    },
  );
  return toggle;
}
