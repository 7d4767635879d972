import type { Canvas } from "../cpu/frame";
import { affordableWidth } from "../cpu/patience";
import type { CpuRenderer } from "../cpu/renderer";
import { BAND_ROWS, PAINTED_SIDE } from "../cpu/shading";
import type { LoopIndex } from "../scene/results";
import type { Moment } from "../scene/scene";

export const bandCount = ({ height }: Moment): number => Math.ceil(height / BAND_ROWS);

/** Draws bands of a picture in any order, and gives up once stopped loops have cost too many passes. */
export class BandPainter {
  readonly capped = new Set<LoopIndex>();
  wasted = 0;
  private readonly stripWidth: number;

  constructor(
    private readonly renderer: CpuRenderer,
    private readonly canvas: Canvas,
    private readonly patience: number,
  ) {
    this.stripWidth = Math.min(affordableWidth(renderer.scene, patience), PAINTED_SIDE);
  }

  paint(band: number): void {
    const { renderer, canvas, stripWidth } = this;
    const { width, height } = renderer.moment;
    const y = band * BAND_ROWS;
    for (let x = 0; x < width && this.wasted <= this.patience; x += stripWidth) {
      const strip = {
        x,
        y,
        width: Math.min(stripWidth, width - x),
        height: Math.min(BAND_ROWS, height - y),
      };
      const before = renderer.loopPasses;
      const capped = renderer.paint(strip, canvas);
      for (const loop of capped) this.capped.add(loop);
      if (capped.length > 0) this.wasted += renderer.loopPasses - before;
    }
  }
}
