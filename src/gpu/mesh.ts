import { type Scalar, type Type, scalarCount, scalarsOf } from "../ops/types";
import { toWord } from "../ops/words";
import type { Geometry } from "../scene/scene";
import { at } from "../text/lists";

const FULL_SCREEN: Omit<Geometry, "vertex"> = { attributes: [], indices: [0, 1, 2] };

const FORMAT_STEMS: Partial<Record<Scalar, string>> = { u32: "uint32", i32: "sint32" };

/** A scene's triangles on the GPU, with all attributes in one buffer. */
export class Mesh {
  readonly layouts: readonly GPUVertexBufferLayout[];
  readonly triangleCount: number;
  private readonly vertices: GPUBuffer;
  private readonly indices: GPUBuffer;

  constructor(
    private readonly device: GPUDevice,
    private readonly geometry = FULL_SCREEN,
  ) {
    const { attributes, indices } = geometry;
    let arrayStride = 0;
    const placed = attributes.map(({ field: { io, type } }) => {
      const offset = arrayStride;
      arrayStride += scalarCount(type) * 4;
      return { shaderLocation: io.location ?? 0, offset, format: formatOf(type) };
    });
    this.layouts = placed.length > 0 ? [{ arrayStride, attributes: placed }] : [];
    this.triangleCount = indices.length / 3;

    const words = (attributes[0]?.values ?? []).flatMap((_, vertex) =>
      attributes.flatMap(({ field, values }) =>
        scalarsOf(field.type).map((scalar, index) => toWord(at(at(values, vertex), index), scalar)),
      ),
    );
    const { VERTEX, INDEX, COPY_DST } = GPUBufferUsage;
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
    if (this.layouts.length > 0) pass.setVertexBuffer(0, this.vertices);
    pass.setIndexBuffer(this.indices, "uint32");
    pass.drawIndexed(indices.length);
  }

  destroy(): void {
    this.vertices.destroy();
    this.indices.destroy();
  }
}

function formatOf(type: Type): GPUVertexFormat {
  const scalars = scalarsOf(type);
  const stem = FORMAT_STEMS[at(scalars, 0)] ?? "float32";
  return (scalars.length > 1 ? `${stem}x${scalars.length}` : stem) as GPUVertexFormat;
}
