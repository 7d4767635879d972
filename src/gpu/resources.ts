import { bufferBytes } from "../scene/buffers";
import { type Texture, isWritten } from "../scene/resources";
import type { Moment, Scene, Variable } from "../scene/scene";
import { textureSize } from "../scene/texels";
import { History, type Snapshot } from "./history";
import { type Memory, blankLike, copyMemory, isTexture, sameSize, submit } from "./memory";
import { TexelCopy } from "./texel-copy";
import { createSampler, createTexture } from "./textures";

/** A scene's buffers, textures and samplers on the GPU. */
export class Resources {
  readonly copier: TexelCopy;
  /** The names of those that the shader can write to. */
  readonly writable: readonly string[];
  /** Whose history is used in place of its own. */
  lender?: Resources;
  /** What a frame starts afresh with. Nothing but an upload writes to these. */
  private readonly fresh = new Map<string, Memory>();
  /** The copies that a run writes to. */
  private readonly working = new Map<string, Memory>();
  private readonly uploaded = new Map<string, Uint8Array>();
  private readonly samplers: ReadonlyMap<string, GPUSampler>;
  private readonly history = new History();

  constructor(
    private readonly device: GPUDevice,
    private readonly scene: Scene,
  ) {
    this.copier = new TexelCopy(device);
    this.samplers = new Map(scene.samplers.map((own) => [own.name, createSampler(device, own)]));
    this.writable = [
      ...scene.variables.filter(({ isWritable }) => isWritable),
      ...scene.textures.filter(isWritten),
    ].map(({ name }) => name);
  }

  /** Puts everything as this moment's frame finds it. */
  reset(encoder: GPUCommandEncoder, moment: Moment, isFrame: boolean): void {
    for (const variable of this.scene.variables) {
      if (variable.space !== "override") this.refreshBuffer(variable, moment);
    }
    for (const texture of this.scene.textures) this.refreshTexture(texture, moment);

    const start = this.startOf(moment, isFrame) ?? this.fresh;
    for (const name of this.writable) {
      const [from, known] = [found(start, name), this.working.get(name)];
      const to = known && sameSize(known, from) ? known : blankLike(this.device, from);
      replace(this.working, name, to);
      copyMemory(encoder, from, to);
    }
  }

  /** Makes what the last run wrote the outcome of this moment's step, in a scene that keeps. */
  keep(moment: Moment): void {
    if (!this.scene.keeps) return;
    const left = new Map<string, Memory>();
    submit(this.device, (encoder) => {
      for (const [name, memory] of this.working) {
        left.set(name, blankLike(this.device, memory));
        copyMemory(encoder, memory, found(left, name));
      }
    });
    this.history.add(moment.step ?? 0, this.startOf(moment, true), left);
  }

  /** As the last run left it. */
  buffer(name: string): GPUBuffer {
    const memory = this.memory(name);
    if (isTexture(memory)) throw new RangeError(`\`${name}\` is not a buffer.`);
    return memory;
  }

  /** As the last run left it. */
  texture(name: string): GPUTexture {
    const memory = this.memory(name);
    if (!isTexture(memory)) throw new RangeError(`\`${name}\` is not a texture.`);
    return memory;
  }

  /** What is bound stays good for as long as this gives the same object. */
  held(name: string): Memory | GPUSampler {
    return this.samplers.get(name) ?? this.memory(name);
  }

  bindable(name: string): GPUBindingResource {
    const sampler = this.samplers.get(name);
    if (sampler) return sampler;
    const memory = this.memory(name);
    if (!isTexture(memory)) return { buffer: memory };
    const dimension = this.scene.textures.find((texture) => texture.name === name)?.dimension;
    return memory.createView({ dimension });
  }

  destroy(): void {
    for (const memory of [...this.fresh.values(), ...this.working.values()]) memory.destroy();
    this.history.destroy();
  }

  private memory(name: string): Memory {
    return this.working.get(name) ?? found(this.fresh, name);
  }

  /** What was kept at another size of picture is of no use. */
  private startOf({ step = 0 }: Moment, isFrame: boolean): Snapshot | undefined {
    const start = (this.lender ?? this).history.startOf(step, isFrame);
    const fits = [...(start ?? [])].every(([name, kept]) =>
      sameSize(kept, found(this.fresh, name)),
    );
    return fits ? start : undefined;
  }

  private refreshBuffer(variable: Variable, moment: Moment): void {
    const { name, space } = variable;
    const [bytes, known] = [bufferBytes(this.scene, variable, moment), this.fresh.get(name)];
    if (bytes === this.uploaded.get(name)) return;
    const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = (space === "storage" ? STORAGE : UNIFORM) | COPY_SRC | COPY_DST;
    const buffer =
      known && !isTexture(known) && known.size === bytes.length
        ? known
        : this.device.createBuffer({ label: name, size: bytes.length, usage });
    this.device.queue.writeBuffer(buffer, 0, bytes);
    replace(this.fresh, name, buffer);
    this.uploaded.set(name, bytes);
  }

  private refreshTexture(texture: Texture, moment: Moment): void {
    const [{ width, height }, known] = [textureSize(texture, moment), this.fresh.get(texture.name)];
    if (known && isTexture(known) && known.width === width && known.height === height) return;
    replace(this.fresh, texture.name, createTexture(this.device, texture, moment, this.copier));
  }
}

function found(memories: Snapshot, name: string): Memory {
  const memory = memories.get(name);
  if (!memory) throw new RangeError(`The scene has no buffer or texture \`${name}\`.`);
  return memory;
}

function replace(memories: Map<string, Memory>, name: string, memory: Memory): void {
  if (memories.get(name) !== memory) memories.get(name)?.destroy();
  memories.set(name, memory);
}
