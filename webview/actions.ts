import type { ShaderMessage } from "../src/protocol/panel";
import type { ViewState } from "../src/protocol/state";
import type { Pixel } from "../src/scene/scene";
import { askedSize, samePixel } from "./derived";
import { type Framing, type Point, zoomedAbout } from "./picture/framing";
import { stageOf } from "./picture/stage";
import type { PanelStore } from "./state";

export function changeView(store: PanelStore, changes: Partial<ViewState>): void {
  store.update({ view: { ...store.state.view, ...changes } });
}

export function receiveShader(store: PanelStore, message: ShaderMessage): void {
  if (message.uri !== store.state.latest?.uri) {
    const forgotten = { loaded: undefined, shown: undefined, problem: undefined, fault: undefined };
    store.update({ ...forgotten, hovered: undefined, dragged: undefined });
  }
  store.update({ latest: message, view: message.view ?? store.state.view });
  if (message.view?.proofOpen) openProof(store);
}

export function hover(store: PanelStore, pixel: Pixel | undefined): void {
  if (!samePixel(pixel, store.state.hovered)) store.update({ hovered: pixel });
}

export function openProof(store: PanelStore): void {
  const { view } = store.state;
  // The proof takes half the space, and in a refitted picture the pin would lie on something else.
  const isKept = !view.proofOpen && (view.pinned ?? view.zoom) !== undefined;
  const size = (isKept ? askedSize(store.state) : undefined) ?? view.size;
  changeView(store, { proofOpen: true, playing: false, size });
}

/** About the middle of the pane, unless a point of it is given. */
export function zoomBy(store: PanelStore, factor: number, about?: Point): void {
  const stage = stageOf(store.state);
  if (!stage) return;
  changeView(store, { zoom: zoomedAbout(stage, factor, about ?? middleOfTarget(stage.framing)) });
}

function middleOfTarget({ target }: Framing): Point {
  return [target[0] / 2, target[1] / 2];
}
