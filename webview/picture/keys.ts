import { changeView, stepOnce, zoomBy } from "../actions";
import { DOLLY_STEP, moveCamera } from "../camera";
import { canPlay, middleOf, pinnedPixel } from "../derived";
import { copyReading } from "../details/reading-text";
import type { PanelStore } from "../state";
import { showNextTarget } from "../targets";
import { type Point, clampPixel, revealing } from "./framing";
import { dollied, orbited, trucked } from "./orbit";
import { stageOf } from "./stage";

/** How many pixels an arrow moves the pin with Shift held. */
const STRIDE = 10;

/** A key moves the camera as a drag over this share of the picture would. It turns by 7.5 degrees. */
const SWEEP = 1 / 24;

type Action = (store: PanelStore, isShifted: boolean) => void;

const arrow =
  (right: number, down: number): Action =>
  (store, isShifted) => {
    const stride = isShifted ? STRIDE : 1;
    movePin(store, [right * stride, down * stride]);
  };

const zoom =
  (factor: number): Action =>
  (store) => {
    zoomBy(store, factor);
  };

const sweep =
  (right: number, down: number): Action =>
  (store, isShifted) => {
    const move = isShifted ? trucked : orbited;
    moveCamera(store, (camera) => move(camera, [right * SWEEP, down * SWEEP]));
  };

const dolly =
  (factor: number): Action =>
  (store) => {
    moveCamera(store, (camera) => dollied(camera, factor));
  };

const ACTIONS: Readonly<Record<string, Action>> = {
  ArrowLeft: arrow(-1, 0),
  ArrowRight: arrow(1, 0),
  ArrowUp: arrow(0, -1),
  ArrowDown: arrow(0, 1),
  Enter: arrow(0, 0),
  "+": zoom(2),
  "=": zoom(2),
  "-": zoom(1 / 2),
  "0"(store) {
    changeView(store, { zoom: undefined });
  },
  " "(store) {
    if (canPlay(store.state)) changeView(store, { playing: !store.state.view.playing });
  },
  a: sweep(-1, 0),
  d: sweep(1, 0),
  w: sweep(0, -1),
  s: sweep(0, 1),
  e: dolly(1 / DOLLY_STEP),
  q: dolly(DOLLY_STEP),
  r(store) {
    moveCamera(store, () => undefined);
  },
  t: showNextTarget,
  ".": stepOnce,
  Escape(store) {
    store.update({ dragged: undefined });
    changeView(store, { pinned: undefined });
  },
};

export function handleKeys(store: PanelStore, pane: HTMLElement): void {
  pane.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    // VS Code would otherwise run its own binding for the key as well.
    event.stopPropagation();
    action(store, event.shiftKey);
  });
}

function actionFor({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): Action | undefined {
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return key === "c" ? copyReading : undefined;
  return ACTIONS[key] ?? ACTIONS[key.toLowerCase()];
}

/** With no pin yet, it starts from the hovered pixel, or else from the middle. */
function movePin(store: PanelStore, [right, down]: Point): void {
  const { state } = store;
  const stage = stageOf(state);
  if (!stage) return;
  const [x, y] = pinnedPixel(state, stage.size) ?? state.hovered ?? middleOf(stage.size);
  const pinned = clampPixel([x + right, y + down], stage.size);
  changeView(store, { pinned, zoom: revealing(stage, pinned) });
}
