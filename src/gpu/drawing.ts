import { SHOWN_BYTE } from "../instrument/capture";
import type { StageModule } from "../instrument/instrumented";
import { firstIndexWord, meshWords } from "../instrument/mesh";
import { inRole } from "../instrument/roles";
import { CAPTURE_SLOT, MESH_SLOT } from "../instrument/slots";
import { type Fragment, MAX_FRAGMENTS, type PixelReport } from "../scene/results";
import type { DrawScene, Moment, Pixel } from "../scene/scene";
import { vertexData } from "../scene/vertex-data";
import { at } from "../text/lists";
import { Bindings } from "./bindings";
import { compileLater } from "./compile";
import type { Commands, Pipeline, ReadyRole, Runs } from "./runs";
import { PICTURE_FORMAT, Target, viewOf } from "./target";
import { clearedDepth } from "./texel-copy";
import type { Valuing } from "./value-runs";

const DEPTH_FORMAT = "depth32float";
/** Two floats hold a key. */
const KEY_FORMAT = "rg32float";
/** That of the one triangle which fills the picture. */
const ONLY_KEY = 1;

type Stages = Record<ReadyRole | "vertex", GPUProgrammableStage>;

/** A pipeline, and whether it is drawn with the index buffer. */
interface Drawer {
  readonly pipeline: GPURenderPipeline;
  readonly isIndexed: boolean;
}

type DrawerMaker = (
  fragment: GPUProgrammableStage,
  format: GPUTextureFormat,
  indexedEntry?: string,
) => Promise<Drawer>;

/** Draws frames, probes and values, each with a pipeline of its own. */
export class Drawing implements Pipeline {
  readonly mesh: GPUBuffer;
  private readonly triangleCount: number;
  /** A probe's picture is never shown. */
  private readonly unseen: Target;
  private readonly keys: Target;
  private readonly depths: Target;

  private constructor(
    private readonly runs: Runs,
    private readonly scene: DrawScene,
    private readonly bindings: Bindings,
    private readonly drawers: Record<ReadyRole, Drawer>,
    private readonly makeDrawer: DrawerMaker,
  ) {
    const [{ device }, { geometry }] = [runs, scene];
    const words = geometry ? meshWords(geometry) : new Uint32Array(1);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.INDEX | GPUBufferUsage.COPY_DST;
    this.mesh = device.createBuffer({ label: "mesh", size: words.byteLength, usage });
    device.queue.writeBuffer(this.mesh, 0, words);
    this.triangleCount = geometry ? vertexData(geometry).indices.length / 3 : 1;
    [this.unseen, this.depths] = [new Target(device), new Target(device, DEPTH_FORMAT)];
    this.keys = new Target(device, KEY_FORMAT);
  }

  static async create(
    runs: Runs,
    scene: DrawScene,
    vertexModule: StageModule,
    stages: Stages,
  ): Promise<Drawing> {
    const [{ device }, { geometry }, { FRAGMENT, VERTEX }] = [runs, scene, GPUShaderStage];
    const bindings = new Bindings(
      device,
      scene,
      [
        [FRAGMENT, runs.instrumented.main],
        [VERTEX, vertexModule],
      ],
      [
        { binding: CAPTURE_SLOT, visibility: FRAGMENT, type: "storage" },
        { binding: MESH_SLOT, visibility: geometry ? VERTEX : 0, type: "read-only-storage" },
      ],
    );
    const makeDrawer: DrawerMaker = async (fragment, format, indexedEntry) => ({
      isIndexed: indexedEntry !== undefined,
      pipeline: await device.createRenderPipelineAsync({
        layout: bindings.layout,
        fragment: { ...fragment, targets: [{ format }] },
        vertex: { ...stages.vertex, entryPoint: indexedEntry ?? vertexModule.entry },
        primitive: { cullMode: geometry?.cull ?? "none" },
        depthStencil: geometry && {
          format: DEPTH_FORMAT,
          depthWriteEnabled: true,
          depthCompare: geometry.depth,
        },
      }),
    });
    const [frame, probe] = await Promise.all([
      makeDrawer(stages.frame, PICTURE_FORMAT, vertexModule.indexedEntry),
      makeDrawer(stages.probe, PICTURE_FORMAT),
    ]);
    return new Drawing(runs, scene, bindings, { frame, probe }, makeDrawer);
  }

  frame(moment: Moment, picture?: GPUTexture): Commands {
    return (encoder, role) => {
      const drawer = this.drawers[role];
      const pass = this.begin(
        encoder,
        moment,
        drawer,
        picture ?? this.unseen.sized(moment),
        "clear",
      );
      this.drawAll(pass, drawer);
      pass.end();
    };
  }

