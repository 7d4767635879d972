import type { CaptureLayout } from "../instrument/instrumented";
import { layoutOf, roundUp, scalarOffsets } from "../language/layout";
import { halfToBits } from "../ops/scalar/half";
import { type Type, scalarsOf } from "../ops/types";
import { toWord } from "../ops/words";
import type { Moment, Scene, Variable } from "../scene/scene";
import { variableValue } from "../scene/values";
import { at, times } from "../text/lists";

interface Bound {
  readonly group: number;
  readonly binding: number;
  readonly buffer: GPUBuffer;
  /** Absent for the capture buffer. */
  readonly variable?: Variable;
}

/** A scene's uniforms and the capture buffer, in their bind groups. */
export class Bindings {
  readonly capture: GPUBuffer;
  readonly layout: GPUPipelineLayout;
  private readonly bound: readonly Bound[];
  private readonly groups: readonly GPUBindGroup[];

  constructor(
    private readonly device: GPUDevice,
    private readonly scene: Scene,
    { group, binding, length }: CaptureLayout,
  ) {
    const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
    this.capture = device.createBuffer({
      label: "capture",
      size: length * 4,
      usage: STORAGE | COPY_SRC | COPY_DST,
    });
    const uniforms = scene.variables.flatMap((variable) => {
      if (!variable.binding) return [];
      const buffer = device.createBuffer({
        label: variable.name,
        size: bufferSize(variable.type),
        usage: UNIFORM | COPY_DST,
      });
      return { ...variable.binding, buffer, variable };
    });
    this.bound = [{ group, binding, buffer: this.capture }, ...uniforms];

    // One past the limit is enough for the device to refuse, however high the shader's number is.
    const highest = Math.min(
      Math.max(...this.bound.map((entry) => entry.group)),
      device.limits.maxBindGroups,
    );
    const members = times(highest + 1, (index) =>
      this.bound.filter((entry) => entry.group === index),
    );
    const layouts = members.map((entries) =>
      device.createBindGroupLayout({ entries: entries.map(layoutEntry) }),
    );
    this.layout = device.createPipelineLayout({ bindGroupLayouts: layouts });
    this.groups = members.map((entries, index) =>
      device.createBindGroup({
        layout: at(layouts, index),
        entries: entries.map((entry) => ({
          binding: entry.binding,
          resource: { buffer: entry.buffer },
        })),
      }),
    );
  }

  writeUniforms(moment: Moment): void {
    for (const { buffer, variable } of this.bound) {
      if (!variable) continue;
      this.device.queue.writeBuffer(
        buffer,
        0,
        pack(variable.type, variableValue(this.scene, variable, moment)),
      );
    }
  }

  bind(pass: GPURenderPassEncoder): void {
    for (const [index, group] of this.groups.entries()) pass.setBindGroup(index, group);
  }

  destroy(): void {
    for (const { buffer } of this.bound) buffer.destroy();
  }
}

function layoutEntry({ binding, variable }: Bound): GPUBindGroupLayoutEntry {
  const { VERTEX, FRAGMENT } = GPUShaderStage;
  return variable
    ? { binding, visibility: VERTEX | FRAGMENT, buffer: { type: "uniform" } }
    : { binding, visibility: FRAGMENT, buffer: { type: "storage" } };
}

function bufferSize(type: Type): number {
  return roundUp(layoutOf(type).size, 16);
}

function pack(type: Type, value: readonly number[]): ArrayBuffer {
  const bytes = new ArrayBuffer(bufferSize(type));
  const [view, offsets] = [new DataView(bytes), scalarOffsets(type)];
  for (const [index, scalar] of scalarsOf(type).entries()) {
    if (scalar === "f16") view.setUint16(at(offsets, index), halfToBits(at(value, index)), true);
    else view.setUint32(at(offsets, index), toWord(at(value, index), scalar), true);
  }
  return bytes;
}
