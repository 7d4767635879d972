import { changeView } from "./actions";
import { element } from "./dom";
import { onPlainKeys } from "./focus";
import type { PanelStore } from "./state";

/** As shares of the panel's height. */
const [LEAST, GREATEST, KEY_STEP] = [0.1, 0.85, 0.05];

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
  const reset = (): void => {
    changeView(store, { detailsShare: undefined });
  };
  const step = (change: number) => (): void => {
    resize(shareBelow(line.offsetTop) + change);
  };
  line.addEventListener("dblclick", reset);
  onPlainKeys(line, { ArrowUp: step(KEY_STEP), ArrowDown: step(-KEY_STEP), Enter: reset });
  line.addEventListener("focus", () => {
    line.ariaValueNow ??= String(Math.round(shareBelow(line.offsetTop) * 100));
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
