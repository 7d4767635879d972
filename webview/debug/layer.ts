import type { Reach } from "../../src/protocol/debug";
import type { Rectangle } from "../../src/scene/scene";
import { sameSize } from "../derived";
import { context2d, element, sizeCanvas } from "../dom";
import type { Bytes } from "../picture/display";
import { type Stage, boxOf } from "../picture/framing";
import { stageOf } from "../picture/stage";
import type { PanelState } from "../state";
import { currentDebugging, debuggedPixel, showsTraced } from "./current";

/** The yellow of the editor's own mark at the stopped line. */
const REACHED: Bytes = [255, 204, 0, 110];
const VEIL: Bytes = [0, 0, 0, 170];
/** In CSS pixels. */
const RING_RADIUS = 11;

/** The pixels of the picture that come to the stopped statement, if they are to be shaded. */
export function shadedReach(state: PanelState): Reach | undefined {
  const reach = currentDebugging(state)?.reach;
  return typeof reach === "object" && showsTraced(state) ? reach : undefined;
}

/** A ring round the pixel that is being debugged, and the shading of those that reach its line. */
export class DebugLayer {
  readonly canvas = element("canvas", { class: "marks" });
  private readonly image = element("canvas");
  private drawn?: Reach;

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
    sizeCanvas(this.canvas, ...framing.target);
    const context = context2d(this.canvas);
    context.reset();
    const reach = shadedReach(state);
    if (reach) this.shade(context, reach, stage);
    const box = boxOf(framing, { x: pixel[0], y: pixel[1], width: 1, height: 1 });
    const radius = RING_RADIUS * room.pixelRatio + box.width / 2;
    context.arc(box.x + box.width / 2, box.y + box.height / 2, radius, 0, 2 * Math.PI);
    for (const [strokeStyle, width] of [
      ["black", 4],
      ["#ffcc00", 2],
    ] as const) {
      Object.assign(context, { strokeStyle, lineWidth: width * room.pixelRatio });
      context.stroke();
    }
    for (const { x, y, width, height } of keptClear) context.clearRect(x, y, width, height);
  }

  private shade(context: CanvasRenderingContext2D, reach: Reach, { size, framing }: Stage): void {
    if (reach !== this.drawn) {
      const pixels = new ImageData(size.width, size.height);
      const words = new Uint32Array(pixels.data.buffer);
      const [veil = 0, tint = 0] = new Uint32Array(Uint8Array.from([...VEIL, ...REACHED]).buffer);
      for (let index = 0; index < words.length; index++)
        words[index] = reach.marks[index] ? tint : veil;
      sizeCanvas(this.image, size.width, size.height);
      context2d(this.image).putImageData(pixels, 0, 0);
      this.drawn = reach;
    }
    const { origin, scale } = framing;
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(this.image, ...origin, size.width * scale, size.height * scale);
  }
}
