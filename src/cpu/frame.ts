import type { Frame } from "../scene/results";
import type { Rectangle } from "../scene/scene";
import type { Contents } from "./bindings";
import { indexIn, overlap } from "./regions";

export interface CpuFrame extends Frame {
  /** Tells a pixel drawn as zeros from one that was not drawn. */
  readonly drawnCount: number;
}

/** What running a whole frame comes to. */
export interface Outcome {
  readonly left: Contents;
  readonly crop: (region: Rectangle) => CpuFrame;
}

/** Where a region's pixels go. */
export interface Canvas {
  readonly region: Rectangle;
  readonly pixels: Float32Array;
  /** 1 for each pixel that has been drawn. */
  readonly drawn: Uint8Array;
  /** Only for a stage that is `Valued`, whose raw words are then in `pixels`. */
  readonly counts?: Int32Array;
}

export function blankCanvas(region: Rectangle): Canvas {
  const count = region.width * region.height;
  return { region, pixels: new Float32Array(count * 4), drawn: new Uint8Array(count) };
}

export function frameOf({ pixels, drawn }: Canvas, cappedLoops: Frame["cappedLoops"]): CpuFrame {
  let drawnCount = 0;
  // An index, because an iterator takes as long as a simple shader.
  for (let index = 0; index < drawn.length; index++) drawnCount += drawn[index] ?? 0;
  return { pixels, cappedLoops, drawnCount };
}

export function cropped(whole: Canvas, region: Rectangle): Canvas {
  const part = blankCanvas(region);
  const { x = 0, y = 0, width = 0, height = 0 } = overlap(whole.region, region) ?? {};
  for (let row = y; row < y + height; row++) {
    const [from, to] = [indexIn(whole.region, x, row), indexIn(region, x, row)];
    part.pixels.set(whole.pixels.subarray(from * 4, (from + width) * 4), to * 4);
    part.drawn.set(whole.drawn.subarray(from, from + width), to);
  }
  return part;
}
