import { type Scalar, type Type, scalarCount, scalarsOf } from "../ops/types";
import { toWord } from "../ops/words";
import type { Geometry } from "../scene/scene";
import { type VertexData, vertexData } from "../scene/vertex-data";
import { at, times } from "../text/lists";

const FULL_SCREEN: VertexData = { vertexCount: 3, attributes: [], indices: [0, 1, 2] };

const FORMAT_STEMS: Partial<Record<Scalar, string>> = { u32: "uint32", i32: "sint32" };

/** A scene's triangles on the GPU, with all attributes in one buffer. */
export class Mesh {
  readonly layouts: GPUVertexBufferLayout[];
  private readonly geometry: VertexData;
  readonly triangleCount: number;
  private readonly vertices: GPUBuffer;
  private readonly indices: GPUBuffer;
  /** The arguments of an indirect draw, of which the second is the number of instances. */
  private readonly repeat: GPUBuffer;

  constructor(
    private readonly device: GPUDevice,
    geometry?: Geometry,
  ) {
    this.geometry = geometry ? vertexData(geometry) : FULL_SCREEN;
    const { attributes, indices, vertexCount } = this.geometry;
    let arrayStride = 0;
    const placed = attributes.map(({ field: { io, type } }) => {
      const offset = arrayStride;
      arrayStride += scalarCount(type) * 4;
      return { shaderLocation: io.location ?? 0, offset, format: formatOf(type) };
    });
    this.layouts = placed.length > 0 ? [{ arrayStride, attributes: placed }] : [];
    this.triangleCount = indices.length / 3;

    const words = times(vertexCount, () => 0).flatMap((_, vertex) =>
      attributes.flatMap(({ field, values }) =>
        scalarsOf(field.type).map((scalar, index) =>
          toWord(values[vertex * scalarCount(field.type) + index] ?? 0, scalar),
        ),
      ),
    );
    const { VERTEX, INDEX, INDIRECT, COPY_DST } = GPUBufferUsage;
    this.vertices = device.createBuffer({
      label: "vertices",
      size: words.length * 4,
      usage: VERTEX | COPY_DST,
    });
    this.indices = device.createBuffer({
      label: "indices",
      size: indices.length * 4,
      usage: INDEX | COPY_DST,
    });
    this.repeat = device.createBuffer({ label: "repeat", size: 20, usage: INDIRECT | COPY_DST });
    device.queue.writeBuffer(this.repeat, 0, Uint32Array.of(indices.length));
    if (words.length > 0) device.queue.writeBuffer(this.vertices, 0, new Uint32Array(words));
  }

  /**
   * Draws every triangle, or one alone. The others then shrink to a point, so that it keeps its
   * `primitive_index`. The pass must be submitted before the next draw.
   */
  draw(pass: GPURenderPassEncoder, only?: number): void {
    const isShown = (position: number): boolean =>
      only === undefined || Math.floor(position / 3) === only;
    const indices = Uint32Array.from(this.geometry.indices, (index, position) =>
      isShown(position) ? index : 0,
    );
    this.device.queue.writeBuffer(this.indices, 0, indices);
    this.bind(pass);
    pass.drawIndexed(indices.length);
  }

  /** Takes from a word on the GPU how many times `redraw` draws, so that nobody waits to read it. */
  setRedraws(encoder: GPUCommandEncoder, source: GPUBuffer, offset: number): void {
    encoder.copyBufferToBuffer(source, offset, this.repeat, 4, 4);
  }

  redraw(pass: GPURenderPassEncoder): void {
    this.bind(pass);
    pass.drawIndexedIndirect(this.repeat, 0);
  }

  destroy(): void {
    for (const buffer of [this.vertices, this.indices, this.repeat]) buffer.destroy();
  }

  private bind(pass: GPURenderPassEncoder): void {
    if (this.layouts.length > 0) pass.setVertexBuffer(0, this.vertices);
    pass.setIndexBuffer(this.indices, "uint32");
  }
}

function formatOf(type: Type): GPUVertexFormat {
  const scalars = scalarsOf(type);
  const stem = FORMAT_STEMS[at(scalars, 0)] ?? "float32";
  return (scalars.length > 1 ? `${stem}x${scalars.length}` : stem) as GPUVertexFormat;
}
