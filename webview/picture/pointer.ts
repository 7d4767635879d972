import type { Camera, Pixel } from "../../src/scene/scene";
import { changeView, hover, inWhole, zoomBy } from "../actions";
import { cameraOf, moveCamera } from "../camera";
import { samePixel } from "../derived";
import type { PanelStore } from "../state";
import { type Point, type Stage, clampPixel, panned, pixelAt } from "./framing";
import { dollied, orbited, trucked } from "./orbit";
import { stageOf } from "./stage";

/** Called as the pointer moves, with the corners' pixels. */
export type DragHandler = (from: Pixel, to: Pixel) => void;

/** A press that strays by fewer CSS pixels than this is a click. */
const CLICK_SLACK = 4;

/** Scrolling this many CSS pixels doubles the zoom. */
const WHEEL_PER_DOUBLING = 240;

/** Scrolling this many with Ctrl doubles the camera's distance. Alt would give the menu bar the focus. */
const WHEEL_PER_DOLLY = 480;

/** What dragging does. With Shift the pointer is the shader's mouse, and moves no camera. */
type Gesture = "pan" | "select" | "orbit" | "truck" | "mouse";

interface Press {
  readonly start: Point;
  readonly stage: Stage;
  readonly camera?: Camera;
  readonly gesture: Gesture;
  isDrag: boolean;
}

/** Hover, click to pin, Shift to be the shader's mouse, wheel to zoom, and drag. */
export function handlePointer(store: PanelStore, pane: HTMLElement, drag?: DragHandler): void {
  let press: Press | undefined;
  let lastMove: MouseEvent | undefined;

  const pointOf = (event: MouseEvent): Point => pointIn(pane, event);
  const pixelOf = (event: MouseEvent): Pixel | undefined => pixelUnder(store, pane, event);
  const follow = (held: Press, point: Point): void => {
    const { start, stage, camera, gesture } = held;
    const moved = [point[0] - start[0], point[1] - start[1]] as const;
    held.isDrag ||= Math.hypot(...moved) >= CLICK_SLACK * devicePixelRatio;
    if (!held.isDrag) return;
    const corner = (at: Point): Pixel => clampPixel(pixelAt(stage.framing, at), stage.size);
    if (gesture === "pan") changeView(store, { zoom: panned(stage, moved) });
    else if (gesture === "select") drag?.(corner(start), corner(point));
    else if (camera && gesture !== "mouse") {
      const side = Math.min(stage.size.width, stage.size.height) * stage.framing.scale;
      const move = gesture === "orbit" ? orbited : trucked;
      changeView(store, { camera: move(camera, [moved[0] / side, moved[1] / side]) });
      pane.classList.add("orbiting");
    }
  };

  pane.addEventListener("pointerdown", (event) => {
    const stage = stageOf(store.state);
    const camera = drag ? undefined : cameraOf(store.state);
    if (!stage || event.button > (camera ? 2 : 1)) return;
    const gesture = gestureOf(event, drag ? "select" : camera ? "orbit" : "pan");
    press = { start: pointOf(event), stage, camera, gesture, isDrag: false };
    pane.setPointerCapture(event.pointerId);
  });
  pane.addEventListener("pointermove", (event) => {
    lastMove = event;
    if (press) follow(press, pointOf(event));
    const pixel = pixelOf(event);
    hover(store, pixel);
    if (event.shiftKey && pixel) changeView(store, { mouse: inWhole(store, pixel) });
  });
  pane.addEventListener("pointerup", (event) => {
    const pixel = pixelOf(event);
    if (press?.isDrag === false && event.button === 0)
      changeView(store, { pinned: pixel && inWhole(store, pixel) });
    // Some systems ask for the menu as the button goes down, before it is known to be no drag.
    if (press?.isDrag === false && event.button === 2)
      pane.dispatchEvent(new MouseEvent("contextmenu", event));
  });
  pane.addEventListener("lostpointercapture", () => {
    press = undefined;
    pane.classList.remove("orbiting");
  });
  pane.addEventListener("contextmenu", (event) => {
    if (event.isTrusted && !isFromKeyboard(event) && !drag && cameraOf(store.state))
      event.preventDefault();
  });
  const leave = (): void => {
    lastMove = undefined;
    hover(store, undefined);
  };
  pane.addEventListener("pointerleave", leave);
  // A pointer that was left on the pane would outrank the pin, for a tile or a hazard.
  pane.addEventListener("keydown", ({ key }) => {
    if (key.startsWith("Arrow")) leave();
  });
  // The picture can move under a pointer that is still.
  store.watch(
    ({ shown, room, view }) => [
      shown?.shot.moment.width,
      shown?.shot.moment.height,
      room,
      view.zoom,
    ],
    () => {
      if (lastMove) hover(store, pixelOf(lastMove));
    },
  );
  pane.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      if (press) return;
      if ((event.ctrlKey || event.metaKey) && cameraOf(store.state))
        moveCamera(store, (camera) => dollied(camera, 2 ** (event.deltaY / WHEEL_PER_DOLLY)));
      else zoomBy(store, 2 ** (-event.deltaY / WHEEL_PER_DOUBLING), pointOf(event));
    },
    { passive: false },
  );
}

/** Nothing beside the picture. */
export function pixelUnder(
  store: PanelStore,
  pane: HTMLElement,
  event: MouseEvent,
): Pixel | undefined {
  const stage = stageOf(store.state);
  const pixel = stage && pixelAt(stage.framing, pointIn(pane, event));
  return pixel && samePixel(pixel, clampPixel(pixel, stage.size)) ? pixel : undefined;
}

/** A menu that was asked for with Shift+F10 or the menu key has no button. */
export function isFromKeyboard({ button }: MouseEvent): boolean {
  return button < 0;
}

/** In device pixels. */
export function pointIn(pane: HTMLElement, { clientX, clientY }: MouseEvent): Point {
  const { left, top } = pane.getBoundingClientRect();
  // The canvas is drawn from the nearest whole device pixel, wherever layout has put it.
  const along = (position: number, start: number): number =>
    position * devicePixelRatio - Math.round(start * devicePixelRatio);
  return [along(clientX, left), along(clientY, top)];
}

function gestureOf(event: MouseEvent, plain: Gesture): Gesture {
  if (event.button === 1 || event.altKey) return "pan";
  if (plain !== "orbit") return plain;
  if (event.button === 2 || event.ctrlKey || event.metaKey) return "truck";
  return event.shiftKey ? "mouse" : "orbit";
}
