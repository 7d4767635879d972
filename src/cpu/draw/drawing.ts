import type { Frame, LoopIndex } from "../../scene/results";
import type { DrawScene, Rectangle } from "../../scene/scene";
import { contentsOf } from "../bindings";
import { type Canvas, type CpuFrame, type Outcome, blankCanvas, cropped, frameOf } from "../frame";
import { type Setting, inOrder } from "../stage";
import type { Work } from "../work";
import { Rasterizer } from "./rasterizer";
import { type Surface, surfaceOf } from "./surface";

/** One frame of a draw scene. The vertex stage runs when it is first needed. */
export class Drawing {
  private knownSurface?: Surface;
  private rasterizer?: Rasterizer;

  constructor(readonly setting: Setting<DrawScene>) {}

  get surface(): Surface {
    return (this.knownSurface ??= surfaceOf(this.setting));
  }

  get loopPasses(): number {
    return this.rasterizer?.stage.shading.passes ?? 0;
  }

  get hasCapped(): boolean {
    return (this.rasterizer?.stage.shading.capped.size ?? 0) > 0;
  }

  /** Only for a stage that does not read what it writes, whose pixels can be drawn in any order. */
  render(region: Rectangle): CpuFrame {
    const canvas = blankCanvas(region);
    return frameOf(canvas, this.paint(region, canvas));
  }

  paint(region: Rectangle, canvas: Canvas): LoopIndex[] {
    const rasterizer = this.readyRasterizer();
    for (const area of rasterizer.split(region)) rasterizer.draw(area, canvas);
    return inOrder(this.surface.cappedLoops, rasterizer.stage.shading.capped);
  }

  sample(region: Rectangle, side: number): Frame {
    const rasterizer = this.readyRasterizer();
    const pixels = rasterizer.sample(region, side);
    return {
      pixels,
      cappedLoops: inOrder(this.surface.cappedLoops, rasterizer.stage.shading.capped),
    };
  }

  *run(): Work<Outcome> {
    const { surface, setting } = this;
    const rasterizer = (this.rasterizer = new Rasterizer(setting, surface));
    const whole = blankCanvas({ x: 0, y: 0, ...setting.moment });
    const areas = rasterizer.split(whole.region);
    for (const [index, area] of areas.entries()) {
      rasterizer.draw(area, whole);
      yield (index + 1) / areas.length;
    }
    const { code, shading } = rasterizer.stage;
    const cappedLoops = inOrder(surface.cappedLoops, shading.capped);
    return {
      left: contentsOf(code, shading),
      crop: (region) => frameOf(cropped(whole, region), cappedLoops),
    };
  }

  private readyRasterizer(): Rasterizer {
    this.rasterizer ??= new Rasterizer(this.setting, this.surface);
    this.rasterizer.stage.shading.capped.clear();
    return this.rasterizer;
  }
}
