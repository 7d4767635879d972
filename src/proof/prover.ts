import { Drawing } from "../cpu/draw/drawing";
import type { Facet } from "../cpu/draw/facets";
import { Outputs } from "../cpu/draw/fragments";
import { codeOf, plainSetting } from "../cpu/stage";
import type { Code, Origin } from "../ir/code";
import { feedsBack, lastingWrites } from "../ir/effects";
import { EMPTY, between, join, single } from "../ops/scalar/interval";
import { toRgba } from "../scene/results";
import type { Moment, Rectangle } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import { compiledBackend } from "../wasm/backend";
import { blame } from "./blame";
import type { Bound } from "./bound";
import { type Coverage, type Shaded, shadeFacets } from "./coverage";
import { drawnAs } from "./drawn";
import { parametersOver } from "./facets";
import { DEFAULT_EFFORT, type Effort } from "./flow/effort";
import { IntervalEvaluator } from "./flow/evaluator";
import { supplyOf } from "./flow/supply";
import { runFragments } from "./fragments";
import { Tape } from "./tape";
import { Arithmetic } from "./values/arithmetic";
import type { Value } from "./values/value";

export interface RegionBound {
  readonly bound: Bound;
  readonly coverage: Coverage;
  readonly mayCapLoop: boolean;
  /** The expression at which the widest channel's width blew up, if a shaded channel has any. */
  readonly blame?: Origin;
}

/** The shader as specialised for a region, on those of its facets where it could be. */
export interface Tapes {
  readonly byFacet: ReadonlyMap<Facet, Tape>;
  /** Set if this one facet draws every pixel, so that no part need look at the others. */
  readonly sole?: Facet;
}

/** One facet's part in a run. */
interface Share extends Shaded {
  readonly facet: Facet;
  readonly parameters: readonly Value[];
  readonly results?: readonly Value[];
  readonly mayCapLoop: boolean;
}

const UNDRAWN: Bound = [0, 0, 0, 0].map(single);
const MISSING_CHANNELS: Bound = toRgba([]).map(single);

/** Bounds what the CPU renderer draws of one shader at one moment. */
export class Prover {
  /** Interval runs so far. */
  runs = 0;
  readonly drawing: Drawing;
  private readonly code: Code;
  private readonly outputs: Outputs;
  private readonly evaluator: IntervalEvaluator;
  /** A stage that stands in for a compute stage is added past this, and must not be blamed. */
  private readonly textLength: number;
  private readonly arithmetic = new Arithmetic();

  /** Throws a SourceError if the shader draws nothing, or the CPU engine cannot run it. */
  constructor(shader: Shader, moment: Moment, effort: Effort = DEFAULT_EFFORT) {
    const { program, scene } = drawnAs(shader, moment);
    const setting = plainSetting(program, scene, moment, { backend: compiledBackend });
    const code = (this.code = codeOf(program, scene, scene.fragment));
    // Lowering is what refuses a shader.
    if (scene.geometry) codeOf(program, scene, scene.geometry.vertex);
    this.textLength = shader.source.text.length;
    this.drawing = new Drawing(setting);
    this.outputs = new Outputs(setting);
    this.evaluator = new IntervalEvaluator(code, supplyOf(code, scene, moment), effort);
  }

  /**
   * One interval run. A 1×1 region is the CPU renderer's own value, bit for bit, unless the stage
   * reads what it writes.
   */
  bound(region: Rectangle): RegionBound {
    const { x, y, width, height } = region;
    if (![x, y, width, height].every(Number.isInteger) || width < 1 || height < 1)
      throw new RangeError(`${x},${y},${width},${height} is not a rectangle of whole pixels.`);
    if (width * height === 1 && !feedsBack(this.code)) return this.boundPixel(region);
    const shares: Share[] = [];
    const bounded = this.boundFacets(region, undefined, shares);
    const widthOf = ({ lo, hi, nan }: Value): number => (nan ? Infinity : hi - lo || 0);
    const [widest] = shares
      .flatMap(({ results }) => (results ? this.colorOf(results) : []))
      .sort((p, q) => widthOf(q) - widthOf(p));
    const origin = widest && !widest.isSingle ? blame(widest, this.textLength) : undefined;
    return origin ? { ...bounded, blame: { name: origin.name, span: origin.span } } : bounded;
  }

