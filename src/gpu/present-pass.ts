import type { Rgb } from "../digits/plate";
import type { Rectangle } from "../scene/scene";
import PRESENT_WGSL from "./present.wgsl";

/** Where a picture lies on a target, in the target's pixels. */
export interface Framing {
  readonly target: readonly [width: number, height: number];
  /** The picture's top left, on a whole pixel. */
  readonly origin: readonly [x: number, y: number];
  /** Target pixels for each pixel of the picture. */
  readonly scale: number;
}

/** Three thin rings round a box: black, the colour, and black again, so that it shows on anything. */
export interface Marker {
  readonly box: Rectangle;
  readonly color: Rgb;
}

/** Target pixels left clear between a marker's box and its rings. */
export const MARKER_GAP = 1;

/** The chequers that show where nothing was drawn. */
export const BACKDROP = { side: 8, greys: [0.4, 0.5] } as const;

const VIEW_BYTES = 64;

/** Shows a float picture with crisp pixels. The target is left transparent around it. */
export class PresentPass {
  private readonly view: GPUBuffer;

  private constructor(
    private readonly device: GPUDevice,
    private readonly pipeline: GPURenderPipeline,
  ) {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.view = device.createBuffer({ label: "present view", size: VIEW_BYTES, usage });
  }

  static async create(device: GPUDevice, format: GPUTextureFormat): Promise<PresentPass> {
    const module = device.createShaderModule({ label: "present", code: PRESENT_WGSL });
    const visibility = GPUShaderStage.FRAGMENT;
    const bindings = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility, buffer: {} },
        { binding: 1, visibility, texture: { sampleType: "unfilterable-float" } },
      ],
    });
    const pipeline = await device.createRenderPipelineAsync({
      label: "present",
      layout: device.createPipelineLayout({ bindGroupLayouts: [bindings] }),
      vertex: { module, entryPoint: "cover" },
      fragment: { module, entryPoint: "present", targets: [{ format }] },
    });
    return new PresentPass(device, pipeline);
  }

  /** At most once between one submit and the next. */
  draw(
    pass: GPURenderPassEncoder,
    picture: GPUTexture,
    framing: Framing,
    marker?: Marker,
    isLinear = false,
  ): void {
    this.device.queue.writeBuffer(this.view, 0, encodeView(framing, marker, isLinear));
    const bindings = this.device.createBindGroup({
      layout: this.pipeline.getBindGroupLayout(0),
      entries: [
        { binding: 0, resource: { buffer: this.view } },
        { binding: 1, resource: picture.createView() },
      ],
    });
    pass.setPipeline(this.pipeline);
    pass.setBindGroup(0, bindings);
    pass.draw(3);
  }

  destroy(): void {
    this.view.destroy();
  }
}

/** In the order of `View` in present.wgsl. */
function encodeView(
  { origin, scale }: Framing,
  marker: Marker | undefined,
  isLinear: boolean,
): Float32Array<ArrayBuffer> {
  const { x = 0, y = 0, width = 0, height = 0 } = marker?.box ?? {};
  return Float32Array.of(
    ...origin,
    scale,
    BACKDROP.side,
    ...[x, y, x + width, y + height],
    ...(marker ? [...marker.color, 1] : [0, 0, 0, 0]),
    ...BACKDROP.greys,
    MARKER_GAP,
    Number(isLinear),
  );
}
