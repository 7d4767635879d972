import type { Captured } from "../instrument/capture";
import { CAPTURE_SLOT } from "../instrument/slots";
import { invocationCounts, workgroupCounts } from "../scene/dispatch";
import type { PixelReport, Report } from "../scene/results";
import type { ComputeScene, Moment, Pixel, Triple } from "../scene/scene";
import { at } from "../text/lists";
import { Bindings } from "./bindings";
import { readTexel } from "./read-back";
import type { Commands, Pipeline, Runs } from "./runs";

/** Every question is put to a whole dispatch, since an invocation may read what any other wrote. */
export class Dispatching implements Pipeline {
  private constructor(
    private readonly runs: Runs,
    private readonly scene: ComputeScene,
    private readonly bindings: Bindings,
    private readonly pipeline: GPUComputePipeline,
  ) {}

  static async create(
    runs: Runs,
    scene: ComputeScene,
    compute: GPUProgrammableStage,
  ): Promise<Dispatching> {
    const [{ device, instrumented }, { COMPUTE }] = [runs, GPUShaderStage];
    const bindings = new Bindings(
      device,
      scene,
      [[COMPUTE, instrumented.main]],
      [{ binding: CAPTURE_SLOT, visibility: COMPUTE, type: "storage" }],
    );
    const pipeline = await device.createComputePipelineAsync({ layout: bindings.layout, compute });
    return new Dispatching(runs, scene, bindings, pipeline);
  }

  frame(moment: Moment, picture?: GPUTexture): Commands {
    return (encoder) => {
      const { resources, capture } = this.runs;
      const pass = encoder.beginComputePass();
      pass.setPipeline(this.pipeline);
      pass.setBindGroup(0, this.bindings.group(resources, [capture]));
      pass.dispatchWorkgroups(...workgroupCounts(this.scene, moment));
      pass.end();
      // A scene with no picture never draws to the texture, which therefore holds zeros.
      const stored = this.stored();
      if (picture && stored) resources.copier.copy(encoder, stored, picture);
    };
  }

  /** Of several invocations that stored the texel, this reports on the one with the greatest id. */
  async probe(moment: Moment, pixel: Pixel): Promise<PixelReport> {
    if (!this.scene.picture) return { color: null, ...this.runs.emptyReport };
    const [key] = (await this.runs.ask(moment, { pixel }, this.frame(moment))).latest;
    if (!key) return { color: await this.texel(pixel), ...this.runs.emptyReport };

    const [width, height] = invocationCounts(this.scene, moment);
    const row = Math.floor((key - 1) / width);
    const invocation = [(key - 1) % width, row % height, Math.floor(row / height)] as const;
    const { report, latest } = await this.log(moment, invocation, pixel);
    // Where atomics hand out the work, another may have stored it this time.
    const hasRivals = latest.length !== 1 || latest[0] !== key;
    return { color: await this.texel(pixel), ...report, writer: { invocation, hasRivals } };
  }

  async invocation(moment: Moment, id: Triple): Promise<Report> {
    const counts = invocationCounts(this.scene, moment);
    const runs = id.every(
      (part, axis) => Number.isInteger(part) && part >= 0 && part < at(counts, axis),
    );
    return runs ? (await this.log(moment, id)).report : this.runs.emptyReport;
  }

  private log(moment: Moment, [x, y, z]: Triple, pixel?: Pixel): Promise<Captured> {
    const [[width, height], size] = [
      invocationCounts(this.scene, moment),
      this.scene.workgroupSize,
    ];
    const chosen = (z * height + y) * width + x + 1;
    const group = (part: number, axis: number): number => Math.floor(part / at(size, axis));
    const chosenGroup = [group(x, 0), group(y, 1), group(z, 2)] as const;
    return this.runs.ask(moment, { pixel, chosen, chosenGroup }, this.frame(moment));
  }

  private stored(): GPUTexture | undefined {
    return this.scene.picture ? this.runs.resources.texture(this.scene.picture) : undefined;
  }

  private async texel(pixel: Pixel): Promise<number[] | null> {
    const stored = this.stored();
    if (!stored || pixel[0] >= stored.width || pixel[1] >= stored.height) return null;
    return readTexel(this.runs.device, stored, pixel);
  }
}