  /** One run for tiling. `tapes` must be from a region that holds this one. */
  refine(region: Rectangle, tapes?: Tapes): RegionBound & { specialise(): Tapes } {
    const shares: Share[] = [];
    const { bound, coverage, mayCapLoop } = this.boundFacets(region, tapes, shares);
    return { bound, coverage, mayCapLoop, specialise: () => tapesOf(region, coverage, shares) };
  }

  private boundPixel(region: Rectangle): RegionBound {
    this.runs++;
    const { pixels, cappedLoops, drawnCount } = this.drawing.render(region);
    return {
      bound: Array.from(pixels, single),
      coverage: drawnCount > 0 ? "full" : "none",
      mayCapLoop: cappedLoops.length > 0,
    };
  }

  private boundFacets(region: Rectangle, tapes: Tapes | undefined, shares: Share[]): RegionBound {
    this.runs++;
    this.evaluator.renewEffort();
    const shade = (facet: Facet): Share => {
      const share = this.shade(facet, region, tapes?.byFacet.get(facet));
      shares.push(share);
      return share;
    };
    if (tapes?.sole) shade(tapes.sole);
    const coverage = tapes?.sole ? "full" : shadeFacets(this.drawing, this.outputs, region, shade);
    let bound = coverage === "full" ? undefined : UNDRAWN;
    let mayCapLoop = this.mayCapUnseen;
    for (const share of shares) {
      mayCapLoop ||= share.mayCapLoop;
      if (share.results) bound = joinBounds(toBound(this.colorOf(share.results)), bound);
    }
    return { bound: bound ?? UNDRAWN, coverage, mayCapLoop };
  }

  /** Whether a loop may be stopped in the vertex stage, or in a hidden fragment that writes. */
  private get mayCapUnseen(): boolean {
    const { cappedLoops, facets } = this.drawing.surface;
    if (cappedLoops.length > 0) return true;
    return facets.length > 1 && this.code.loopCount > 0 && lastingWrites(this.code).length > 0;
  }

  private shade(facet: Facet, region: Rectangle, tape: Tape | undefined): Share {
    if (!tape) return { facet, ...runFragments(this.evaluator, facet, region) };
    const parameters = tape.needsParameters ? parametersOver(this.code, facet, region) : [];
    const results = tape.run(this.arithmetic, region, parameters);
    return { facet, parameters, results, mayDiscard: false, mayCapLoop: false };
  }

  private colorOf(results: readonly Value[]): Value[] {
    const { start, size } = this.drawing.setting.scene.output;
    return results.slice(start, start + size);
  }
}

function tapesOf(region: Rectangle, coverage: Coverage, shares: readonly Share[]): Tapes {
  const byFacet = new Map<Facet, Tape>();
  for (const { facet, parameters, results, mayDiscard, mayCapLoop } of shares) {
    const tape = results && !mayDiscard && !mayCapLoop && Tape.of(region, parameters, results);
    if (tape) byFacet.set(facet, tape);
  }
  const sole = coverage === "full" && shares.length === 1 ? shares[0]?.facet : undefined;
  return { byFacet, sole };
}

/** A Frame holds f32, so an integer output is rounded. */
function toBound(channels: Bound): Bound {
  return MISSING_CHANNELS.map((missing, index) => {
    const { lo, hi, nan } = channels[index] ?? missing;
    return between(Math.fround(lo), Math.fround(hi), nan);
  });
}

function joinBounds(a: Bound, b: Bound | undefined): Bound {
  return b ? a.map((channel, index) => join(channel, b[index] ?? EMPTY)) : a;
}
