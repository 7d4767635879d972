import { changeRoom } from "../actions";
import { element } from "../dom";
import type { PanelStore } from "../state";
import { handleKeys } from "./keys";
import { type DragHandler, handlePointer } from "./pointer";

const KEYS =
  "Arrow keys move the pinned pixel, Escape unpins it, plus and minus zoom, and " +
  "Control with an arrow pans. M gives the shader the pin as its mouse. " +
  "If there is a camera, W, A, S and D turn it, E and Q move it in and out, and R resets it.";

/** A pane that takes the mouse and keys. Without `drag`, dragging pans. */
export function viewport(store: PanelStore, label: string, drag?: DragHandler): HTMLElement {
  const made = element("div", {
    class: "viewport",
    role: "application",
    tabindex: "0",
    "aria-label": label,
    "aria-description": drag ? `${KEYS} B starts and ends a rectangle at the pin.` : KEYS,
  });
  // In this order, an arrow starts from the hovered pixel before it ends the hover.
  handleKeys(store, made, drag);
  handlePointer(store, made, drag);
  store.watch(
    ({ room }) => [room],
    (room) => {
      if (!room) return;
      // Exactly one device pixel for each pixel of the canvas, or the digits would blur.
      made.style.setProperty("--canvas-width", `${room.width / room.pixelRatio}px`);
      made.style.setProperty("--canvas-height", `${room.height / room.pixelRatio}px`);
    },
  );
  return made;
}

/** To be called after whatever lays out the page has begun to watch the store. */
export function measureRoom(store: PanelStore, pane: HTMLElement): void {
  const measure = (): void => {
    const box = pane.getBoundingClientRect();
    const pixelRatio = devicePixelRatio;
    const width = Math.floor(box.width * pixelRatio);
    const height = Math.floor(box.height * pixelRatio);
    changeRoom(store, width > 0 && height > 0 ? { width, height, pixelRatio } : undefined);
  };
  // A new scene can change the layout, and the observer would hear of it only after a frame had begun.
  store.watch(({ loaded }) => [loaded], measure);
  // Moving to another screen changes the ratio and no size.
  const awaitNewRatio = (): void => {
    const onChange = (): void => {
      measure();
      awaitNewRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
      once: true,
    });
  };
  new ResizeObserver(measure).observe(pane);
  awaitNewRatio();
}
