import { Drawing } from "../cpu/draw/drawing";
import { Outputs } from "../cpu/draw/fragments";
import { codeOf, plainSetting } from "../cpu/stage";
import type { Code } from "../ir/code";
import { between, whole } from "../ops/scalar/interval";
import type { Prints } from "../prints/collect";
import { pixelAxes } from "../scene/fields";
import type { VertexId } from "../scene/results";
import type { DrawScene, Input, Moment, Rectangle } from "../scene/scene";
import { vertexArguments } from "../scene/vertex-data";
import { placingInputs } from "../shader/inputs-read";
import type { Shader } from "../shader/prepare";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import { compiledBackend } from "../wasm/backend";
import { shadeFacets } from "./coverage";
import { patchOf } from "./facets";
import type { Findings, InputRanges } from "./findings";
import { DEFAULT_EFFORT, type Effort } from "./flow/effort";
import { runFragments } from "./fragments";
import { rangesIn } from "./input-ranges";
import { StageInspector, hullOf } from "./stage-inspector";
import { type Value, valueOf } from "./values/value";

/** Runs observed code over boxes: some pixels or vertices, with ranges for some inputs. */
export class Inspector {
  private readonly scene: DrawScene;
  private readonly drawing: Drawing;
  private readonly outputs: Outputs;
  /** The inputs that the triangles depend on. */
  private readonly placing: readonly Input[];
  private readonly stages = new Map<string, StageInspector>();

  /** Throws a SourceError if the CPU engine cannot run the shader. */
  constructor(
    { program, scene }: Pick<Shader, "program" | "scene">,
    moment: Moment,
    private readonly prints: Prints,
    private readonly effort: Effort = DEFAULT_EFFORT,
  ) {
    if (scene.kind !== "draw") throw new RangeError("The scene draws nothing.");
    this.scene = scene;
    this.placing = placingInputs({ program, scene });
    this.drawing = new Drawing(plainSetting(program, scene, moment, { backend: compiledBackend }));
    this.outputs = new Outputs(this.drawing.setting);
    // Lowering is what refuses a shader.
    codeOf(program, scene, scene.fragment, prints);
    if (scene.geometry) codeOf(program, scene, scene.geometry.vertex);
  }

  /** The fragment stage, over these pixels. Fragments that are known to be hidden are left out. */
  inspect(region: Rectangle, given: InputRanges = new Map()): Findings {
    const { scene, drawing } = this;
    const { code, evaluator, ledger } = this.stageOf(scene.fragment).begin();
    const ranges = rangesIn(code, scene, given);
    if (this.placing.some(({ name }) => given.get(name)?.some(Boolean))) {
      const run = { patch: patchOf(region), ranges };
      const { slopes } = evaluator.run({ ...run, parameters: this.anyInputs(code, region, 1) });
      evaluator.run({ ...run, parameters: this.anyInputs(code, region, 0), slopes, ledger });
    } else {
      shadeFacets(drawing, this.outputs, region, (facet) =>
        runFragments(evaluator, facet, region, { ranges, ledger }),
      );
    }
    return ledger.findings();
  }

  /** The vertex stage, over the hull of these vertices' arguments. */
  inspectVertices(ids: readonly VertexId[], given: InputRanges = new Map()): Findings {
    const { geometry } = this.scene;
    if (!geometry) throw new RangeError("The scene has no vertex stage.");
    const each = ids.map(({ vertex, instance }) => vertexArguments(geometry, vertex, instance));
    return this.stageOf(geometry.vertex).inspect(ids.length > 0 ? hullOf(each) : undefined, given);
  }

  private stageOf(entry: string): StageInspector {
    const { setting } = this.drawing;
    return cached(
      this.stages,
      entry,
      () => new StageInspector(setting, setting.moment, entry, this.prints, this.effort),
    );
  }

  /** Where a range moves the triangles, only the pixel's own position is known, give or take a margin. */
  private anyInputs(code: Code, { x, y, width, height }: Rectangle, margin: number): Value[] {
    const along = (first: number, count: number) =>
      between(first + 0.5 - margin, first + count - 0.5 + margin);
    const position = [along(x, width), along(y, height)];
    return pixelAxes(this.scene.fields).map((axis, index) =>
      valueOf(
        axis === undefined
          ? whole(at(code.scalars, at(code.parameters, index)))
          : at(position, axis),
      ),
    );
  }
}
