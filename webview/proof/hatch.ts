import { context2d, element, sizeCanvas } from "../dom";

const PITCH = 6;

/** What shows where no tile has settled. It is the same in every theme, and like no flat colour. */
export function hatch(repeats = 1): HTMLCanvasElement {
  const side = PITCH * repeats;
  const canvas = element("canvas", { "aria-hidden": "true" });
  sizeCanvas(canvas, side, side);
  const context = context2d(canvas);
  context.fillStyle = "#4a3560";
  context.fillRect(0, 0, side, side);
  context.fillStyle = "#b79ad6";
  for (let x = 0; x < side; x++) {
    for (let y = PITCH - 1 - (x % PITCH); y < side; y += PITCH) context.fillRect(x, y, 1, 1);
  }
  return canvas;
}
