import { LOOK_PERIOD, type Oddity, lookAt } from "../../src/values/looks";
import { type ColorWord, channelsOf } from "../../src/values/palettes";
import { context2d, element, sizeCanvas } from "../dom";
import { cssColor } from "../picture/display";

function cssOf(color: ColorWord): string {
  return cssColor([...channelsOf(color), 255]);
}

export function lookTile(oddity: Oddity, side = LOOK_PERIOD): HTMLCanvasElement {
  const colors = Int32Array.from({ length: side * side }, (_, index) =>
    lookAt(oddity, index % side, Math.floor(index / side)),
  );
  const canvas = element("canvas", { class: "swatch", "aria-hidden": "true" });
  sizeCanvas(canvas, side, side);
  context2d(canvas).putImageData(new ImageData(new Uint8ClampedArray(colors.buffer), side), 0, 0);
  return canvas;
}

/** Through the colours in turn, from left to right. */
export function swatch(colors: readonly ColorWord[], kind = "swatch"): HTMLElement {
  const made = element("span", { class: kind });
  const stops = colors.map(cssOf).join();
  made.style.background = colors.length > 1 ? `linear-gradient(to right, ${stops})` : stops;
  return made;
}
