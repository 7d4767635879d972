import type { Facet, HalfPlane } from "../cpu/facets";
import { CpuRenderer } from "../cpu/renderer";
import type { Interval } from "../ops/primitive";
import { EMPTY, between, join, single } from "../ops/scalar/interval";
import { toRgba } from "../scene/results";
import type { Moment, Pixel, Rectangle } from "../scene/scene";
import { variableValue } from "../scene/values";
import type { Shader } from "../shader/prepare";
import { at } from "../text/lists";
import type { Bound } from "./bound";
import { DEFAULT_EFFORT, type Effort, IntervalEvaluator, type Outcome } from "./evaluator";
import { areComplements, boundVarying, cornersOf, edgesThrough } from "./facets";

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
  private readonly renderer: CpuRenderer;
  private readonly evaluator: IntervalEvaluator;

  /** Throws a SourceError that names the construct which has no interval rule, at its place. */
  constructor({ program, scene }: Shader, moment: Moment, effort: Effort = DEFAULT_EFFORT) {
    this.renderer = new CpuRenderer(program, scene, moment);
    const { code } = this.renderer;
    this.evaluator = new IntervalEvaluator(code, scene.loopLimit, effort);
    for (const variable of scene.variables) {
      const start = code.inputs.get(variable.name);
      if (start !== undefined)
        this.evaluator.fill(start, variableValue(scene, variable, moment).map(single));
    }
  }

  /** One interval run. A 1×1 region is the CPU renderer's own value, bit for bit. */
  bound(region: Rectangle): RegionBound {
    const { x, y, width, height } = region;
    if (![x, y, width, height].every(Number.isInteger) || width < 1 || height < 1)
      throw new RangeError(`${x},${y},${width},${height} is not a rectangle of whole pixels.`);
    this.runs++;
    return width * height === 1 ? this.boundPixel(region) : this.boundFacets(cornersOf(region));
  }

  private boundPixel(region: Rectangle): RegionBound {
    const { pixels, cappedLoops, drawnCount } = this.renderer.render(region);
    return {
      bound: Array.from(pixels, single),
      coverage: drawnCount > 0 ? "full" : "none",
      mayCapLoop: cappedLoops.length > 0,
    };
  }

  /** Joins the facets from the top down, until they are known to hide all that is beneath. */
  private boundFacets(corners: readonly Pixel[]): RegionBound {
    const { facets, cappedLoops } = this.renderer.surface;
    let drawn: Bound | undefined;
    let mayCapLoop = cappedLoops.length > 0;
    const hiddenSides: HalfPlane[] = [];
    this.evaluator.renewEffort();
    for (const facet of facets) {
      const edges = edgesThrough(facet, corners);
      if (!edges) continue;
      const outcome = this.shade(facet, corners);
      mayCapLoop ||= outcome.mayCapLoop;
      if (!outcome.results) continue;
      drawn = joinBounds(toBound(outcome.results), drawn);
      if (outcome.mayDiscard || edges.length > 1) continue;
      const [edge] = edges;
      if (!edge || hiddenSides.some((side) => areComplements(side, edge)))
        return { bound: drawn, coverage: "full", mayCapLoop };
      hiddenSides.push(edge);
    }
    return { bound: joinBounds(UNDRAWN, drawn), coverage: drawn ? "partial" : "none", mayCapLoop };
  }

  private shade({ varyings }: Facet, corners: readonly Pixel[]): Outcome {
    const { code, colorSlots } = this.renderer;
    const parameters = code.parameters.map((slot, index) =>
      boundVarying(at(varyings, index), corners, at(code.scalars, slot)),
    );
    return this.evaluator.run(parameters, colorSlots);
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
