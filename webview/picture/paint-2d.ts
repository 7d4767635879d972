import type { PlacedLabel } from "../../src/digits/label";
import { paintLabel } from "../../src/digits/paint";
import { BACKDROP, type Framing, MARKER_GAP, type Marker } from "../../src/gpu/present-pass";
import type { Rectangle } from "../../src/scene/scene";
import { cleared, context2d, element, sizeCanvas } from "../dom";
import { cssColor, displayBytes } from "./display";
import { boxOf } from "./framing";

// What PresentPass and LabelPass do, for a 2D canvas.

const CHEQUERS = chequers();

/** Starts a canvas afresh with an image, whose clear pixels show a repeating backdrop. */
export function paintImage(
  canvas: HTMLCanvasElement,
  image: HTMLCanvasElement,
  framing: Framing,
  backdrop = CHEQUERS,
): CanvasRenderingContext2D {
  const { target, origin, scale } = framing;
  const context = cleared(canvas, target);
  const box = boxOf(framing, { x: 0, y: 0, width: image.width, height: image.height });
  context.translate(...origin);
  context.fillStyle = context.createPattern(backdrop, "repeat") ?? "grey";
  context.fillRect(0, 0, box.width, box.height);
  context.imageSmoothingEnabled = scale < 1;
  context.imageSmoothingQuality = "medium";
  context.drawImage(image, 0, 0, image.width * scale, image.height * scale);
  context.resetTransform();
  return context;
}

export function paintMarker(context: CanvasRenderingContext2D, { box, color }: Marker): void {
  paintOutline(context, box, cssColor(displayBytes([...color, 1])), MARKER_GAP);
}

/** A thin line round a box, with black on both sides of it. */
export function paintOutline(
  context: CanvasRenderingContext2D,
  { x, y, width, height }: Rectangle,
  color: string,
  gap = 0,
): void {
  const reach = gap + 1.5;
  for (const [lineWidth, strokeStyle] of [
    [3, "black"],
    [1, color],
  ] as const) {
    Object.assign(context, { lineWidth, strokeStyle });
    context.strokeRect(x - reach, y - reach, width + 2 * reach, height + 2 * reach);
  }
}

export function paintDigits(context: CanvasRenderingContext2D, label: PlacedLabel): void {
  if (label.words.length === 0) return;
  const plate = new ImageData(label.width, label.height);
  const { data } = plate;
  paintLabel(label, (x, y, [red, green, blue]) => {
    const start = ((y - label.y) * label.width + x - label.x) * 4;
    data[start] = red * 255;
    data[start + 1] = green * 255;
    data[start + 2] = blue * 255;
    data[start + 3] = 255;
  });
  context.putImageData(plate, label.x, label.y);
}

export function chequers(): HTMLCanvasElement {
  const { side, greys } = BACKDROP;
  const canvas = element("canvas");
  sizeCanvas(canvas, 2 * side, 2 * side);
  const context = context2d(canvas);
  for (const y of [0, 1]) {
    for (const x of [0, 1]) {
      const grey = x === y ? greys[0] : greys[1];
      context.fillStyle = cssColor(displayBytes([grey, grey, grey, 1]));
      context.fillRect(x * side, y * side, side, side);
    }
  }
  return canvas;
}
