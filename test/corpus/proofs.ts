import { CpuRenderer } from "../../src/cpu/renderer";
import { contains } from "../../src/ops/scalar/interval";
import type { Bound } from "../../src/proof/bound";
import { drawnAs } from "../../src/proof/drawn";
import { Prover, type Tapes } from "../../src/proof/prover";
import { tilePicture } from "../../src/proof/tiling";
import type { Moment, Rectangle } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { attempt } from "../../src/text/diagnostic";
import { compiledBackend } from "../../src/wasm/backend";
import { flatShare } from "../support/proof";

const SIDE = 256;
const TOLERANCE = 2;
/** Of processor time, for one proof. */
const SECONDS = Number(process.env.PROOF_SECONDS ?? 5);
/** A picture of this side is proved whole however long it takes. */
const LEAST_SIDE = 16;
/** Below this share a perfect prover has too little to settle for a ratio to mean much. */
const LEAST_PERFECT_SHARE = 0.1;
const LOOSE = 0.7;

export interface Tightness {
  /** The shares of the picture that a perfect prover settles, and that this one did in time. */
  readonly perfect: number;
  readonly proved: number;
  /** From 0 to 1. What was not reached counts as unproved. */
  readonly progress: number;
}

const momentAt = (side: number): Moment => ({ width: side, height: side, time: 1.5 });

/** Throws if any bound, settled or not, excludes a rendered pixel. */
class AuditedProver extends Prover {
  constructor(
    shader: Shader,
    private readonly moment: Moment,
    private readonly pixels: Float32Array,
  ) {
    super(shader, moment);
  }

  override refine(region: Rectangle, tapes?: Tapes) {
    const run = super.refine(region, tapes);
    this.audit(region, run.bound);
    return run;
  }

  private audit({ x, y, width, height }: Rectangle, bound: Bound): void {
    for (let row = y; row < y + height; row++) {
      const start = 4 * (row * this.moment.width + x);
      for (let index = start; index < start + 4 * width; index++)
        if (!contains(bound[index % 4], this.pixels[index]))
          throw new Error(
            `The bound of ${[x, y, width, height]} at ${this.moment.width} excludes ${this.pixels[index]} in channel ${index % 4}.`,
          );
    }
  }
}

/** Tiles the picture as `prove` does, until it is done or the time is spent. */
export function measureProof(shader: Shader, side: number, seconds: number): Tightness {
  const [moment, options] = [momentAt(side), { backend: compiledBackend }];
  const renderer = new CpuRenderer(shader.program, shader.scene, moment, undefined, options);
  const { pixels } = renderer.render();
  const start = process.cpuUsage();
  let [proved, progress, runs] = [0, 0, 0];
  for (const step of tilePicture(new AuditedProver(shader, moment, pixels), moment, TOLERANCE)) {
    [proved, progress] = [step.provenShare, step.progress];
    if (++runs % 4 === 0 && process.cpuUsage(start).user > seconds * 1e6) break;
  }
  return { perfect: flatShare(pixels, moment), proved, progress };
}

/** A step of the corpus run. What the CPU engine does not draw has no proof to check, nor has a compute stage with no tiles. */
export function checkProof({ plain: { shader }, notes }): void {
  const { program, scene } = shader;
  const isDrawn = () => new CpuRenderer(program, scene, momentAt(SIDE));
  if (!attempt([], isDrawn)) return;
  if (scene.kind === "compute") {
    const hasTiles = attempt([], () => drawnAs(shader, momentAt(SIDE)));
    notes.push({ text: `is a compute stage with ${hasTiles ? "" : "no "}tiles`, isQuiet: true });
    if (!hasTiles) return;
  }
  const tightness = measureProof(shader, SIDE, SECONDS);
  const side = tightness.progress < 1 ? wholeSide(shader, SIDE, tightness.progress) : SIDE;
  notes.push({ text: `has every tile checked at ${side}×${side}`, isQuiet: side === SIDE });
  const { perfect, proved, progress } = tightness;
  if (perfect < LEAST_PERFECT_SHARE) return;
  const isLoose = proved < LOOSE * perfect;
  const loosely = progress < 1 ? "is proved too slowly" : "is proved loosely";
  const detail = `${proved.toFixed(3)} of ${perfect.toFixed(3)}`;
  const text = isLoose ? loosely : "is proved tightly";
  notes.push({ text, detail, isQuiet: !isLoose, tightness });
}

/** Proves a smaller picture whole, given how far a larger one got. Gives its side. */
function wholeSide(shader: Shader, tried: number, progress: number): number {
  const fitting = 2 ** Math.floor(Math.log2(tried * Math.sqrt(progress / 4)));
  const side = Math.max(fitting, LEAST_SIDE);
  const smaller = measureProof(shader, side, side > LEAST_SIDE ? SECONDS : Infinity);
  return smaller.progress < 1 ? wholeSide(shader, side, smaller.progress) : side;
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
      const unfinished = group.filter(({ progress }) => progress < 1).length;
      return [
        median.toFixed(3),
        `median tightness of the ${group.length} pictures ${which} (${unfinished} ran out of time)`,
      ];
    });
}
