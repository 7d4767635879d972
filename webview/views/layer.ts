import type { Marker } from "../../src/gpu/present-pass";
import { MARKS } from "../../src/protocol/charts";
import type { Rectangle } from "../../src/scene/scene";
import { context2d, element, sizeCanvas } from "../dom";
import { type Bytes, cssColor } from "../picture/display";
import { type Framing, boxOf } from "../picture/framing";
import { paintMarker } from "../picture/paint-2d";
import { stageOf } from "../picture/stage";
import type { PanelState } from "../state";
import { type Chart, currentChart } from "./chart";

const MARK_COLOR: Bytes = [232, 72, 176, 255];
/** Dark enough that no colour of the shader's can be taken for a mark. */
const VEIL: Bytes = [0, 0, 0, 160];
/** In CSS pixels. */
const RING_RADIUS = 9;

/** A chart's marks, over the picture. What has not been seen yet is left as it is. */
export class ChartLayer {
  readonly canvas = element("canvas", { class: "marks" });
  private readonly image = element("canvas");
  private drawn?: Uint8Array;

  /** The marker is drawn again over the veil, and the digits show through it. */
  paint(state: PanelState, marker?: Marker, label?: Rectangle): void {
    const [chart, stage] = [currentChart(state), stageOf(state)];
    this.canvas.hidden = !chart?.marks || !stage;
    if (!chart?.marks || !stage) return;
    if (chart.marks !== this.drawn) this.draw(chart, (this.drawn = chart.marks));
    const { framing, room } = stage;
    const { origin, scale } = framing;
    sizeCanvas(this.canvas, ...framing.target);
    const context = context2d(this.canvas);
    context.reset();
    context.imageSmoothingEnabled = scale < 1;
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.image, ...origin, this.image.width * scale, this.image.height * scale);
    paintRings(context, chart, framing, room.pixelRatio);
    if (marker) paintMarker(context, marker);
    if (label) context.clearRect(label.x, label.y, label.width, label.height);
  }

  private draw({ shot: { moment } }: Chart, marks: Uint8Array): void {
    const pixels = new ImageData(moment.width, moment.height);
    const words = new Uint32Array(pixels.data.buffer);
    const [veil = 0, mark = 0] = new Uint32Array(Uint8Array.from([...VEIL, ...MARK_COLOR]).buffer);
    for (let index = 0; index < marks.length; index++)
      if (marks[index] !== MARKS.unseen) words[index] = marks[index] === MARKS.marked ? mark : veil;
    sizeCanvas(this.image, moment.width, moment.height);
    context2d(this.image).putImageData(pixels, 0, 0);
  }
}

function paintRings(
  context: CanvasRenderingContext2D,
  { specks = [] }: Chart,
  framing: Framing,
  pixelRatio: number,
): void {
  Object.assign(context, { strokeStyle: cssColor(MARK_COLOR), lineWidth: 1.5 * pixelRatio });
  for (const [x, y] of specks) {
    const box = boxOf(framing, { x, y, width: 1, height: 1 });
    const radius = RING_RADIUS * pixelRatio + box.width / 2;
    context.beginPath();
    context.arc(box.x + box.width / 2, box.y + box.height / 2, radius, 0, 2 * Math.PI);
    context.stroke();
  }
}
