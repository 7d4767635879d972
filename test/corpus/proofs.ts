import { CpuRenderer } from "../../src/cpu/renderer";
import { contains } from "../../src/ops/scalar/interval";
import { isSettled } from "../../src/proof/bound";
import { Prover, type Tapes } from "../../src/proof/prover";
import { quarters } from "../../src/proof/tiling";
import type { Rectangle } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { times } from "../../src/text/lists";
import { compiledBackend } from "../../src/wasm/backend";

const SIDE = 256;
const MOMENT = { width: SIDE, height: SIDE, time: 0 };
const TOLERANCE = 2;
/** The picture is taken in squares of this side, in a scattered order, for as long as time allows. */
const SQUARE = 8;
const SECONDS = Number(process.env.PROOF_SECONDS ?? 20);
/** Below this share a perfect prover has too little to settle for a ratio to mean much. */
const LEAST_PERFECT_SHARE = 0.1;

export interface Tightness {
  /** The shares of the measured pixels that a perfect prover settles, and that this one does. */
  readonly perfect: number;
  readonly proved: number;
  /** The share of the picture that there was time for. */
  readonly measured: number;
}

/** Throws if the shader is refused, or if any bound, settled or not, excludes a rendered pixel. */
export function measureProof(shader: Shader): Tightness {
  const renderer = new CpuRenderer(shader.program, shader.scene, MOMENT, undefined, {
    backend: compiledBackend,
  });
  const prover = new Prover(shader, MOMENT);
  const start = process.cpuUsage();
  const count = (SIDE / SQUARE) ** 2;
  let [perfect, proved, done] = [0, 0, 0];
  for (; done < count && process.cpuUsage(start).user < SECONDS * 1e6; done++) {
    // An odd step visits every square, and this one spreads them evenly.
    const [place, across] = [(done * 405 + 528) % count, SIDE / SQUARE];
    const [x, y] = [(place % across) * SQUARE, Math.floor(place / across) * SQUARE];
    const square = { x, y, width: SQUARE, height: SQUARE };
    const { pixels } = renderer.render(square);
    const channelsOf = (region: Rectangle): number[][] =>
      times(4, (channel) =>
        times(region.width * region.height, (index) => {
          const row = region.y - y + Math.floor(index / region.width);
          return pixels[4 * (row * SQUARE + region.x - x + (index % region.width)) + channel];
        }),
      );
    const provedIn = (region: Rectangle, tapes?: Tapes): number => {
      const run = prover.refine(region, tapes);
      for (const [channel, values] of channelsOf(region).entries()) {
        const stray = values.find((value) => !contains(run.bound[channel], value));
        if (stray !== undefined)
          throw new Error(
            `The bound of ${Object.values(region)} excludes ${stray} in channel ${channel}.`,
          );
      }
      if (run.coverage !== "partial" && isSettled(run.bound, TOLERANCE)) return region.width ** 2;
      const specialised = region.width > 2 ? run.specialise() : undefined;
      return quarters(region).reduce((sum, part) => sum + provedIn(part, specialised), 0);
    };
    const isFlat = (values: number[]) =>
      (Math.max(...values) - Math.min(...values)) * 255 <= TOLERANCE;
    perfect +=
      4 *
      quarters(square)
        .flatMap(quarters)
        .filter((own) => channelsOf(own).every(isFlat)).length;
    proved += provedIn(square);
  }
  const area = done * SQUARE ** 2;
  return { perfect: perfect / area, proved: proved / area, measured: done / count };
}

/** Over the pictures that a perfect prover settles a tenth of. */
export function tightnessSummary(all: readonly Tightness[]): string {
  const counted = all.filter(({ perfect }) => perfect >= LEAST_PERFECT_SHARE);
  const ratios = counted.map(({ perfect, proved }) => proved / perfect).sort((a, b) => a - b);
  const median = (ratios[(ratios.length - 1) >> 1] + ratios[ratios.length >> 1]) / 2;
  const sampled = counted.filter(({ measured }) => measured < 1).length;
  return `median tightness ${median.toFixed(3)} over ${counted.length} pictures, ${sampled} of them sampled`;
}
