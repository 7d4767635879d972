import { Computing } from "../cpu/compute/computing";
import type { Facet } from "../cpu/draw/facets";
import { probePixel } from "../cpu/draw/probe-pixel";
import { type Surface, surfaceOf } from "../cpu/draw/surface";
import type { Outcome } from "../cpu/frame";
import type { Setting } from "../cpu/stage";
import type { Work } from "../cpu/work";
import { pictureOf } from "../scene/dispatch";
import type { Hazard } from "../scene/results";
import type { ComputeScene, DrawScene, Pixel } from "../scene/scene";
import { globalIdOf, turnOf } from "../scene/turns";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import type { Cause } from "./cause";
import { TOLERANCE, colorGap, sampleOf } from "./difference";
import { DrawExperiments } from "./draw-experiments";
import { rivalsAt } from "./rivals";
import { type Experiment, findWitness, traceWitness } from "./search";
import { texelExperiment } from "./texel-experiment";

/** An imagined GPU must stray by this much of what a real one did, or it explains too little. */
const LEAST_SHARE = 1 / 4;
/** In pixels. A corner that moves less is a matter of edges. */
const LEAST_MOVE = 1 / 8;
/** How many triangles are tried for corners that move, where none covers the pixel. */
const TRIED_TRIANGLES = 3;
const NOTHING = [0, 0, 0, 0];

/**
 * Finds why GPUs may disagree about a pixel of one frame. It runs the pixel again on imagined GPUs
 * that err as WGSL permits, so an amplifier always comes with a run in which the colour really moves.
 */
export class Explainer {
  private drawing?: { surface: Surface; experiments: DrawExperiments };
  private computing?: { frame: Computing; outcome: Outcome };

  constructor(private readonly setting: Setting) {}

  /** `gap` is how far a GPU is known to be from the CPU there. Undefined if no cause is found. */
  *explain(pixel: Pixel, gap = 0): Work<Cause | undefined> {
    const { setting } = this;
    const { scene } = setting;
    const least = Math.max(TOLERANCE, Math.min(gap, 1) * LEAST_SHARE);
    return scene.kind === "draw"
      ? yield* this.explainDrawn({ ...setting, scene }, pixel, least)
      : yield* this.explainStored({ ...setting, scene }, pixel, least);
  }

  private *explainDrawn(
    setting: Setting<DrawScene>,
    pixel: Pixel,
    least: number,
  ): Work<Cause | undefined> {
    this.drawing ??= { surface: surfaceOf(setting), experiments: new DrawExperiments(setting) };
    const { surface, experiments } = this.drawing;
    const { color, coverage, hazards = [] } = probePixel(setting, surface, pixel);
    const shown = coverage?.fragments[0];
    const facet = setting.scene.geometry
      ? surface.facets.find(
          ({ instance, triangle }) => instance === shown?.instance && triangle === shown.triangle,
        )
      : surface.facets[0];
    const amplified = facet && (yield* causeIn(experiments.color(facet, pixel), hazards, least));
    if (amplified || !setting.scene.geometry) return amplified;

    const { facets } = surface;
    const tried = facet
      ? [facet]
      : sampleOf([...facets.keys()], TRIED_TRIANGLES).map((index) => at(facets, index));
    const colors = new Map<Facet, readonly number[]>();
    const colorOf = (own: Facet): readonly number[] => {
      experiments.gpu.trial = undefined;
      return cached(colors, own, () => experiments.color(own, pixel).run().values);
    };
    for (const { kind, facets: lying } of rivalsAt(setting, surface, pixel)) {
      const front = lying.find((own) => colorOf(own).some(Boolean));
      if (colorGap(color ?? NOTHING, front ? colorOf(front) : NOTHING) > least) return { kind };
    }
    for (const own of tried) {
      const moved = yield* causeIn(experiments.place(own), [], LEAST_MOVE);
      if (moved) return moved;
    }
    return undefined;
  }

  private *explainStored(
    setting: Setting<ComputeScene>,
    pixel: Pixel,
    least: number,
  ): Work<Cause | undefined> {
    const picture = pictureOf(setting.scene);
    if (!this.computing) {
      const frame = new Computing(setting);
      this.computing = { frame, outcome: yield* frame.run() };
    }
    const { frame, outcome } = this.computing;
    const { writer, hazards = [] } = yield* frame.probe(outcome, pixel);
    if (!picture || !writer) return undefined;
    if (writer.hasRivals) return { kind: "race" };
    const turn = turnOf(setting.scene, writer.invocation);
    if (!turn) return undefined;
    const { setting: own } = yield* frame.sequence.before(turn);
    const experiment = texelExperiment(own, picture, pixel, globalIdOf(writer.invocation));
    return yield* causeIn(experiment, hazards, least);
  }
}

function* causeIn(
  experiment: Experiment,
  hazards: readonly Hazard[],
  least: number,
): Work<Cause | undefined> {
  const blame = (hazard: Hazard | undefined): Cause | undefined =>
    hazard && { kind: "hazard", span: hazard.span, hazard };
  const stopped = hazards.find(({ kind }) => kind === "loop-limit");
  if (stopped) return blame(stopped);
  if (hazards.length > 0) {
    const { start, end } = (yield* findWitness(experiment, least, true))?.source.span ?? {};
    const reaching = hazards.find(({ span }) => span.start === start && span.end === end);
    if (reaching) return blame(reaching);
  }
  const witness = yield* findWitness(experiment, least);
  if (witness) return traceWitness(experiment, witness);
  return blame(hazards.find(isBeyondImagining));
}

/** No imagined GPU has its own way with a bad index, a lone derivative or the bits of a NaN. */
function isBeyondImagining({ kind, operands }: Hazard): boolean {
  const [first] = operands;
  return kind === "index" || (kind === "domain" && (!first || first.value.some(Number.isNaN)));
}
