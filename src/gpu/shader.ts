import {
  REDRAWS_OFFSET,
  captureHeader,
  readCappedLoops,
  readFragmentCount,
  readReport,
} from "../instrument/capture";
import type { Instrumented, StageModule } from "../instrument/instrumented";
import type { Frame, LoopIndex, PixelReport } from "../scene/results";
import type { Moment, Pixel, Scene } from "../scene/scene";
import { variableValue } from "../scene/values";
import { type Diagnostic, messageOf } from "../text/diagnostic";
import { at } from "../text/lists";
import { Bindings } from "./bindings";
import { checked } from "./checked";
import { compileModules } from "./compile";
import { Mesh } from "./mesh";
import { readBuffer, readTexture } from "./read-back";
import { PICTURE_FORMAT, Target } from "./target";

/** The GPU engine. One pipeline draws both frames and probes, so a probe tells of the very picture. */
export class GpuShader {
  private readonly frames: Target;
  private readonly probes: Target;

  private constructor(
    private readonly device: GPUDevice,
    private readonly instrumented: Instrumented,
    private readonly pipeline: GPURenderPipeline,
    private readonly bindings: Bindings,
    private readonly mesh: Mesh,
  ) {
    [this.frames, this.probes] = [new Target(device), new Target(device)];
  }

  /** There is no shader if the diagnostics, whose spans are in the user's own text, hold an error. */
  static async compile(
    device: GPUDevice,
    instrumented: Instrumented,
  ): Promise<{ shader?: GpuShader; diagnostics: Diagnostic[] }> {
    const { modules, diagnostics } = await compileModules(device, instrumented);
    if (!modules) return { diagnostics };
    const { scene, capture, entrySpan } = instrumented;
    const owned: { destroy(): void }[] = [];
    try {
      const shader = await checked(device, async () => {
        const [bindings, mesh] = [
          new Bindings(device, scene, capture),
          new Mesh(device, scene.kind === "draw" ? scene.geometry : undefined),
        ];
        owned.push(bindings, mesh);
        const pipeline = await device.createRenderPipelineAsync({
          layout: bindings.layout,
          vertex: { ...stageOf(modules.vertex, instrumented.vertex, scene), buffers: mesh.layouts },
          fragment: {
            ...stageOf(modules.fragment, instrumented.main, scene),
            targets: [{ format: PICTURE_FORMAT }],
          },
        });
        return new GpuShader(device, instrumented, pipeline, bindings, mesh);
      });
      return { shader, diagnostics };
    } catch (error) {
      for (const resource of owned) resource.destroy();
      // Dawn ends with the calls that it was in, which say nothing of the shader.
      const [reason = ""] = messageOf(error).split(/\n\s*(?:- While|at) /);
      const message = `The GPU cannot run this shader: ${reason.trim()}`;
      return { diagnostics: [...diagnostics, { severity: "error", message, span: entrySpan }] };
    }
  }

  /**
   * Submits one frame. The picture has zeros where nothing was drawn, and lasts until a draw at
   * another size. `cappedLoops` settles when the frame is done, and rejects if it was not drawn.
   */
  draw(moment: Moment): { picture: GPUTexture; cappedLoops: Promise<LoopIndex[]> } {
    const { capture } = this.instrumented;
    const header = checked(this.device, () => {
      this.submit(moment);
      return readBuffer(this.device, this.bindings.capture, capture.headerLength * 4);
    });
    return {
      picture: this.frames.sized(moment),
      cappedLoops: header.then((bytes) => readCappedLoops(capture, new Uint32Array(bytes))),
    };
  }

  async render(moment: Moment): Promise<Frame> {
    const { picture, cappedLoops } = this.draw(moment);
    const [loops, bytes] = await Promise.all([
      cappedLoops,
      checked(this.device, () => readTexture(this.device, picture, 16)),
    ]);
    return { pixels: new Float32Array(bytes), cappedLoops: loops };
  }

  /** Reports on the fragment that shows, or else on the topmost one that was discarded. */
  async probe(moment: Moment, pixel: Pixel): Promise<PixelReport> {
    const together = await this.capture(moment, pixel);
    if (readFragmentCount(together) <= 1) return readReport(this.instrumented, together);

    // Overlapping fragments wrote over one another, so each triangle is asked by itself.
    const discarded: PixelReport[] = [];
    for (let triangle = this.mesh.triangleCount - 1; triangle >= 0; triangle--) {
      const words = await this.capture(moment, pixel, triangle);
      if (readFragmentCount(words) === 0) continue;
      const report = readReport(this.instrumented, words);
      if (report.color) return report;
      discarded.push(report);
    }
    return at(discarded, 0);
  }

  destroy(): void {
    for (const resource of [this.frames, this.probes, this.bindings, this.mesh]) resource.destroy();
  }

  private async capture(moment: Moment, pixel: Pixel, triangle?: number): Promise<Uint32Array> {
    const bytes = await checked(this.device, () => {
      this.submit(moment, pixel, triangle);
      return readBuffer(this.device, this.bindings.capture, this.bindings.capture.size);
    });
    return new Uint32Array(bytes);
  }

  private submit(moment: Moment, probed?: Pixel, triangle?: number): void {
    const { device, bindings } = this;
    const header = captureHeader(this.instrumented.capture, moment, probed !== undefined);
    bindings.writeUniforms(moment);
    device.queue.writeBuffer(bindings.capture, 0, header);

    const encoder = device.createCommandEncoder();
    // A probe's own picture is never looked at. It is there to give positions their meaning.
    const view = (probed ? this.probes : this.frames).sized(moment).createView();
    const begin = (loadOp: GPULoadOp): GPURenderPassEncoder => {
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view, loadOp, storeOp: "store" }],
      });
      pass.setPipeline(this.pipeline);
      bindings.bind(pass);
      return pass;
    };
    if (probed) encoder.clearBuffer(bindings.capture, header.byteLength);
    const pass = begin(probed ? "load" : "clear");
    if (probed) pass.setScissorRect(...probed, 1, 1);
    this.mesh.draw(pass, triangle);
    pass.end();

    // Pixels drawn before a runaway loop was known gave it more passes, and would show as blocks.
    if (!probed) {
      this.mesh.setRedraws(encoder, bindings.capture, REDRAWS_OFFSET);
      const again = begin("load");
      this.mesh.redraw(again);
      again.end();
    }
    device.queue.submit([encoder.finish()]);
  }
}

/** An override follows nothing that changes, so any moment gives its value. */
const ANY_MOMENT: Moment = { width: 1, height: 1, time: 0 };

function stageOf(
  module: GPUShaderModule,
  { entry, overrideKeys }: StageModule,
  scene: Scene,
): GPUProgrammableStage {
  const keys = new Map(overrideKeys);
  const constants = scene.variables.flatMap((variable): [string, number][] => {
    const key = keys.get(variable.name);
    return key === undefined ? [] : [[key, at(variableValue(scene, variable, ANY_MOMENT), 0)]];
  });
  return { module, entryPoint: entry, constants: Object.fromEntries(constants) };
}
