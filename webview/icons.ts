import { svgElement } from "./dom";

/** Outlines on a 16 by 16 grid. */
const OUTLINES = {
  play: "M4.5 2.5v11l8.5-5.5z",
  pause: "M5.5 3v10M10.5 3v10",
  reset: "M3.5 3v10M12.5 3v10L5.5 8z",
  step: "M3.5 3v10l7-5zM12.5 3v10",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8L6 12.5",
  zoomIn: "M3 8h10M8 3v10",
  zoomOut: "M3 8h10",
  picture: "M2.5 3.5h11v9h-11zM2.5 11l3.5-3.5 3 3 2-2 2.5 2.5M10.5 6h.01",
  save: "M8 2.5v8M4.5 7L8 10.5L11.5 7M2.5 11.5v2h11v-2",
  cursor: "M5.5 2.5h5M8 2.5v11M5.5 13.5h5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
};

export type IconName = keyof typeof OUTLINES;

export function icon(name: IconName): SVGElement {
  const path = svgElement("path", { d: OUTLINES[name] });
  const attributes = { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svgElement("svg", attributes, path);
}
