import { context2d, element, sizeCanvas } from "../dom";
import type { Bytes } from "./display";
import { type Framing, type Size, type Stage, boxOf } from "./framing";
import type { Pixel } from "../../src/scene/scene";

/** A colour over each pixel of the picture, by the mark that the pixel has. */
export class Mask {
  private readonly image = element("canvas");
  private drawn?: Uint8Array;

  /** A mark with no colour leaves its pixels as they are. */
  constructor(private readonly colorOf: (mark: number) => Bytes | undefined) {}

  paint(context: CanvasRenderingContext2D, marks: Uint8Array, size: Size, framing: Framing): void {
    if (marks !== this.drawn) this.draw((this.drawn = marks), size);
    const { origin, scale } = framing;
    context.imageSmoothingEnabled = scale < 1;
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.image, ...origin, size.width * scale, size.height * scale);
  }

  private draw(marks: Uint8Array, { width, height }: Size): void {
    const palette = new Uint8Array(256 * 4);
    for (let mark = 0; mark < 256; mark++) palette.set(this.colorOf(mark) ?? [], mark * 4);
    const colors = new Uint32Array(palette.buffer);
    const pixels = new ImageData(width, height);
    const words = new Uint32Array(pixels.data.buffer);
    for (let index = 0; index < words.length; index++)
      words[index] = colors[marks[index] ?? 0] ?? 0;
    sizeCanvas(this.image, width, height);
    context2d(this.image).putImageData(pixels, 0, 0);
  }
}

/** Starts a path round a pixel, clear of it by so many CSS pixels. */
export function traceRing(
  context: CanvasRenderingContext2D,
  { framing, room }: Stage,
  [x, y]: Pixel,
  gap: number,
): void {
  const box = boxOf(framing, { x, y, width: 1, height: 1 });
  const radius = gap * room.pixelRatio + box.width / 2;
  context.beginPath();
  context.arc(box.x + box.width / 2, box.y + box.height / 2, radius, 0, 2 * Math.PI);
}
