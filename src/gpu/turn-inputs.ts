import { bufferBytes } from "../scene/buffers";
import type { ComputeScene, Moment, Variable } from "../scene/scene";
import { type Turn, copiesBefore, momentOf, uses } from "../scene/turns";
import { componentsOf } from "../scene/values";
import { cached } from "../text/cached";
import { copyMemory } from "./memory";
import type { Resources } from "./resources";

/** Gives each dispatch of a frame what changes from one to the next: copied textures and the repeat. */
export class TurnInputs {
  /** By variable and repeat. The queue writes before a frame's commands, so each needs its own. */
  private readonly staged = new Map<string, GPUBuffer>();

  constructor(
    private readonly device: GPUDevice,
    private readonly resources: Resources,
    private readonly scene: ComputeScene,
  ) {}

  supply(encoder: GPUCommandEncoder, turn: Turn, moment: Moment): void {
    const { device, resources, scene, staged } = this;
    for (const { from, to } of copiesBefore(turn))
      copyMemory(encoder, resources.texture(from), resources.texture(to));
    for (const variable of scene.passes ? this.counters(moment) : []) {
      if (!uses(turn, variable.name)) continue;
      const bytes = bufferBytes(scene, variable, momentOf(turn, moment));
      const key = `${variable.name} ${turn.repeat}`;
      const usage = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
      const buffer = cached(staged, key, () => device.createBuffer({ size: bytes.length, usage }));
      device.queue.writeBuffer(buffer, 0, bytes);
      copyMemory(encoder, buffer, resources.buffer(variable.name));
    }
  }

  destroy(): void {
    for (const buffer of this.staged.values()) buffer.destroy();
  }

  /** The uniforms that follow the repeat. */
  private counters({ values }: Moment): Variable[] {
    const { variables, inputs } = this.scene;
    const following = inputs.filter((input) => componentsOf(input, values).includes("repeat"));
    return variables.filter(({ name }) => following.some(({ variable }) => variable === name));
  }
}
