import type { Instrumented } from "../instrument/instrumented";
import { inRole } from "../instrument/roles";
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
import type { InvocationId, Moment, Pixel, Rectangle } from "../scene/scene";
import { type ValueFrame, type ValueRequest, planValue } from "../scene/value-frame";
import { type Diagnostic, messageOf } from "../text/diagnostic";
import { at } from "../text/lists";
import { checked } from "./checked";
import { compileStages } from "./compile";
import { Dispatching } from "./dispatching";
import { Drawing } from "./drawing";
import { readBuffer, readTexture } from "./read-back";
import { type Pipeline, READY_ROLES, type ReadyRole, Runs } from "./runs";
import { Target } from "./target";
import { ValueRuns } from "./value-runs";
import { VertexRuns } from "./vertex-runs";

export interface Drawn {
  /** It has zeros where nothing was drawn, and is drawn over by the next frame of its size. */
  readonly picture: GPUTexture;
  readonly cappedLoops: LoopIndex[];
}

/** The GPU engine. What is asked of it is done in the order of asking. */
export class GpuShader {
  private readonly frames: Target;
  private readonly unseenFrames: Target;
  /** Compiled when a vertex is first asked about. */
  private vertexRuns: Promise<VertexRuns> | undefined;
  /** Compiled when a value frame is first asked for. */
  private valueRuns: Promise<ValueRuns> | undefined;
  private turn: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly runs: Runs,
    private readonly pipeline: Pipeline,
  ) {
    this.frames = new Target(runs.device);
    this.unseenFrames = new Target(runs.device);
  }

  /** There is no shader if the diagnostics, whose spans are in the user's own text, hold an error. */
  static async compile(
    device: GPUDevice,
    instrumented: Instrumented,
  ): Promise<{ shader?: GpuShader; diagnostics: Diagnostic[] }> {
    const { scene, main, vertex, entrySpan } = instrumented;
    const mains = instrumented.passes ?? [main];
    const modules = [
      ...mains.flatMap((own) => READY_ROLES.map((role) => inRole(own, role))),
      ...(vertex ? [vertex] : []),
    ];
    const { stages, diagnostics } = await compileStages(device, instrumented, modules);
    if (!stages) return { diagnostics };
    const inRoles = mains.map((_, index) => ({
      frame: at(stages, 2 * index),
      probe: at(stages, 2 * index + 1),
    }));
    let runs: Runs | undefined;
    try {
      const shader = await checked(device, async () => {
        runs = new Runs(device, instrumented);
        const pipeline = await (scene.kind === "compute"
          ? Dispatching.create(runs, scene, mains, inRoles)
          : Drawing.create(runs, scene, at(modules, 2), {
              ...at(inRoles, 0),
              vertex: at(stages, 2),
            }));
        return new GpuShader(runs, pipeline);
      });
      return { shader, diagnostics };
    } catch (error) {
      runs?.destroy();
      // Dawn ends with the calls that it was in, which say nothing of the shader.
      const [reason = ""] = messageOf(error).split(/\n\s*(?:- While|at) /);
      const message = `The GPU cannot run this shader: ${reason.trim()}`;
      return { diagnostics: [...diagnostics, { severity: "error", message, span: entrySpan }] };
    }
  }

  /** From now on its questions start from what the frames of another, of the same scene, have kept. */
  startFrom(lender: GpuShader): void {
    this.runs.resources.lender = lender.runs.resources;
  }

  /** Runs one frame, and leaves its picture on the GPU. */
  drawFrame(moment: Moment): Promise<Drawn> {
    return this.inTurn(() => this.draw(moment));
  }

  render(moment: Moment): Promise<Frame> {
    const { device } = this.runs;
    return this.inTurn(async () => {
      const { picture, cappedLoops } = await this.draw(moment);
      const bytes = await checked(device, () => readTexture(device, picture, 16));
      return { pixels: new Float32Array(bytes), cappedLoops };
    });
  }

  /** A part of the picture, drawn apart from the one that is shown. No buffer is kept. */
  colors(moment: Moment, region: Rectangle): Promise<Float32Array> {
    const { runs } = this;
    return this.inTurn(async () => {
      const { picture } = await this.draw(moment, false);
      const read = (): Promise<ArrayBuffer> => readTexture(runs.device, picture, 16, region);
      return new Float32Array(await checked(runs.device, read));
    });
  }

  /** Runs a frame apart from the one that is shown, and gives the loops that it had to stop. */
  trial(moment: Moment): Promise<LoopIndex[]> {
    return this.inTurn(async () => (await this.draw(moment, false)).cappedLoops);
  }

  probe(moment: Moment, pixel: Pixel): Promise<PixelReport> {
    const [[x, y], { width, height }] = [pixel, moment];
    return this.inTurn(async () => {
      if (!(x >= 0 && x < width && y >= 0 && y < height))
        throw new RangeError(`Pixel ${x},${y} is outside the ${width}×${height} picture.`);
      const inVertices = await this.scout(moment);
      const report = await this.pipeline.probe(moment, pixel);
      return { ...report, cappedLoops: merged(inVertices, report.cappedLoops) };
    });
  }

  valueFrame(moment: Moment, request: ValueRequest): Promise<ValueFrame> {
    const { runs, pipeline } = this;
    return this.inTurn(async () => {
      const plan = planValue(runs.instrumented.scene, runs.instrumented.prints, request);
      const inVertices = await this.scout(moment);
      this.valueRuns ??= pipeline.valuing().then((valuing) => new ValueRuns(runs, valuing));
      const frame = await (await this.valueRuns).take(moment, plan);
      return { ...frame, cappedLoops: merged(inVertices, frame.cappedLoops) };
    });
  }

  /** A driver may put off compiling a pipeline until its first draw. This gets that done. */
  rehearse(moment: Moment, role: ReadyRole): Promise<void> {
    const { runs, pipeline } = this;
    return this.inTurn(async () => {
      const commands = pipeline.rehearsal?.(moment);
      if (!commands) return;
      await checked(runs.device, () => {
        runs.submit(moment, (encoder) => {
          commands(encoder, role);
        });
        return runs.device.queue.onSubmittedWorkDone();
      });
    });
  }

  vertices(moment: Moment, ids: readonly VertexId[]): Promise<VertexReport[]> {
    return this.inTurn(async () => (await this.loggedVertices()).report(moment, ids));
  }

  invocation(moment: Moment, id: InvocationId): Promise<Report> {
    return this.inTurn(() => {
      if (this.pipeline instanceof Dispatching) return this.pipeline.invocation(moment, id);
      throw new RangeError("This scene has no compute stage.");
    });
  }

  /** As this moment's frame leaves it. */
  readBuffer(moment: Moment, { variable: name, offset, size }: BufferRange): Promise<Uint8Array> {
    const { runs } = this;
    const { device, resources, instrumented } = runs;
    return this.inTurn(async () => {
      const { scene } = instrumented;
      const variable = scene.variables.find((own) => own.name === name && own.space !== "override");
      if (!variable) throw new RangeError(`This scene has no buffer \`${name}\`.`);
      const fresh = bufferBytes(scene, variable, moment);
      if (offset < 0 || size < 0 || offset + size > fresh.length)
        throw new RangeError(
          `\`${name}\` has ${fresh.length} bytes, so it has no ${size} from ${offset}.`,
        );
      if (!variable.isWritable || size === 0) return fresh.slice(offset, offset + size);

      await this.scout(moment);
      if (!runs.holds(moment)) await runs.frame(moment, this.pipeline.frame(moment), false);
      const buffer = resources.buffer(name);
      const bytes = await checked(device, () => readBuffer(device, buffer, size, offset));
      return new Uint8Array(bytes);
    });
  }

  /** What has been asked already is still answered. */
  destroy(): void {
    this.turn = this.turn.then(async () => {
      const valueRuns = await this.valueRuns?.catch(() => undefined);
      for (const owned of [this.frames, this.unseenFrames, this.pipeline, this.runs, valueRuns])
        owned?.destroy?.();
    });
  }

  private async draw(moment: Moment, isShown = true): Promise<Drawn> {
    const inVertices = await this.scout(moment);
    const picture = (isShown ? this.frames : this.unseenFrames).sized(moment);
    const { cappedLoops } = await this.runs.frame(
      moment,
      this.pipeline.frame(moment, picture),
      isShown,
    );
    return { picture, cappedLoops: merged(inVertices, cappedLoops) };
  }

  private async scout(moment: Moment): Promise<LoopIndex[]> {
    if (!this.runs.instrumented.hasVertexLoops) return [];
    return (await this.loggedVertices()).scout(moment);
  }

  private loggedVertices(): Promise<VertexRuns> {
    const { runs, pipeline } = this;
    const { scene, loggedVertex } = runs.instrumented;
    const geometry = scene.kind === "draw" && scene.geometry;
    if (!geometry || !loggedVertex || !(pipeline instanceof Drawing))
      throw new RangeError("This scene has no vertex stage of its own.");
    return (this.vertexRuns ??= VertexRuns.create(runs, geometry, loggedVertex, pipeline.mesh));
  }

  /** One question can take several runs, which all share the same buffers. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = Promise.allSettled([result]);
    return result;
  }
}

function merged(some: readonly LoopIndex[], others: readonly LoopIndex[]): LoopIndex[] {
  return [...new Set([...some, ...others])].sort((a, b) => a - b);
}
