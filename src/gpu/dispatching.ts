import { CHOICE_BYTES, type Captured } from "../instrument/capture";
import type { StageModule } from "../instrument/instrumented";
import { inRole } from "../instrument/roles";
import { CAPTURE_SLOT } from "../instrument/slots";
import { GATHER } from "../instrument/value-planes";
import { invocationCounts, pictureOf, volumeOf, workgroupCounts } from "../scene/dispatch";
import type { PixelReport, Report } from "../scene/results";
import type { ComputeScene, InvocationId, Moment, Pixel, Triple } from "../scene/scene";
import { textureSize } from "../scene/texels";
import { type Turn, globalIdOf, idIn, turnOf, turnsAt, turnsOf, uses } from "../scene/turns";
import { at } from "../text/lists";
import { Bindings } from "./bindings";
import { compileLater } from "./compile";
import { copyMemory } from "./memory";
import { readTexel } from "./read-back";
import type { Commands, Pipeline, ReadyRole, Runs } from "./runs";
import { TurnInputs } from "./turn-inputs";
import type { Valuing } from "./value-runs";

interface CompiledPass {
  readonly bindings: Bindings;
  readonly module: StageModule;
  readonly pipelines: Record<ReadyRole, GPUComputePipeline>;
}

/** Every question is put to a whole frame, since an invocation may read what any other wrote. */
export class Dispatching implements Pipeline {
  private readonly inputs: TurnInputs;
  /** Stands for the capture buffer in the dispatches that a question is not about. */
  private unasked?: GPUBuffer;

  private constructor(
    private readonly runs: Runs,
    private readonly scene: ComputeScene,
    private readonly passes: readonly CompiledPass[],
  ) {
    this.inputs = new TurnInputs(runs.device, runs.resources, scene);
  }

  /** There is a module, and a stage in each role, for each pass. */
  static async create(
    runs: Runs,
    scene: ComputeScene,
    modules: readonly StageModule[],
    stages: readonly Record<ReadyRole, GPUProgrammableStage>[],
  ): Promise<Dispatching> {
    const [{ device }, { COMPUTE }] = [runs, GPUShaderStage];
    const passes = stages.map(async (stage, index) => {
      const module = at(modules, index);
      const bindings = new Bindings(
        device,
        scene,
        [[COMPUTE, module]],
        [{ binding: CAPTURE_SLOT, visibility: COMPUTE, type: "storage" }],
      );
      const make = (compute: GPUProgrammableStage): Promise<GPUComputePipeline> =>
        device.createComputePipelineAsync({ layout: bindings.layout, compute });
      const [frame, probe] = await Promise.all([make(stage.frame), make(stage.probe)]);
      return { bindings, module, pipelines: { frame, probe } };
    });
    return new Dispatching(runs, scene, await Promise.all(passes));
  }

  frame(moment: Moment, picture?: GPUTexture): Commands {
    return (encoder, role) => {
      const { resources, capture } = this.runs;
      for (const turn of turnsAt(this.scene, moment))
        this.dispatch(encoder, turn, moment, capture, this.passOf(turn).pipelines[role]).end();
      // A scene with no picture never draws to the texture, which therefore holds zeros.
      const stored = this.stored();
      if (picture && stored) resources.copier.copy(encoder, stored, picture);
    };
  }

  /** Of the invocations that stored the texel, this reports on the greatest id in the last dispatch. */
  async probe(moment: Moment, pixel: Pixel): Promise<PixelReport> {
    const { picture } = this.scene;
    const [right, bottom] = this.cornerAt(moment);
    if (!picture || pixel[0] >= right || pixel[1] >= bottom)
      return { color: null, ...this.runs.emptyReport };
    const painters = turnsAt(this.scene, moment).filter((turn) => uses(turn, picture));
    if (painters.length === 0) await this.runs.ask(moment, {}, this.frame(moment));
    for (const turn of painters.reverse()) {
      const [key] = (await this.runs.ask(moment, { pixel }, this.asking(turn, moment))).latest;
      if (!key) continue;
      const [width, height] = invocationCounts(turn.scene, moment);
      const row = Math.floor((key - 1) / width);
      const id = [(key - 1) % width, row % height, Math.floor(row / height)] as const;
      const { report, latest } = await this.log(turn, moment, id, pixel);
      // Where atomics hand out the work, another may have stored it this time.
      const hasRivals = latest.length !== 1 || latest[0] !== key;
      const writer = { invocation: idIn(this.scene, turn, id), hasRivals };
      return { color: await this.texel(pixel), ...report, writer };
    }
    return { color: await this.texel(pixel), ...this.runs.emptyReport };
  }

