import { bindingsOf } from "../cpu/bindings";
import { Drawing } from "../cpu/drawing";
import { type Facet, cornersOf, edgesThrough } from "../cpu/facets";
import { Outputs } from "../cpu/fragments";
import { codeOf, plainSetting } from "../cpu/stage";
import type { Code, Slot } from "../ir/code";
import type { Interval } from "../ops/primitive";
import { EMPTY, between, join, single } from "../ops/scalar/interval";
import { toRgba } from "../scene/results";
import type { Moment, Pixel, Rectangle } from "../scene/scene";
import { entryPoint } from "../scene/stages";
import type { Shader } from "../shader/prepare";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Bound } from "./bound";
import { DEFAULT_EFFORT, type Effort, IntervalEvaluator, type Outcome } from "./evaluator";
import { boundVarying } from "./facets";
import { Occlusion, boundRank } from "./occlusion";

export interface RegionBound {
  readonly bound: Bound;
  /** "none" and "full" are proved. "partial" is all the rest. */
  readonly coverage: "none" | "partial" | "full";
  readonly mayCapLoop: boolean;
}

const UNDRAWN: Bound = [0, 0, 0, 0].map(single);
const MISSING_CHANNELS: Bound = toRgba([]).map(single);

/** Bounds what the CPU renderer draws of one shader at one moment. */
export class Prover {
  /** Interval runs so far. */
  runs = 0;
  private readonly drawing: Drawing;
  private readonly code: Code;
  private readonly outputs: Outputs;
  private readonly colorSlots: readonly Slot[];
  private readonly evaluator: IntervalEvaluator;

  /** Throws a SourceError that names the construct which has no interval rule, at its place. */
  constructor({ program, scene }: Shader, moment: Moment, effort: Effort = DEFAULT_EFFORT) {
    if (scene.kind === "compute") {
      const { name, nameSyntax } = entryPoint(program, scene.entry);
      throw new SourceError(
        `\`${name}\` is a compute stage, which has no interval rule.`,
        nameSyntax.span,
      );
    }
    const setting = plainSetting(program, scene, moment);
    const code = (this.code = codeOf(program, scene, scene.fragment));
    if (scene.geometry) codeOf(program, scene, scene.geometry.vertex);
    this.drawing = new Drawing(setting);
    this.outputs = new Outputs(setting);
    this.colorSlots = code.result.slice(scene.output.start, scene.output.start + scene.output.size);
    this.evaluator = new IntervalEvaluator(code, scene.loopLimit, effort);
    for (const { start, values } of bindingsOf(code, scene, moment).inputs)
      this.evaluator.fill(start, values.map(single));
  }

  /** One interval run. A 1×1 region is the CPU renderer's own value, bit for bit. */
  bound(region: Rectangle): RegionBound {
    const { x, y, width, height } = region;
    if (![x, y, width, height].every(Number.isInteger) || width < 1 || height < 1)
      throw new RangeError(`${x},${y},${width},${height} is not a rectangle of whole pixels.`);
    this.runs++;
    return width * height === 1 ? this.boundPixel(region) : this.boundFacets(region);
  }

  private boundPixel(region: Rectangle): RegionBound {
    const { pixels, cappedLoops, drawnCount } = this.drawing.render(region);
    return {
      bound: Array.from(pixels, single),
      coverage: drawnCount > 0 ? "full" : "none",
      mayCapLoop: cappedLoops.length > 0,
    };
  }

  /** Joins the facets from the front, leaving out those that are known to be hidden. */
  private boundFacets(region: Rectangle): RegionBound {
    const { surface, setting } = this.drawing;
    const corners = cornersOf(region);
    const setsDepth = this.outputs.fragDepth !== undefined;
    const candidates = surface
      .facetsIn(region)
      .flatMap((facet) => {
        const edges = edgesThrough(facet, corners);
        return edges
          ? { facet, edges, rank: boundRank(setting.scene, facet, corners, setsDepth) }
          : [];
      })
      .sort((p, q) => p.rank.lo - q.rank.lo || q.facet.order - p.facet.order);
    const occlusion = new Occlusion();
    let drawn: Bound | undefined;
    let mayCapLoop = surface.cappedLoops.length > 0;
    this.evaluator.renewEffort();
    for (const { facet, edges, rank } of candidates) {
      // A stage that sets its depth runs even where it is hidden, and may stop a loop there.
      if (!setsDepth && occlusion.hides(facet, rank)) continue;
      const outcome = this.shade(facet, corners);
      mayCapLoop ||= outcome.mayCapLoop;
      if (!outcome.results) continue;
      drawn = joinBounds(toBound(outcome.results), drawn);
      if (!outcome.mayDiscard) occlusion.add(facet, edges, rank);
    }
    const { width, height } = setting.moment;
    const isInPicture = corners.every(([x, y]) => x > 0 && y > 0 && x < width && y < height);
    if (drawn && occlusion.isFull && isInPicture)
      return { bound: drawn, coverage: "full", mayCapLoop };
    return { bound: joinBounds(UNDRAWN, drawn), coverage: drawn ? "partial" : "none", mayCapLoop };
  }

  /** A sample mask that may leave out the one sample counts as a discard. */
  private shade({ varyings }: Facet, corners: readonly Pixel[]): Outcome {
    const { code, colorSlots, outputs } = this;
    const parameters = code.parameters.map((slot, index) =>
      boundVarying(at(varyings, index), corners, at(code.scalars, slot)),
    );
    if (outputs.sampleMask === undefined) return this.evaluator.run(parameters, colorSlots);
    const outcome = this.evaluator.run(parameters, [
      at(code.result, outputs.sampleMask),
      ...colorSlots,
    ]);
    const [mask, ...results] = outcome.results ?? [];
    if (!mask) return outcome;
    const keepsSample = mask.lo === mask.hi && mask.lo % 2 === 1;
    return { ...outcome, results, mayDiscard: outcome.mayDiscard || !keepsSample };
  }
}

/** A Frame holds f32, so an integer output is rounded. */
function toBound(channels: readonly Interval[]): Bound {
  return MISSING_CHANNELS.map((missing, index) => {
    const { lo, hi, nan } = channels[index] ?? missing;
    return between(Math.fround(lo), Math.fround(hi), nan);
  });
}

function joinBounds(a: Bound, b: Bound | undefined): Bound {
  return a.map((channel, index) => join(channel, b?.[index] ?? EMPTY));
}
