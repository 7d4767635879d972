import type { PlacedLabel } from "../digits/label";
import { labelQuads, type Quad } from "../digits/quads";
import { DIGITS_WGSL, KIND_CODES } from "../digits/wgsl";

/** Where each member of `lens_Quad` in draw.wgsl starts, in bytes. */
const OFFSETS = { box: 0, targetSize: 16, colour: 24, style: 36, content: 48 };
const QUAD_BYTES = 64;

const QUAD_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: QUAD_BYTES,
  stepMode: "instance",
  attributes: [
    { shaderLocation: 0, offset: OFFSETS.box, format: "float32x4" },
    { shaderLocation: 1, offset: OFFSETS.targetSize, format: "float32x2" },
    { shaderLocation: 2, offset: OFFSETS.colour, format: "float32x3" },
    { shaderLocation: 3, offset: OFFSETS.style, format: "uint32x3" },
    { shaderLocation: 4, offset: OFFSETS.content, format: "uint32x4" },
  ],
};

const MAX_DRAWS_PER_SUBMIT = 16;
const MIN_RING_BYTES = 64 * 1024;

/** Draws labels over whatever a render pass holds. Numbers reach the GPU as raw bits. */
export class LabelPass {
  /**
   * Writes to a buffer land before the commands of the next submit, so each draw takes a fresh
   * stretch of the newest ring. Outgrown rings stay, as unsubmitted commands may still use them.
   */
  private readonly rings: GPUBuffer[] = [];
  private nextOffset = 0;

  private constructor(
    private readonly device: GPUDevice,
    private readonly pipeline: GPURenderPipeline,
  ) {}

  static async create(device: GPUDevice, format: GPUTextureFormat): Promise<LabelPass> {
    const module = device.createShaderModule({ label: "digits", code: DIGITS_WGSL });
    const pipeline = await device.createRenderPipelineAsync({
      label: "digits",
      layout: "auto",
      vertex: { module, entryPoint: "lens_label_vertex", buffers: [QUAD_LAYOUT] },
      fragment: { module, entryPoint: "lens_label_fragment", targets: [{ format }] },
      primitive: { topology: "triangle-strip" },
    });
    return new LabelPass(device, pipeline);
  }

  /**
   * `pass` has one single-sampled colour attachment of size `target`, no depth, and its default
   * viewport. Up to 16 labels may be drawn between one submit and the next.
   */
  draw(pass: GPURenderPassEncoder, placed: PlacedLabel, target: readonly [number, number]): void {
    const quads = labelQuads(placed);
    if (quads.length === 0) return;
    const data = encodeQuads(quads, placed.scale, target);
    const { buffer, offset } = this.reserve(data.byteLength);
    this.device.queue.writeBuffer(buffer, offset, data);
    pass.setPipeline(this.pipeline);
    pass.setVertexBuffer(0, buffer, offset, data.byteLength);
    pass.draw(4, quads.length);
  }

  destroy(): void {
    for (const ring of this.rings.splice(0)) ring.destroy();
  }

  private reserve(size: number): { buffer: GPUBuffer; offset: number } {
    // Going round wastes up to one draw's worth at the ring's end.
    const needed = Math.max(MIN_RING_BYTES, size * (MAX_DRAWS_PER_SUBMIT + 1));
    let buffer = this.rings.at(-1);
    if (!buffer || buffer.size < needed) {
      buffer = this.device.createBuffer({
        label: "label quads",
        size: 2 ** Math.ceil(Math.log2(needed)),
        usage: GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST,
      });
      this.rings.push(buffer);
      this.nextOffset = 0;
    }
    const offset = this.nextOffset + size <= buffer.size ? this.nextOffset : 0;
    this.nextOffset = offset + size;
    return { buffer, offset };
  }
}

function encodeQuads(quads: Quad[], scale: number, target: readonly [number, number]): ArrayBuffer {
  const data = new ArrayBuffer(quads.length * QUAD_BYTES);
  const floats = new Float32Array(data);
  const integers = new Uint32Array(data);
  const bytes = new Uint8Array(data);
  for (const [index, quad] of quads.entries()) {
    const start = index * QUAD_BYTES;
    const at = (offset: number): number => (start + offset) / 4;
    const precision = "precision" in quad ? quad.precision : 0;
    floats.set([quad.x, quad.y, quad.width, quad.height], at(OFFSETS.box));
    floats.set(target, at(OFFSETS.targetSize));
    floats.set(quad.colour, at(OFFSETS.colour));
    integers.set([KIND_CODES[quad.kind], precision, scale], at(OFFSETS.style));
    if (quad.kind === "text") {
      const codes = Array.from(quad.text, (character) => character.charCodeAt(0));
      bytes.set(codes, start + OFFSETS.content);
    } else if (quad.kind !== "fill") {
      integers.set([quad.bits, quad.start], at(OFFSETS.content));
    }
  }
  return data;
}
