import { type Label, type PlacedLabel, placeLabel } from "../../src/digits/label";
import type { Marker } from "../../src/gpu/present-pass";
import { outcomeLabel } from "../../src/report/at-pixel";
import { DebugLayer } from "../debug/layer";
import { offerPixels } from "../debug/menus";
import { hasPicture, isStale, tabledGeometry } from "../derived";
import { element, setChildren } from "../dom";
import type { PanelState, PanelStore, Reading } from "../state";
import { litRow } from "../tables/places";
import { shownValue } from "../values/current";
import { gridOf } from "../values/grid";
import { ValueLayer } from "../values/layer";
import { squeezeLabel } from "../values/words";
import { currentChart } from "../views/chart";
import { followClicks } from "../views/following";
import { ChartLayer } from "../views/layer";
import { type Stage, isInView } from "./framing";
import { MarkLayer } from "./mark-layer";
import { labelAnchor, marksOf } from "./marks";
import { markerOf, stageOf } from "./stage";
import { viewport } from "./viewport";

/** The picture, with the chosen pixel's marker and digits. */
export function picturePane(store: PanelStore): HTMLElement {
  const pane = viewport(store, "Picture");
  const marks = new MarkLayer(store, pane);
  const chart = new ChartLayer();
  const values = new ValueLayer();
  const debug = new DebugLayer();
  followClicks(store, pane);
  offerPixels(store, pane);
  store.watch(
    (state) => [
      state.shown?.shot.loaded.engine.canvas,
      placeholderOf(state),
      state.shown && tabledGeometry(state.shown.shot.loaded),
      state.view.chart,
      (shownValue(state) ?? gridOf(state)) !== undefined,
      state.debugging !== undefined,
    ],
    (canvas, placeholder, geometry, isCharted, hasValues, isDebugged) => {
      if (!canvas) setChildren(pane, element("p", { class: "placeholder" }, placeholder));
      else if (canvas.parentNode !== pane) setChildren(pane, canvas);
      if (canvas && isCharted) canvas.after(chart.canvas);
      else chart.canvas.remove();
      if (canvas && hasValues) canvas.after(values.canvas);
      else values.canvas.remove();
      if (canvas && isDebugged) pane.append(debug.canvas);
      else debug.canvas.remove();
      if (geometry) pane.append(marks.canvas);
      else marks.canvas.remove();
    },
  );
  store.watch(
    (state) => [
      state.shown,
      state.room,
      state.view.zoom,
      state.view.notation,
      state.settings,
      isStale(state),
      litRow(state),
      currentChart(state)?.marks,
      shownValue(state),
      state.debugging,
    ],
    () => {
      paint(store.state, marks, chart, values, debug);
    },
  );
  return pane;
}

function placeholderOf({ latest, problem, fault }: PanelState): string {
  if (!latest) return "Open a WGSL file to see it here.";
  return (problem ?? fault) ? "There is no picture yet." : "Compiling…";
}

function paint(
  state: PanelState,
  marks: MarkLayer,
  chart: ChartLayer,
  values: ValueLayer,
  debug: DebugLayer,
): void {
  const stage = stageOf(state);
  if (!stage || !state.shown || !hasPicture(state.shown.shot.loaded.job.instrumented.scene)) return;
  const { picture, reading } = state.shown;
  const marker = reading?.probed && markerOf(stage.framing, reading.probed);
  const grid = gridOf(state);
  // A label would hide the digits of the cells round it.
  const label = marker && !grid ? placeDigits(state, stage, reading, marker) : undefined;
  picture.paint(stage.framing, marker, label);
  const plates = values.paint(stage, shownValue(state), grid, marker, label);
  chart.paint(state, marker, label);
  debug.paint(state, label ? [label] : []);
  marks.paint(state, marker && label ? [marker.box, label] : plates);
}

function placeDigits(
  state: PanelState,
  stage: Stage,
  { shot, probed, outcomes, cappedLoops }: Reading,
  { box }: Marker,
): PlacedLabel {
  const { room, framing } = stage;
  const geometry = tabledGeometry(shot.loaded);
  const corners = geometry ? marksOf(geometry, probed?.corners ?? [], stage) : [];
  const anchor = labelAnchor(box, corners, room.pixelRatio);
  const value = shownValue(state);
  // The other prints' rows would only hide the value.
  const labelled = outcomes.filter(({ print }) => !value || print === value.answer.print);
  const rows = outcomeLabel(labelled, cappedLoops.length > 0, state.view.notation);
  // With its marker panned away, the label would seem to be about the pixels beside it.
  const caveats = [
    isStale(state) && "(stale)",
    shot.limit && "(smaller picture)",
    !isInView(framing, box) && probed && `(at ${probed.pixel.join(", ")})`,
    probed?.report.writer?.hasRivals && "(one of several writers)",
  ];
  const above: Label = caveats.flatMap((text) => (text ? [[{ text, role: "plain" }]] : []));
  const below = probed ? squeezeLabel(value, probed.pixel) : [];
  return placeLabel(rows.length > 0 ? [...above, ...rows, ...below] : [], {
    anchor: [anchor.x, anchor.y],
    anchorSize: Math.max(anchor.width, anchor.height),
    target: framing.target,
    scale: Math.round((state.settings?.digitScale ?? 1) * room.pixelRatio),
  });
}
