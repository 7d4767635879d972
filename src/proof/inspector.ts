import { bindingsOf } from "../cpu/bindings";
import { cornersOf, edgesThrough } from "../cpu/facets";
import { codeOf, plainSetting } from "../cpu/stage";
import { type Surface, surfaceOf } from "../cpu/surface";
import type { Code } from "../ir/code";
import type { Interval } from "../ops/primitive";
import { EMPTY, join, single, whole } from "../ops/scalar/interval";
import type { Prints } from "../prints/collect";
import type { VertexId } from "../scene/results";
import type { DrawScene, Moment, Rectangle } from "../scene/scene";
import { vertexArguments } from "../scene/vertex-data";
import type { Shader } from "../shader/prepare";
import { at } from "../text/lists";
import { DEFAULT_EFFORT, type Effort, IntervalEvaluator } from "./evaluator";
import { boundVarying } from "./facets";
import type { Findings, InputRanges } from "./findings";
import { rangesBySlot, readsRanges } from "./input-ranges";
import { Ledger } from "./ledger";

export interface RegionFindings extends Findings {
  /** Whether a fragment may run in the box at all. */
  readonly mayRun: boolean;
}

/** Runs observed code over boxes: some pixels or vertices, with ranges for some inputs. */
export class Inspector {
  /** Interval runs so far. */
  runs = 0;
  private readonly scene: DrawScene;
  private readonly surface: Surface;

  /** Throws a SourceError if the CPU engine cannot run the shader. */
  constructor(
    private readonly shader: Pick<Shader, "program" | "scene">,
    private readonly moment: Moment,
    private readonly prints: Prints,
    private readonly effort: Effort = DEFAULT_EFFORT,
  ) {
    if (shader.scene.kind !== "draw") throw new RangeError("The scene draws nothing.");
    this.scene = shader.scene;
    this.surface = surfaceOf(plainSetting(shader.program, this.scene, moment));
  }

  /** The fragment stage, over these pixels. A single pixel is a run like any other. */
  inspect(region: Rectangle, ranges: InputRanges = new Map()): RegionFindings {
    const { scene, shader } = this;
    const corners = cornersOf(region);
    const code = codeOf(shader.program, scene, scene.fragment, this.prints);
    const vertex = scene.geometry && codeOf(shader.program, scene, scene.geometry.vertex);
    const kinds = code.parameters.map((slot) => at(code.scalars, slot));
    const runs =
      vertex && readsRanges(vertex, scene, ranges)
        ? [kinds.map(whole)]
        : this.surface
            .facetsIn(region)
            .filter((facet) => edgesThrough(facet, corners))
            .map(({ varyings }) =>
              kinds.map((kind, index) => boundVarying(at(varyings, index), corners, kind)),
            );
    return { ...this.run(code, runs, ranges), mayRun: runs.length > 0 };
  }

  /** The vertex stage, over the span of these vertices' arguments. */
  inspectVertices(ids: readonly VertexId[], ranges: InputRanges = new Map()): Findings {
    const { geometry } = this.scene;
    if (!geometry) throw new RangeError("The scene has no vertex stage.");
    const code = codeOf(this.shader.program, this.scene, geometry.vertex, this.prints);
    const given = ids.map(({ vertex, instance }) => vertexArguments(geometry, vertex, instance));
    const parameters = code.parameters.map((_, index) =>
      given.reduce((all, own) => join(all, single(at(own, index))), EMPTY),
    );
    return this.run(code, ids.length > 0 ? [parameters] : [], ranges);
  }

  private run(code: Code, runs: readonly Interval[][], ranges: InputRanges): Findings {
    const { scene } = this;
    const evaluator = new IntervalEvaluator(code, scene.loopLimit, this.effort);
    const ledger = (evaluator.ledger = new Ledger(code, this.prints));
    for (const { start, values } of bindingsOf(code, scene, this.moment).inputs)
      evaluator.fill(start, values.map(single));
    for (const [slot, range] of rangesBySlot(code, scene, ranges)) evaluator.fill(slot, [range]);
    this.runs++;
    for (const parameters of runs) {
      ledger.startRun();
      evaluator.run(parameters, []);
    }
    return ledger.findings();
  }
}
