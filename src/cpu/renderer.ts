import type { Code } from "../ir/code";
import { feedsBack, lastingWrites } from "../ir/effects";
import type { Program } from "../language/program";
import type { Prints } from "../prints/collect";
import { bufferBytes } from "../scene/buffers";
import type {
  BufferRange,
  Frame,
  LoopIndex,
  PixelReport,
  Report,
  VertexId,
  VertexReport,
} from "../scene/results";
import type { InvocationId, Moment, Pixel, Rectangle, Scene } from "../scene/scene";
import { turnsOf } from "../scene/turns";
import type { ValueFrame, ValuePlan } from "../scene/value-frame";
import { cached } from "../text/cached";
import { type Contents, FRESH, variableNamed } from "./bindings";
import { Computing } from "./compute/computing";
import { dispatchValues } from "./compute/dispatch-values";
import type { Sequence } from "./compute/sequence";
import { type Band, drawValues } from "./draw/draw-values";
import { Drawing } from "./draw/drawing";
import { probePixel } from "./draw/probe-pixel";
import { reportVertices } from "./draw/vertices";
import { referenceBackend } from "./evaluator/reference";
import type { Canvas, CpuFrame, Outcome } from "./frame";
import { History } from "./history";
import { type Allowance, drawMarks } from "./marks";
import type { Backend } from "./shading";
import { NO_PRINTS, type Setting, codeOf, mainEntryOf } from "./stage";
import { type Work, finish } from "./work";

export type { CpuFrame };

export interface CpuOptions {
  /** What shades frames. Reports always come from the reference evaluator. */
  readonly backend?: Backend;
  /** For a caller with a `History` of its own. Otherwise the renderers of one scene share one. */
  readonly start?: Contents;
  readonly onReport?: Setting["onReport"];
}

const histories = new WeakMap<Scene, History>();

/** The CPU engine, set up for one moment. Its pictures are what proofs are about. */
export class CpuRenderer {
  /** The fragment or compute stage. */
  readonly code: Code;
  /** Whether any of the picture needs the whole frame to be run, in order. */
  readonly isWhole: boolean;
  /** Whether what an invocation does can depend on those that ran before it. */
  readonly isChained: boolean;
  /** Whether a frame writes to any buffer or texture. */
  readonly isWriting: boolean;
  private readonly frame: Drawing | Computing;
  private readonly record?: (left: Contents) => void;
  private outcome?: Outcome;

  /** Reports have hits only for these prints. Throws a SourceError if it cannot run the shader. */
  constructor(
    program: Program,
    readonly scene: Scene,
    readonly moment: Moment,
    prints: Prints = NO_PRINTS,
    { backend = referenceBackend, start, onReport }: CpuOptions = {},
  ) {
    const code = (this.code = codeOf(program, scene, mainEntryOf(scene)));
    const passes = scene.kind === "compute" ? turnsOf(scene).map((turn) => turn.scene) : [];
    const codes = [code, ...passes.map((own) => codeOf(program, own, own.entry))];
    this.isChained = passes.length > 1 || feedsBack(code);
    this.isWriting = codes.some((own) => lastingWrites(own).length > 0);
    this.isWhole = scene.kind === "compute" || feedsBack(code) || (scene.keeps && this.isWriting);
    // Lowering is what refuses a shader, so all that a question may run is lowered now.
    for (const own of [scene, ...passes])
      lowerStages(program, own, prints === NO_PRINTS ? undefined : prints);
    if (scene.keeps && !start) {
      const history = cached(histories, scene, () => new History());
      const from = history.startOf(moment.step);
      start = from.contents;
      this.record = (left) => {
        history.record(moment.step, from, left);
      };
    }
    const setting = { program, moment, prints, backend, start: start ?? FRESH, onReport };
    this.frame =
      scene.kind === "compute"
        ? new Computing({ ...setting, scene })
        : new Drawing({ ...setting, scene });
  }

  /** The work done in loops so far, in passes of a quad. */
  get loopPasses(): number {
    return this.loopCounter.loopPasses;
  }

  /** Whether a loop has been stopped in the latest region, or in the whole frame so far. */
  get hasCapped(): boolean {
    return this.loopCounter.hasCapped;
  }

