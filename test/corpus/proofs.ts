import { CpuRenderer } from "../../src/cpu/renderer";
import { contains } from "../../src/ops/scalar/interval";
import { isSettled } from "../../src/proof/bound";
import { Prover, type Tapes } from "../../src/proof/prover";
import { quarters } from "../../src/proof/tiling";
import type { Rectangle } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { attempt } from "../../src/text/diagnostic";
import { times } from "../../src/text/lists";
import { compiledBackend } from "../../src/wasm/backend";

const SIDE = 256;
const MOMENT = { width: SIDE, height: SIDE, time: 1.5 };
const TOLERANCE = 2;
/** The picture is taken in squares of this side, in a scattered order, for as long as time allows. */
const SQUARE = 8;
/** However slow a shader is, so that no share rests on one place. */
const LEAST_SQUARES = 4;
const SECONDS = Number(process.env.PROOF_SECONDS ?? 5);
/** Below this share a perfect prover has too little to settle for a ratio to mean much. */
const LEAST_PERFECT_SHARE = 0.1;
const LOOSE = 0.7;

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
  for (
    ;
    done < count && (done < LEAST_SQUARES || process.cpuUsage(start).user < SECONDS * 1e6);
    done++
  ) {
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

/** A step of the corpus run. What the CPU engine does not draw has no proof to check. */
export function checkProof({ plain: { shader }, notes }): void {
  const { program, scene } = shader;
  if (scene.kind !== "draw" || !attempt([], () => new CpuRenderer(program, scene, MOMENT))) return;
  const tightness = measureProof(shader);
  const { perfect, proved } = tightness;
  if (perfect < LEAST_PERFECT_SHARE) return;
  const isLoose = proved < LOOSE * perfect;
  const detail = `${proved.toFixed(3)} of ${perfect.toFixed(3)}`;
  notes.push({
    text: isLoose ? "is proved loosely" : "is proved tightly",
    detail,
    isQuiet: !isLoose,
    tightness,
  });
}

/** Medians of the proved share over a perfect prover's, each with what it is the median of. */
export function tightnessSummary(notes: readonly { tightness?: Tightness }[]): string[][] {
  const all = notes.flatMap(({ tightness }) => tightness ?? []);
  const groups = {
    "that a perfect prover settles a tenth of": all,
    "of those that it does not settle whole": all.filter(({ perfect }) => perfect < 1),
  };
  return Object.entries(groups)
    .filter(([, group]) => group.length > 0)
    .map(([which, group]) => {
      const ratios = group.map(({ perfect, proved }) => proved / perfect).sort((a, b) => a - b);
      const median = (ratios[(ratios.length - 1) >> 1] + ratios[ratios.length >> 1]) / 2;
      const sampled = group.filter(({ measured }) => measured < 1).length;
      return [
        median.toFixed(3),
        `median tightness of the ${group.length} pictures ${which} (${sampled} sampled)`,
      ];
    });
}
