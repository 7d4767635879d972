import type { Reach } from "../../src/protocol/debug";
import type { Rectangle } from "../../src/scene/scene";
import { sameSize } from "../derived";
import { cleared, element } from "../dom";
import type { Bytes } from "../picture/display";
import { Mask, traceRing } from "../picture/mask";
import { stageOf } from "../picture/stage";
import type { PanelState } from "../state";
import { currentDebugging, debuggedPixel, showsTraced } from "./current";

/** The yellow of the editor's own mark at the stopped line. */
const REACHED: Bytes = [255, 204, 0, 110];
const VEIL: Bytes = [0, 0, 0, 170];
/** In CSS pixels. */
const RING_RADIUS = 11;

/** The pixels of the picture that come to the stopped statement, if they are to be shaded. */
function shadedReach(state: PanelState): Reach | undefined {
  const reach = currentDebugging(state)?.reach;
  return typeof reach === "object" && showsTraced(state) ? reach : undefined;
}

/** A ring round the pixel that is being debugged, and the shading of those that reach its line. */
export class DebugLayer {
  readonly canvas = element("canvas", { class: "marks" });
  private readonly mask = new Mask((mark) => (mark ? REACHED : VEIL));

  /** The boxes that are kept clear hold the digits and the chosen pixel. */
  paint(state: PanelState, keptClear: readonly Rectangle[]): void {
    const [debugging, pixel, stage] = [
      currentDebugging(state),
      debuggedPixel(state),
      stageOf(state),
    ];
    const isShown = debugging && pixel && stage && sameSize(stage.size, debugging.moment);
    this.canvas.hidden = !isShown;
    if (!isShown) return;
    const { framing, room } = stage;
    const context = cleared(this.canvas, framing.target);
    const reach = shadedReach(state);
    if (reach) this.mask.paint(context, reach.marks, stage.size, framing);
    traceRing(context, stage, pixel, RING_RADIUS);
    for (const [strokeStyle, width] of [
      ["black", 4],
      ["#ffcc00", 2],
    ] as const) {
      Object.assign(context, { strokeStyle, lineWidth: width * room.pixelRatio });
      context.stroke();
    }
    for (const { x, y, width, height } of keptClear) context.clearRect(x, y, width, height);
  }
}
