import { type Label, type PlacedLabel, placeLabel } from "../../src/digits/label";
import type { Marker } from "../../src/gpu/present-pass";
import { pixelLabel } from "../../src/report/values";
import { isStale } from "../derived";
import { element, setChildren } from "../dom";
import type { PanelState, PanelStore, Reading } from "../state";
import { type Stage, isInView } from "./framing";
import { markerOf, stageOf } from "./stage";
import { measureRoom, viewport } from "./viewport";

/** The picture, with the chosen pixel's marker and digits. */
export function picturePane(store: PanelStore): HTMLElement {
  const pane = viewport(store, "Picture");
  measureRoom(store, pane);
  store.watch(
    (state) => [state.shown?.shot.loaded.engine.canvas, placeholderOf(state)],
    (canvas, placeholder) => {
      if (!canvas) setChildren(pane, element("p", { class: "placeholder" }, placeholder));
      else if (canvas.parentNode !== pane) setChildren(pane, canvas);
    },
  );
  store.watch(
    (state) => [state.shown, state.room, state.view.zoom, state.settings, isStale(state)],
    () => {
      paint(store.state);
    },
  );
  return pane;
}

function placeholderOf({ latest, problem, fault }: PanelState): string {
  if (!latest) return "Open a WGSL file to see it here.";
  return (problem ?? fault) ? "There is no picture yet." : "Compiling…";
}

function paint(state: PanelState): void {
  const stage = stageOf(state);
  if (!stage || !state.shown) return;
  const { picture, reading } = state.shown;
  const marker = reading && markerOf(stage.framing, reading);
  picture.paint(stage.framing, marker, marker && placeDigits(state, stage, reading, marker));
}

function placeDigits(
  state: PanelState,
  { room, framing }: Stage,
  { shot, pixel, report }: Reading,
  { box }: Marker,
): PlacedLabel {
  const rows = pixelLabel(shot.loaded.job.instrumented.prints, report);
  // With its marker panned away, the label would seem to be about the pixels beside it.
  const caveats = [
    isStale(state) && "(stale)",
    !isInView(framing, box) && `(at ${pixel.join(", ")})`,
  ];
  const above: Label = caveats.flatMap((text) => (text ? [[{ text, role: "plain" }]] : []));
  return placeLabel(rows.length > 0 ? [...above, ...rows] : [], {
    anchor: [box.x, box.y],
    anchorSize: Math.max(box.width, box.height),
    target: framing.target,
    scale: Math.round((state.settings?.digitScale ?? 1) * room.pixelRatio),
  });
}
