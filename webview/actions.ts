import type { ShaderMessage } from "../src/protocol/panel";
import type { ChartName, ViewState } from "../src/protocol/state";
import type { Pixel } from "../src/scene/scene";
import { askedSize, samePixel, sceneOf } from "./derived";
import { type Point, type Size, zoomedAbout } from "./picture/framing";
import { fromWhole, toWhole } from "./picture/shrinking";
import { stageOf, visiblePin } from "./picture/stage";
import type { PanelStore, Room } from "./state";

/** In CSS pixels for each pixel of the picture: enough to point at one with ease. */
const CLOSE_UP = 12;

export function changeView(store: PanelStore, changes: Partial<ViewState>): void {
  store.update({ view: { ...store.state.view, ...changes } });
}

export function receiveShader(store: PanelStore, message: ShaderMessage): void {
  if (message.uri !== store.state.latest?.uri) {
    const forgotten = { loaded: undefined, shown: undefined, problem: undefined, fault: undefined };
    store.update({ ...forgotten, hovered: undefined, dragged: undefined, tables: {} });
  }
  store.update({ latest: message, view: message.view ?? store.state.view });
  if (message.view?.proofOpen) openProof(store);
}

export function hover(store: PanelStore, pixel: Pixel | undefined): void {
  if (!samePixel(pixel, store.state.hovered)) store.update({ hovered: pixel });
}

export function litVertex(store: PanelStore, row: number | undefined): void {
  if (row !== store.state.pointedVertex) store.update({ pointedVertex: row });
}

/** The frame loop takes them one at a time, so that each is run however quickly they are asked for. */
export function stepOnce(store: PanelStore): void {
  if (!sceneOf(store.state)?.keeps) return;
  changeView(store, { playing: false });
  store.update({ stepsDue: store.state.stepsDue + 1 });
}

export function startAfresh(store: PanelStore): void {
  changeView(store, { time: 0 });
  store.update({ stepping: undefined, stepsDue: 0 });
}

export function restartEngine(store: PanelStore): void {
  store.update({ restarts: (store.state.restarts ?? 0) + 1 });
}

/** The frame will prove slow, so the one after it is made smaller again. */
export function drawAtFullSize(store: PanelStore): void {
  const [{ sizeLimit }, size] = [store.state, askedSize(store.state)];
  if (!sizeLimit || !size) return;
  changeView(store, { playing: false });
  store.update({ sizeLimit: { ...sizeLimit, side: Math.max(size.width, size.height) } });
}

export function openProof(store: PanelStore): void {
  const { view } = store.state;
  // The proof takes half the space, and in a refitted picture the pin would lie on something else.
  const isKept = !view.proofOpen && (view.pinned ?? view.zoom) !== undefined;
  const size = (isKept ? askedSize(store.state) : undefined) ?? view.size;
  changeView(store, { proofOpen: true, playing: false, size });
}

/** A chart is of one moment, so choosing one pauses. */
export function showChart(store: PanelStore, chart: ChartName | undefined): void {
  changeView(store, {
    chart,
    value: undefined,
    followsCursor: false,
    playing: store.state.view.playing && !chart,
  });
}

/** What the view keeps for a pixel of the picture that is shown. */
export function inWhole({ state }: PanelStore, pixel: Pixel): Pixel {
  return state.shown ? toWhole(pixel, state.shown.shot.moment) : pixel;
}

/** Pins the pixel, and shows it close up. It is of the shown picture, unless a size is given. */
export function jumpTo(store: PanelStore, [x, y]: Pixel, size?: Size): void {
  const pinned = size ? toWhole([x, y], size) : inWhole(store, [x, y]);
  const scale = Math.max(store.state.view.zoom?.scale ?? 0, CLOSE_UP);
  changeView(store, { pinned, zoom: { scale, center: [x + 0.5, y + 0.5] } });
}

/** A pane that shrinks, as it does for the proof, keeps its pin in view. */
export function changeRoom(store: PanelStore, room: Room | undefined): void {
  const hadPin = visiblePin(store.state) !== undefined;
  store.update({ room });
  const [{ zoom, pinned }, stage] = [store.state.view, stageOf(store.state)];
  if (!stage || !zoom || !pinned || !hadPin || visiblePin(store.state)) return;
  const [x, y] = fromWhole(pinned, stage.size);
  changeView(store, { zoom: { ...zoom, center: [x + 0.5, y + 0.5] } });
}

/** About the given point of the pane, or else the pin, or else the middle. */
export function zoomBy(store: PanelStore, factor: number, about?: Point): void {
  const stage = stageOf(store.state);
  if (!stage) return;
  const { x, y, width, height } = visiblePin(store.state) ?? { x: 0, y: 0, ...stage.room };
  changeView(store, { zoom: zoomedAbout(stage, factor, about ?? [x + width / 2, y + height / 2]) });
}
