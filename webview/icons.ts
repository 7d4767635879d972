import { fill } from "./dom";

const SVG = "http://www.w3.org/2000/svg";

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
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
};

export type IconName = keyof typeof OUTLINES;

export function icon(name: IconName): SVGSVGElement {
  const path = fill(document.createElementNS(SVG, "path"), { d: OUTLINES[name] });
  const attributes = { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" };
  return fill(document.createElementNS(SVG, "svg"), attributes, path);
}
