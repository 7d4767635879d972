import { cameraText } from "../src/scene/camera";
import type { Camera } from "../src/scene/scene";
import { changeView } from "./actions";
import { link } from "./controls";
import { isFollowed, sceneOf } from "./derived";
import { element } from "./dom";
import { dollied } from "./picture/orbit";
import type { PanelState, PanelStore } from "./state";

/** One press of a key or a button moves the camera this many times further away. */
export const DOLLY_STEP = 1.2;

const GESTURES = "Drag to orbit, right-drag to pan, Ctrl+wheel to dolly.";
const ALL_GESTURES = [
  "Drag, or W A S D: orbit",
  "Right-drag, Ctrl+drag, or Shift with W A S D: pan",
  "Ctrl+wheel, a pinch, or E and Q: closer and further",
  "R: reset",
  "Alt+drag: move a zoomed picture",
].join("\n");

/** Absent unless moving it would change the picture. */
export function cameraOf(state: PanelState): Camera | undefined {
  return isFollowed(state, "camera") ? (state.view.camera ?? sceneOf(state)?.camera) : undefined;
}

export function moveCamera(store: PanelStore, move: (camera: Camera) => Camera | undefined): void {
  const camera = cameraOf(store.state);
  if (camera) changeView(store, { camera: move(camera) });
}

/** Says that there is a camera, and how to move it. */
export function cameraBar(store: PanelStore): HTMLElement {
  const action = (text: string, move: (camera: Camera) => Camera | undefined): HTMLElement =>
    link(text, () => {
      moveCamera(store, move);
    });
  const bar = element(
    "div",
    { class: "bar camera-bar", role: "group", "aria-label": "Camera" },
    element("span", { class: "quiet gestures", title: ALL_GESTURES }, GESTURES),
    action("Closer", (camera) => dollied(camera, 1 / DOLLY_STEP)),
    action("Further", (camera) => dollied(camera, DOLLY_STEP)),
    action("Reset camera", () => undefined),
  );
  store.watch(
    (state) => [isFollowed(state, "camera")],
    (hasCamera) => {
      bar.hidden = !hasCamera;
    },
  );
  return bar;
}

/** A moved camera outranks the scene's, so it would hide a new `scene:camera` or a larger mesh. */
export function yieldToSceneCamera(store: PanelStore): void {
  let last: { uri: string; start: string } | undefined;
  store.watch(
    ({ loaded }) => [loaded],
    (loaded) => {
      if (!loaded) return;
      const [{ uri }, start] = [loaded.message, cameraText(loaded.job.instrumented.scene.camera)];
      if (last?.uri === uri && last.start !== start) changeView(store, { camera: undefined });
      last = { uri, start };
    },
  );
}