  rehearsal(moment: Moment): Commands {
    return (encoder, role) => {
      const drawer = this.drawers[role];
      const pass = this.begin(encoder, moment, drawer, this.unseen.sized(moment), "load");
      pass.setScissorRect(0, 0, 0, 0);
      this.drawAll(pass, drawer, Math.min(1, this.triangleCount), 1);
      pass.end();
    };
  }

  async valuing(): Promise<Valuing> {
    const { device, instrumented } = this.runs;
    const fragment = await compileLater(device, instrumented, inRole(instrumented.main, "values"));
    const drawer = await this.makeDrawer(fragment, KEY_FORMAT);
    return (moment, planes) => {
      const take = (encoder: GPUCommandEncoder, buffer: GPUBuffer): void => {
        const pass = this.begin(encoder, moment, drawer, this.keys.sized(moment), "clear", buffer);
        this.drawAll(pass, drawer);
        pass.end();
      };
      if (!this.scene.geometry) return { spareLength: 0, take };
      const list = (encoder: GPUCommandEncoder, buffer: GPUBuffer): void => {
        take(encoder, buffer);
        const place = {
          buffer,
          offset: planes.byteOf(planes.spare),
          bytesPerRow: 4 * planes.spareRow,
        };
        encoder.copyTextureToBuffer({ texture: this.keys.sized(moment) }, place, [
          moment.width,
          moment.height,
        ]);
      };
      return { spareLength: planes.spareRow * moment.height, list, take };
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
    for (const owned of [this.mesh, this.unseen, this.keys, this.depths]) owned.destroy();
  }

  /** The fragment that shows, and then the others from the last drawn to the first. */
  private async keysAt(moment: Moment, pixel: Pixel): Promise<{ keys: number[]; dropped: number }> {
    const { capture } = this.runs;
    const [texel, place] = [
      { texture: this.unseen.sized(moment), origin: [...pixel] },
      { buffer: capture, offset: SHOWN_BYTE },
    ];
    const { latest, listed, shown } = await this.runs.ask(moment, { pixel }, (encoder, role) => {
      encoder.copyBufferToTexture(place, texel, [1, 1]);
      this.probing(moment, pixel)(encoder, role);
      encoder.copyTextureToBuffer(texel, place, [1, 1]);
    });
    const keys = [...new Set(shown ? [shown, ...latest] : latest)].slice(0, MAX_FRAGMENTS);
    return { keys, dropped: listed - keys.length };
  }

  /** A stage that writes to memory may read what other fragments wrote, so all of them must run. */
  private probing(moment: Moment, pixel: Pixel, keys?: readonly number[]): Commands {
    const isAlone = this.runs.resources.writable.length === 0;
    return (encoder) => {
      const { probe } = this.drawers;
      const pass = this.begin(encoder, moment, probe, this.unseen.sized(moment), "load");
      if (isAlone) pass.setScissorRect(...pixel, 1, 1);
      if (isAlone && keys) {
        for (const { instance, triangle } of keys.map((key) => this.primitiveOf(key)))
          pass.draw(3, 1, 3 * triangle, instance);
      } else this.drawAll(pass, probe);
      pass.end();
    };
  }

  private primitiveOf(key: number): Pick<Fragment, "instance" | "triangle"> {
    const { triangleCount } = this;
    return { instance: Math.floor((key - 1) / triangleCount), triangle: (key - 1) % triangleCount };
  }

  /** With no index buffer, a vertex knows which triangle it is in. */
  private drawAll(
    pass: GPURenderPassEncoder,
    { isIndexed }: Drawer,
    triangles = this.triangleCount,
    instances = this.scene.geometry?.instances ?? 1,
  ): void {
    const { geometry } = this.scene;
    if (isIndexed && geometry) {
      pass.setIndexBuffer(this.mesh, "uint32", 4 * firstIndexWord(geometry));
      pass.drawIndexed(3 * triangles, instances);
    } else pass.draw(3 * triangles, instances);
  }

  private begin(
    encoder: GPUCommandEncoder,
    moment: Moment,
    { pipeline }: Drawer,
    picture: GPUTexture,
    loadOp: GPULoadOp,
    capture = this.runs.capture,
  ): GPURenderPassEncoder {
    const [{ geometry }, { resources }] = [this.scene, this.runs];
    const farthest = geometry?.depth === "greater-equal" ? 0 : 1;
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: viewOf(picture), loadOp, storeOp: "store" }],
      depthStencilAttachment: geometry && clearedDepth(viewOf(this.depths.sized(moment)), farthest),
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.bindings.group(resources, [capture, this.mesh]));
    return pass;
  }
}
