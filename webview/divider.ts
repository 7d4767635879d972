import { changeView } from "./actions";
import { element } from "./dom";
import type { PanelStore } from "./state";

/** As shares of the panel's height. */
const [LEAST, GREATEST, KEY_STEP] = [0.1, 0.85, 0.05];

const STEPS: Readonly<Record<string, number>> = { ArrowUp: KEY_STEP, ArrowDown: -KEY_STEP };

/** The line above the details, which is dragged to give them more or less of the page. */
export function divider(store: PanelStore, page: HTMLElement): HTMLElement {
  const line = element("div", {
    class: "divider",
    role: "separator",
    tabindex: "0",
    "aria-label": "Height of the details",
    title: "Drag to resize. Double-click to reset.",
  });
  const shareBelow = (y: number): number => 1 - y / page.clientHeight;
  const resize = (share: number): void => {
    changeView(store, { detailsShare: Math.min(Math.max(share, LEAST), GREATEST) });
  };
  line.addEventListener("pointerdown", ({ button, pointerId }) => {
    if (button === 0) line.setPointerCapture(pointerId);
  });
  line.addEventListener("pointermove", ({ pointerId, clientY }) => {
    if (line.hasPointerCapture(pointerId)) resize(shareBelow(clientY));
  });
  line.addEventListener("dblclick", () => {
    changeView(store, { detailsShare: undefined });
  });
  line.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    resize(shareBelow(line.offsetTop) + step);
  });
  store.watch(
    ({ view }) => [view.detailsShare],
    (share) => {
      const percent = share === undefined ? null : String(Math.round(share * 1000) / 10);
      page.style.setProperty("--details-height", percent && `${percent}%`);
      line.ariaValueNow = percent;
    },
  );
  return line;
}
