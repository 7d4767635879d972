import type { Marker } from "../../src/gpu/present-pass";
import { MARKS } from "../../src/protocol/charts";
import type { Rectangle } from "../../src/scene/scene";
import { cleared, element } from "../dom";
import { type Bytes, cssColor } from "../picture/display";
import { Mask, traceRing } from "../picture/mask";
import { paintMarker } from "../picture/paint-2d";
import { stageOf } from "../picture/stage";
import type { PanelState } from "../state";
import { currentChart } from "./chart";

const MARK_COLOR: Bytes = [232, 72, 176, 255];
/** Dark enough that no colour of the shader's can be taken for a mark. */
const VEIL: Bytes = [0, 0, 0, 160];
/** In CSS pixels. */
const RING_RADIUS = 9;

/** A chart's marks, over the picture. What has not been seen yet is left as it is. */
export class ChartLayer {
  readonly canvas = element("canvas", { class: "marks" });
  private readonly mask = new Mask((mark) =>
    mark === MARKS.marked ? MARK_COLOR : mark === MARKS.unseen ? undefined : VEIL,
  );

  /** The marker is drawn again over the veil, and the digits show through it. */
  paint(state: PanelState, marker?: Marker, label?: Rectangle): void {
    const [chart, stage] = [currentChart(state), stageOf(state)];
    this.canvas.hidden = !chart?.marks || !stage;
    if (!chart?.marks || !stage) return;
    const { framing, room } = stage;
    const context = cleared(this.canvas, framing.target);
    this.mask.paint(context, chart.marks, chart.shot.moment, framing);
    Object.assign(context, { strokeStyle: cssColor(MARK_COLOR), lineWidth: 1.5 * room.pixelRatio });
    for (const speck of chart.specks ?? []) {
      traceRing(context, stage, speck, RING_RADIUS);
      context.stroke();
    }
    if (marker) paintMarker(context, marker);
    if (label) context.clearRect(label.x, label.y, label.width, label.height);
  }
}
