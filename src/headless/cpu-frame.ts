import { type Contents, FRESH } from "../cpu/bindings";
import { finish } from "../cpu/frame";
import { CpuRenderer } from "../cpu/renderer";
import type { Frame, LoopIndex } from "../scene/results";
import { type Moment, RUNAWAY_LIMIT, type Scene } from "../scene/scene";
import { momentAt } from "./frames";
import type { ShaderFile } from "./shader-file";

/** How many passes may go on a frame with a stopped loop: some seconds' worth. */
const PATIENCE = 1 << 23;
const STRIP_WIDTH = 16;

/**
 * Runs whole frames. An endless loop that runs to its limit at every pixel could take hours, so once
 * it has cost enough, the frame is run again with a low limit, and its warnings give that limit.
 */
export class CpuFrames {
  /** What the frames before the file's moment have left. */
  readonly start: Contents = FRESH;
  /** That of the latest frame, or else one that is ready for the file's moment. */
  renderer: CpuRenderer;
  private scene: Scene;

  constructor(private readonly file: ShaderFile) {
    const { moment } = file;
    this.scene = file.requireShader().scene;
    this.renderer = this.rendererAt(momentAt(moment, 0));
    const steps = this.scene.keeps && this.renderer.isWhole ? (moment.step ?? 0) : 0;
    for (let step = 1; step <= steps; step++) {
      this.render();
      this.start = finish(this.renderer.running()).left;
      this.renderer = this.rendererAt(momentAt(moment, step));
    }
    if (steps !== (moment.step ?? 0)) this.renderer = this.rendererAt(moment);
  }

  /** Stopped loops are reported to the file, since only here is their limit known. */
  render(): Frame {
    const { renderer, scene } = this;
    const patience = scene.loopLimit > RUNAWAY_LIMIT ? PATIENCE : Infinity;
    const frame = renderer.isWhole ? atOnce(renderer, patience) : inStrips(renderer, patience);
    if (frame) {
      this.file.reportCapped(frame.cappedLoops, scene.loopLimit);
      return { pixels: frame.pixels, cappedLoops: [] };
    }
    this.scene = { ...scene, loopLimit: RUNAWAY_LIMIT };
    this.renderer = this.rendererAt(renderer.moment);
    return this.render();
  }

  private rendererAt(moment: Moment): CpuRenderer {
    const { program } = this.file.requireShader();
    return new CpuRenderer(program, this.scene, moment, undefined, { start: this.start });
  }
}

function atOnce(renderer: CpuRenderer, patience: number): Frame | undefined {
  const work = renderer.running();
  while (!work.next().done) {
    if (renderer.hasCapped && renderer.loopPasses > patience) return undefined;
  }
  return renderer.render();
}

function inStrips(renderer: CpuRenderer, patience: number): Frame | undefined {
  const { moment } = renderer;
  const pixels = new Float32Array(moment.width * moment.height * 4);
  const capped = new Set<LoopIndex>();
  let wasted = 0;
  for (let y = 0; y < moment.height; y += 2) {
    for (let x = 0; x < moment.width; x += STRIP_WIDTH) {
      const [width, height] = [
        Math.min(STRIP_WIDTH, moment.width - x),
        Math.min(2, moment.height - y),
      ];
      const before = renderer.loopPasses;
      const strip = renderer.render({ x, y, width, height });
      for (let row = 0; row < height; row++) {
        pixels.set(
          strip.pixels.subarray(row * width * 4, (row + 1) * width * 4),
          ((y + row) * moment.width + x) * 4,
        );
      }
      for (const loop of strip.cappedLoops) capped.add(loop);
      if (strip.cappedLoops.length > 0) wasted += renderer.loopPasses - before;
      if (wasted > patience) return undefined;
    }
  }
  return { pixels, cappedLoops: [...capped] };
}