  render(region: Rectangle = { x: 0, y: 0, ...this.moment }): CpuFrame {
    return this.isWhole ? finish(this.running()).crop(region) : this.drawing.render(region);
  }

  /** Draws a region into a blank canvas that holds it, and gives the stopped loops. Not if `isWhole`. */
  paint(region: Rectangle, canvas: Canvas): LoopIndex[] {
    return this.drawing.paint(region, canvas);
  }

  /** The top left pixel of each square of this even side, from one where the region starts. Not if `isWhole`. */
  sample(region: Rectangle, side: number): Frame {
    return this.drawing.sample(region, side);
  }

  /** Runs the whole frame, unless that has been done. The other methods do so if they need to. */
  *running(): Work<Outcome> {
    if (this.outcome) return this.outcome;
    this.outcome = yield* this.frame.run();
    this.record?.(this.outcome.left);
    return this.outcome;
  }

  probe(pixel: Pixel): PixelReport {
    return finish(this.probing(pixel));
  }

  *probing(pixel: Pixel): Work<PixelReport> {
    const { frame } = this;
    if (frame instanceof Computing) return yield* frame.probe(yield* this.running(), pixel);
    this.countAsStep();
    return probePixel(frame.setting, frame.surface, pixel);
  }

  /** One of `MARKS` for each pixel, row by row: whether its probe has a hazard that is not allowed. */
  *hazardMarks(isAllowed: Allowance): Work<Uint8Array> {
    const { frame } = this;
    return yield* frame instanceof Computing
      ? frame.marks(isAllowed)
      : drawMarks(frame.setting, frame.surface, isAllowed);
  }

  /**
   * One print's value at every pixel, or in a draw scene at those of some bands. It gives nothing if
   * stopped loops cost so much that the scene should be `hurried`.
   */
  valuing(
    plan: ValuePlan,
    bands: readonly Band[] = [{ y: 0, height: this.moment.height }],
  ): Work<ValueFrame | undefined> {
    const { frame } = this;
    return frame instanceof Computing
      ? dispatchValues(frame.setting, frame, plan)
      : drawValues(frame.setting, frame.surface, plan, bands);
  }

  /** Runs the vertex stage for each of these. */
  vertices(ids: readonly VertexId[]): VertexReport[] {
    const setting = this.frame instanceof Drawing ? this.frame.setting : undefined;
    if (!setting?.scene.geometry) throw new RangeError("The scene has no vertex stage.");
    return reportVertices(setting, setting.scene.geometry, ids);
  }

  /** Reports on the invocation with this global id. */
  invocation(id: InvocationId): Report {
    if (this.frame instanceof Drawing) throw new RangeError("The scene has no compute stage.");
    this.countAsStep();
    return finish(this.frame.report(id));
  }

  /** As this moment's frame leaves it. */
  readBuffer({ variable, offset, size }: BufferRange): Uint8Array {
    const { scene, moment } = this;
    const fresh = bufferBytes(scene, variableNamed(scene, variable), moment);
    if (offset < 0 || size < 0 || offset + size > fresh.length)
      throw new RangeError(
        `\`${variable}\` has ${fresh.length} bytes, so it has no ${size} from ${offset}.`,
      );
    const left = this.isWriting ? finish(this.running()).left.get(variable) : undefined;
    return (left ? new Uint8Array(left.buffer) : fresh).slice(offset, offset + size);
  }

  private get loopCounter(): Drawing | Sequence {
    return this.frame instanceof Drawing ? this.frame : this.frame.sequence;
  }

  private get drawing(): Drawing {
    if (this.frame instanceof Drawing && !this.isWhole) return this.frame;
    throw new RangeError("The frame can only be run whole.");
  }

  /** The next step starts from what this one leaves, whatever was asked of it. */
  private countAsStep(): void {
    if (this.record && this.isWhole) finish(this.running());
  }
}

function lowerStages(program: Program, scene: Scene, prints: Prints | undefined): void {
  codeOf(program, scene, mainEntryOf(scene), prints);
  if (scene.kind === "draw" && scene.geometry)
    codeOf(program, scene, scene.geometry.vertex, prints);
}
