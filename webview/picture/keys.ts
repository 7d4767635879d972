import type { Pixel } from "../../src/scene/scene";
import { changeView, inWhole, stepOnce, zoomBy } from "../actions";
import { DOLLY_STEP, moveCamera } from "../camera";
import { canPlay, middleOf, shownPin } from "../derived";
import { copyReading } from "../details/reading-text";
import { onKeys } from "../focus";
import type { PanelStore } from "../state";
import { showNextTarget } from "../targets";
import { type Point, clampPixel, panned, revealing } from "./framing";
import { dollied, orbited, trucked } from "./orbit";
import type { DragHandler } from "./pointer";
import { stageOf } from "./stage";

/** How many pixels an arrow moves the pin with Shift held. */
const STRIDE = 10;

/** A key moves the camera as a drag over this share of the picture would. It turns by 7.5 degrees. */
const SWEEP = 1 / 24;

/** A key pans by this share of the pane. */
const PAN = 1 / 8;

type Action = (store: PanelStore, isShifted: boolean) => void;

const arrow =
  (right: number, down: number): Action =>
  (store, isShifted) => {
    const stride = isShifted ? STRIDE : 1;
    movePin(store, [right * stride, down * stride]);
  };

const pan =
  (right: number, down: number): Action =>
  (store) => {
    const stage = stageOf(store.state);
    if (!stage) return;
    const { width, height } = stage.room;
    changeView(store, { zoom: panned(stage, [-right * width * PAN, -down * height * PAN]) });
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
  m(store) {
    movePin(store, [0, 0]);
    changeView(store, { mouse: store.state.view.pinned });
  },
  t: showNextTarget,
  ".": stepOnce,
  Escape(store) {
    store.update({ dragged: undefined });
    changeView(store, { pinned: undefined });
  },
};

const CONTROL_ACTIONS: Readonly<Record<string, Action>> = {
  ArrowLeft: pan(-1, 0),
  ArrowRight: pan(1, 0),
  ArrowUp: pan(0, -1),
  ArrowDown: pan(0, 1),
  c: copyReading,
};

/** Given `drag`, B holds one corner of a rectangle while the pin is the other, until the next B. */
export function handleKeys(store: PanelStore, pane: HTMLElement, drag?: DragHandler): void {
  let corner: Pixel | undefined;
  const toggleCorner: Action = () => {
    movePin(store, [0, 0]);
    corner = corner ? undefined : shownPin(store.state);
  };
  const actions = drag ? { ...ACTIONS, b: toggleCorner } : ACTIONS;
  onKeys(pane, ({ key, ctrlKey, metaKey, altKey, shiftKey }) => {
    const isControl = ctrlKey || metaKey;
    const action = isControl ? CONTROL_ACTIONS[key] : (actions[key] ?? actions[key.toLowerCase()]);
    if (!action || altKey) return undefined;
    return () => {
      action(store, shiftKey);
      const pinned = shownPin(store.state);
      if (corner && pinned) drag?.(corner, pinned);
      else corner = undefined;
    };
  });
  for (const ending of ["blur", "pointerdown"])
    pane.addEventListener(ending, () => (corner = undefined));
}

/** With no pin yet, it starts from the hovered pixel, or else from the middle. */
function movePin(store: PanelStore, [right, down]: Point): void {
  const { state } = store;
  const stage = stageOf(state);
  if (!stage) return;
  const [x, y] = shownPin(state) ?? state.hovered ?? middleOf(stage.size);
  const pinned = clampPixel([x + right, y + down], stage.size);
  changeView(store, { pinned: inWhole(store, pinned), zoom: revealing(stage, pinned) });
}
