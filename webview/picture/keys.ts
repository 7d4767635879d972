import { changeView, zoomBy } from "../actions";
import { followsTime, middleOf, pinnedPixel } from "../derived";
import { copyReading } from "../details/reading-text";
import type { PanelStore } from "../state";
import { type Point, clampPixel, revealing } from "./framing";
import { stageOf } from "./stage";

/** How many pixels an arrow moves the pin with Shift held. */
const STRIDE = 10;

type Action = (store: PanelStore, stride: number) => void;

const arrow =
  (right: number, down: number): Action =>
  (store, stride) => {
    movePin(store, [right * stride, down * stride]);
  };

const zoom =
  (factor: number): Action =>
  (store) => {
    zoomBy(store, factor);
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
    if (followsTime(store.state)) changeView(store, { playing: !store.state.view.playing });
  },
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
    action(store, event.shiftKey ? STRIDE : 1);
  });
}

function actionFor({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): Action | undefined {
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return key === "c" ? copyReading : undefined;
  return ACTIONS[key];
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