  async invocation(moment: Moment, given: InvocationId): Promise<Report> {
    const [turn, id] = [turnOf(this.scene, given), globalIdOf(given)];
    if (!turn || !turnsAt(this.scene, moment).includes(turn)) return this.runs.emptyReport;
    const counts = invocationCounts(turn.scene, moment);
    const runs = id.every(
      (part, axis) => Number.isInteger(part) && part >= 0 && part < at(counts, axis),
    );
    return runs ? (await this.log(turn, moment, id)).report : this.runs.emptyReport;
  }

  /** Each dispatch that may store texels is followed by one that gathers their values. */
  async valuing(): Promise<Valuing> {
    const { scene } = this;
    const { device, instrumented } = this.runs;
    const painters = turnsOf(scene).filter((turn) => uses(turn, scene.picture ?? ""));
    const compiling = [...new Set(painters.map((turn) => this.passOf(turn)))].map(async (pass) => {
      const stage = await compileLater(device, instrumented, inRole(pass.module, "values"));
      const make = (entryPoint?: string): Promise<GPUComputePipeline> =>
        device.createComputePipelineAsync({
          layout: pass.bindings.layout,
          compute: { ...stage, entryPoint },
        });
      return [pass, await Promise.all([make(stage.entryPoint), make(GATHER.entry)])] as const;
    });
    const compiled = new Map(await Promise.all(compiling));
    return (moment, { recordLength }) => {
      const [width, height] = this.cornerAt(moment);
      const lengthFor = (turn: Turn): number =>
        volumeOf(invocationCounts(turn.scene, moment)) * recordLength;
      const take = (encoder: GPUCommandEncoder, buffer: GPUBuffer): void => {
        for (const turn of turnsAt(scene, moment)) {
          const [values, gather] = compiled.get(this.passOf(turn)) ?? [];
          const pass = this.dispatch(encoder, turn, moment, buffer, values);
          if (gather) {
            pass.setPipeline(gather);
            pass.dispatchWorkgroups(
              Math.ceil(width / GATHER.side),
              Math.ceil(height / GATHER.side),
            );
          }
          pass.end();
        }
      };
      return {
        spareLength: Math.max(0, ...painters.map(lengthFor)),
        corner: [width, height],
        take,
      };
    };
  }

  destroy(): void {
    this.inputs.destroy();
    this.unasked?.destroy();
  }

  private log(turn: Turn, moment: Moment, [x, y, z]: Triple, pixel?: Pixel): Promise<Captured> {
    const [[width, height], size] = [
      invocationCounts(turn.scene, moment),
      turn.scene.workgroupSize,
    ];
    const chosen = (z * height + y) * width + x + 1;
    const group = (part: number, axis: number): number => Math.floor(part / at(size, axis));
    const chosenGroup = [group(x, 0), group(y, 1), group(z, 2)] as const;
    return this.runs.ask(moment, { pixel, chosen, chosenGroup }, this.asking(turn, moment));
  }

  /** A whole frame in which only one turn hears the question. */
  private asking(asked: Turn, moment: Moment): Commands {
    const turns = turnsAt(this.scene, moment);
    if (turns.length === 1) return this.frame(moment);
    return (encoder) => {
      const { device, capture } = this.runs;
      const unasked = (this.unasked ??= device.createBuffer({
        size: capture.size,
        usage: capture.usage,
      }));
      copyMemory(encoder, capture, unasked);
      encoder.clearBuffer(unasked, ...CHOICE_BYTES);
      for (const turn of turns)
        this.dispatch(encoder, turn, moment, turn === asked ? capture : unasked).end();
    };
  }

  private passOf({ pass }: Turn): CompiledPass {
    return at(this.passes, pass ? (this.scene.passes ?? []).indexOf(pass) : 0);
  }

  /** The caller ends the pass. */
  private dispatch(
    encoder: GPUCommandEncoder,
    turn: Turn,
    moment: Moment,
    capture: GPUBuffer,
    pipeline = this.passOf(turn).pipelines.probe,
  ): GPUComputePassEncoder {
    this.inputs.supply(encoder, turn, moment);
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.passOf(turn).bindings.group(this.runs.resources, [capture]));
    pass.dispatchWorkgroups(...workgroupCounts(turn.scene, moment));
    return pass;
  }

  /** Beyond the texels that are in the picture. A store outside them has no pixel. */
  private cornerAt(moment: Moment): Pixel {
    const picture = pictureOf(this.scene);
    const { width, height } = picture ? textureSize(picture, moment) : moment;
    return [Math.min(width, moment.width), Math.min(height, moment.height)];
  }

  private stored(): GPUTexture | undefined {
    return this.scene.picture ? this.runs.resources.texture(this.scene.picture) : undefined;
  }

  private async texel(pixel: Pixel): Promise<number[] | null> {
    const stored = this.stored();
    return stored ? readTexel(this.runs.device, stored, pixel) : null;
  }
}
