import type { Marker } from "../../src/gpu/present-pass";
import type { Rectangle } from "../../src/scene/scene";
import type { ValueFrame } from "../../src/scene/value-frame";
import { colorFrame } from "../../src/values/coloring";
import { type Oddity, oddityReader } from "../../src/values/looks";
import { cleared, context2d, element, sizeCanvas } from "../dom";
import { type Stage, boxOf, visibleRegion } from "../picture/framing";
import { paintImage, paintMarker } from "../picture/paint-2d";
import type { ShownValue } from "./current";
import { type Grid, paintGrid } from "./grid";
import { lookTile } from "./swatches";

/** From this many device pixels to a pixel, stripes are drawn within a cell and not from cells. */
const FINE_STRIPES_FROM = 6;

/** A value's colours and the digit grid, over the picture of either engine. */
export class ValueLayer {
  readonly canvas = element("canvas", { class: "marks" });
  private readonly image = element("canvas");
  private drawn?: ShownValue;

  /** The marker is drawn again on top, and the label shows through. Gives the plates of the grid. */
  paint(
    stage: Stage,
    value: ShownValue | undefined,
    grid: Grid | undefined,
    marker?: Marker,
    label?: Rectangle,
  ): Rectangle[] {
    if (value && value !== this.drawn) this.draw(value);
    this.drawn = value;
    if (!value && !grid) return [];
    const context = cleared(this.canvas, stage.framing.target);
    if (value) {
      paintImage(this.canvas, this.image, stage.framing);
      if (stage.framing.scale >= FINE_STRIPES_FROM) paintStripes(context, stage, value.frame);
    }
    const plates = grid ? paintGrid(context, stage, grid) : [];
    if (marker) paintMarker(context, marker);
    if (label) context.clearRect(label.x, label.y, label.width, label.height);
    return plates;
  }

  private draw({ frame, scheme }: ShownValue): void {
    sizeCanvas(this.image, frame.width, frame.height);
    context2d(this.image).putImageData(new ImageData(colorFrame(frame, scheme), frame.width), 0, 0);
  }
}

function paintStripes(
  context: CanvasRenderingContext2D,
  { framing }: Stage,
  frame: ValueFrame,
): void {
  const region = visibleRegion(framing, frame);
  const oddityAt = oddityReader(frame);
  const paths = new Map<Oddity, Path2D>();
  for (let y = region.y; y < region.y + region.height; y++) {
    for (let x = region.x, end = x; x < region.x + region.width; x = end) {
      const oddity = oddityAt(y * frame.width + x);
      while (end < region.x + region.width && oddityAt(y * frame.width + end) === oddity) end++;
      if (!oddity) continue;
      const path = paths.get(oddity) ?? new Path2D();
      const box = boxOf(framing, { x, y, width: end - x, height: 1 });
      path.rect(box.x, box.y, box.width, box.height);
      paths.set(oddity, path);
    }
  }
  for (const [oddity, path] of paths) {
    context.fillStyle = context.createPattern(lookTile(oddity), "repeat") ?? "grey";
    context.fill(path);
  }
}
