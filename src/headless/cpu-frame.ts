import { CpuRenderer } from "../cpu/renderer";
import type { Frame, LoopIndex } from "../scene/results";
import { RUNAWAY_LIMIT } from "../scene/scene";
import type { ShaderFile } from "./shader-file";

/** How many passes may go on pixels with a stopped loop: some seconds' worth. */
const PATIENCE = 1 << 23;
const STRIP_WIDTH = 16;

/**
 * The whole picture. An endless loop that runs to its limit at every pixel could take hours, so once
 * it has cost enough, the picture is drawn again with a low limit, and its warnings give that limit.
 */
export function renderOnCpu(file: ShaderFile, renderer: CpuRenderer): Frame {
  const { moment, scene } = renderer;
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
      if (wasted > PATIENCE && scene.loopLimit > RUNAWAY_LIMIT) {
        const hurried = { ...scene, loopLimit: RUNAWAY_LIMIT };
        const frame = new CpuRenderer(file.requireShader().program, hurried, moment).render();
        file.reportCapped(frame.cappedLoops, RUNAWAY_LIMIT);
        return { pixels: frame.pixels, cappedLoops: [] };
      }
    }
  }
  return { pixels, cappedLoops: [...capped] };
}
