import { texelFormat } from "../assets/texel-formats";
import type { StageModule } from "../instrument/instrumented";
import { slotsOf } from "../instrument/slots";
import type { Sampler, Texture } from "../scene/resources";
import type { Scene, Variable } from "../scene/scene";
import { at } from "../text/lists";
import type { Resources } from "./resources";

type Kind = Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">;

const ACCESSES = { read: "read-only", write: "write-only", read_write: "read-write" } as const;
const SAMPLE_TYPES = { f32: "float", u32: "uint", i32: "sint" } as const;

/** A storage buffer that instrumenting adds. */
export interface OwnSlot {
  readonly binding: number;
  readonly visibility: GPUShaderStageFlags;
  readonly type: GPUBufferBindingType;
}

/** The one bind group of a pipeline. Each stage sees only what it uses, as limits are by stage. */
export class Bindings {
  readonly layout: GPUPipelineLayout;
  private readonly groupLayout: GPUBindGroupLayout;
  private readonly used: readonly (GPUBindGroupLayoutEntry & { readonly name: string })[];
  private last?: { readonly bound: readonly unknown[]; readonly group: GPUBindGroup };

  constructor(
    private readonly device: GPUDevice,
    scene: Scene,
    stages: readonly (readonly [GPUShaderStageFlags, StageModule])[],
    private readonly own: readonly OwnSlot[],
  ) {
    const kinds = new Map([
      ...scene.variables.map((variable) => [variable.name, bufferKind(variable)] as const),
      ...scene.textures.map((texture) => [texture.name, textureKind(texture, device)] as const),
      ...scene.samplers.map((sampler) => [sampler.name, samplerKind(sampler)] as const),
    ]);
    this.used = [...slotsOf(scene)].flatMap(([name, binding]) => {
      const users = stages.filter(([, { resources }]) => resources.includes(name));
      const visibility = users.reduce((flags, [flag]) => flags | flag, 0);
      return visibility ? { name, binding, visibility, ...kinds.get(name) } : [];
    });
    const added = own.map(({ type, ...slot }) => ({ ...slot, buffer: { type } }));
    this.groupLayout = device.createBindGroupLayout({ entries: [...added, ...this.used] });
    this.layout = device.createPipelineLayout({ bindGroupLayouts: [this.groupLayout] });
  }

  /** `buffers` has one for each of our own slots, in order. */
  group(resources: Resources, buffers: readonly GPUBuffer[]): GPUBindGroup {
    const [bound, { last }] = [
      [...buffers, ...this.used.map(({ name }) => resources.held(name))],
      this,
    ];
    if (last && bound.every((own, index) => own === last.bound[index])) return last.group;
    const added = this.own.map(({ binding }, index) => ({
      binding,
      resource: { buffer: at(buffers, index) },
    }));
    const used = this.used.map(({ name, binding }) => ({
      binding,
      resource: resources.bindable(name),
    }));
    const group = this.device.createBindGroup({
      layout: this.groupLayout,
      entries: [...added, ...used],
    });
    this.last = { bound, group };
    return group;
  }
}

function bufferKind({ space, isWritable }: Variable): Kind {
  if (space !== "storage") return { buffer: { type: "uniform" } };
  return { buffer: { type: isWritable ? "storage" : "read-only-storage" } };
}

function textureKind(
  { type, access, format, dimension: viewDimension, samples }: Texture,
  { features }: GPUDevice,
): Kind {
  if (access) return { storageTexture: { access: ACCESSES[access], format, viewDimension } };
  if (type.name === "texture_external") return { externalTexture: {} };
  const multisampled = samples > 1;
  const usual = format.startsWith("depth") ? "depth" : SAMPLE_TYPES[texelFormat(format).scalar];
  const isUnfilterable =
    multisampled || (format.endsWith("32float") && !features.has("float32-filterable"));
  const sampleType = isUnfilterable && usual === "float" ? "unfilterable-float" : usual;
  return { texture: { sampleType, viewDimension, multisampled } };
}

function samplerKind({ compare, filter, mipFilter }: Sampler): Kind {
  if (compare) return { sampler: { type: "comparison" } };
  return {
    sampler: { type: [filter, mipFilter].includes("linear") ? "filtering" : "non-filtering" },
  };
}
