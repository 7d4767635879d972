import type { StageModule } from "../instrument/instrumented";
import { meshWords } from "../instrument/mesh";
import { CAPTURE_SLOT, MESH_SLOT } from "../instrument/slots";
import { type Fragment, MAX_FRAGMENTS, type PixelReport } from "../scene/results";
import type { DrawScene, Moment, Pixel } from "../scene/scene";
import { vertexData } from "../scene/vertex-data";
import { at } from "../text/lists";
import { Bindings } from "./bindings";
import { readTexel } from "./read-back";
import type { Commands, Pipeline, Runs } from "./runs";
import { PICTURE_FORMAT, Target } from "./target";
import { clearedDepth } from "./texel-copy";

const DEPTH_FORMAT = "depth32float";
/** That of the one triangle which fills the picture. */
const ONLY_KEY = 1;

/** One pipeline draws both frames and probes, so a probe tells of the very picture. */
export class Drawing implements Pipeline {
  readonly mesh: GPUBuffer;
  private readonly triangleCount: number;
  /** A probe's picture is never shown. */
  private readonly unseen: Target;
  private readonly depths: Target;

  private constructor(
    private readonly runs: Runs,
    private readonly scene: DrawScene,
    private readonly bindings: Bindings,
    private readonly pipeline: GPURenderPipeline,
  ) {
    const [{ device }, { geometry }] = [runs, scene];
    const words = geometry ? meshWords(geometry) : new Uint32Array(1);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    this.mesh = device.createBuffer({ label: "mesh", size: words.byteLength, usage });
    device.queue.writeBuffer(this.mesh, 0, words);
    this.triangleCount = geometry ? vertexData(geometry).indices.length / 3 : 1;
    [this.unseen, this.depths] = [new Target(device), new Target(device, DEPTH_FORMAT)];
  }

  /** Both lists have the fragment stage, and then the vertex stage. */
  static async create(
    runs: Runs,
    scene: DrawScene,
    modules: readonly StageModule[],
    stages: readonly GPUProgrammableStage[],
  ): Promise<Drawing> {
    const [{ device }, { geometry }, { FRAGMENT, VERTEX }] = [runs, scene, GPUShaderStage];
    const bindings = new Bindings(
      device,
      scene,
      [
        [FRAGMENT, at(modules, 0)],
        [VERTEX, at(modules, 1)],
      ],
      [
        { binding: CAPTURE_SLOT, visibility: FRAGMENT, type: "storage" },
        { binding: MESH_SLOT, visibility: geometry ? VERTEX : 0, type: "read-only-storage" },
      ],
    );
    const pipeline = await device.createRenderPipelineAsync({
      layout: bindings.layout,
      fragment: { ...at(stages, 0), targets: [{ format: PICTURE_FORMAT }] },
      vertex: at(stages, 1),
      primitive: { cullMode: geometry?.cull ?? "none" },
      depthStencil: geometry && {
        format: DEPTH_FORMAT,
        depthWriteEnabled: true,
        depthCompare: geometry.depth,
      },
    });
    return new Drawing(runs, scene, bindings, pipeline);
  }

  frame(moment: Moment, picture?: GPUTexture): Commands {
    return (encoder) => {
      const pass = this.begin(encoder, moment, picture ?? this.unseen.sized(moment), "clear");
      this.drawAll(pass);
      pass.end();
    };
  }

  /** Reports on the fragment that shows, or else on the last one that ran. */
  async probe(moment: Moment, pixel: Pixel): Promise<PixelReport> {
    const { geometry, output } = this.scene;
    const wanted = geometry ? await this.keysAt(moment, pixel) : { keys: [ONLY_KEY], dropped: 0 };
    const { keys, dropped } = wanted;
    const [chosen] = keys;
    if (chosen === undefined) return { color: null, ...this.runs.emptyReport };

    const question = { pixel, chosen, wanted: keys };
    const captured = await this.runs.ask(moment, question, this.probing(moment, pixel, keys));
    const fragments = keys.map((key, place) => ({
      ...this.primitiveOf(key),
      ...captured.outcome(place, output),
    }));
    const report = { color: at(fragments, 0).color, ...captured.report };
    if (!geometry) return report;
    return { ...report, coverage: { fragments, dropped, inputs: captured.inputs } };
  }

  destroy(): void {
    for (const owned of [this.mesh, this.unseen, this.depths]) owned.destroy();
  }

  /** The fragment that shows, and then the others from the last drawn to the first. */
  private async keysAt(moment: Moment, pixel: Pixel): Promise<{ keys: number[]; dropped: number }> {
    const [{ latest, listed }, [high = 0, low = 0]] = await Promise.all([
      this.runs.ask(moment, { pixel }, this.probing(moment, pixel)),
      readTexel(this.runs.device, this.unseen.sized(moment), pixel),
    ]);
    const shown = high * 0x10000 + low;
    const keys = [...new Set(shown ? [shown, ...latest] : latest)].slice(0, MAX_FRAGMENTS);
    return { keys, dropped: listed - keys.length };
  }

  /** A stage that writes to memory may read what other fragments wrote, so all of them must run. */
  private probing(moment: Moment, pixel: Pixel, keys?: readonly number[]): Commands {
    const isAlone = this.runs.resources.writable.length === 0;
    return (encoder) => {
      const pass = this.begin(encoder, moment, this.unseen.sized(moment), keys ? "load" : "clear");
      if (isAlone) pass.setScissorRect(...pixel, 1, 1);
      if (isAlone && keys) {
        for (const { instance, triangle } of keys.map((key) => this.primitiveOf(key)))
          pass.draw(3, 1, 3 * triangle, instance);
      } else this.drawAll(pass);
      pass.end();
    };
  }

  private primitiveOf(key: number): Pick<Fragment, "instance" | "triangle"> {
    const { triangleCount } = this;
    return { instance: Math.floor((key - 1) / triangleCount), triangle: (key - 1) % triangleCount };
  }

  /** With no index buffer, so that a vertex knows which triangle it is in. */
  private drawAll(pass: GPURenderPassEncoder): void {
    pass.draw(3 * this.triangleCount, this.scene.geometry?.instances ?? 1);
  }

  private begin(
    encoder: GPUCommandEncoder,
    moment: Moment,
    picture: GPUTexture,
    loadOp: GPULoadOp,
  ): GPURenderPassEncoder {
    const [{ geometry }, { resources, capture }] = [this.scene, this.runs];
    const farthest = geometry?.depth === "greater-equal" ? 0 : 1;
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: picture.createView(), loadOp, storeOp: "store" }],
      depthStencilAttachment:
        geometry && clearedDepth(this.depths.sized(moment).createView(), farthest),
    });
    pass.setPipeline(this.pipeline);
    pass.setBindGroup(0, this.bindings.group(resources, [capture, this.mesh]));
    return pass;
  }
}
