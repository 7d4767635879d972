import type { Instrumented } from "../instrument/instrumented";
import type { Texture } from "../scene/resources";
import { LIMITS, pastLimit } from "../text/limits";

/** The feature that each `enable` directive asks for. */
const EXTENSION_FEATURES = new Map([
  ["f16", "shader-f16"],
  ["subgroups", "subgroups"],
  ["subgroup_size_control", "subgroup-size-control"],
  ["dual_source_blending", "dual-source-blending"],
  ["clip_distances", "clip-distances"],
]);

const [BGRA_STORAGE, TIER_1, TIER_2] = [
  "bgra8unorm-storage",
  "texture-formats-tier1",
  "texture-formats-tier2",
];
const CORE_STORAGE_FORMAT = /^(rgba8[us](norm|int)|(rgba16|(r|rg|rgba)32)([us]int|float))$/;
const TIER_2_FORMAT = /^(r|rgba)(8(unorm|[us]int)|(16|32)([us]int|float))$/;

/** A device that can do all that the adapter can, of what a shader may need. */
export function requestDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const useful = [...EXTENSION_FEATURES.values(), BGRA_STORAGE, TIER_1, TIER_2];
  const requiredLimits: Record<string, number> = {};
  // The limits are getters of a prototype, which only `for…in` lists.
  for (const name in adapter.limits) {
    const limit: unknown = Reflect.get(adapter.limits, name);
    if (typeof limit === "number") requiredLimits[name] = limit;
  }
  return adapter.requestDevice({
    requiredFeatures: useful.filter((name) => adapter.features.has(name)) as GPUFeatureName[],
    requiredLimits,
  });
}

/** Names each feature that the shader needs and the device lacks, if there is any. */
export function lackOf(device: GPUDevice, { extensions, scene }: Instrumented): string | undefined {
  const needs = [
    ...extensions.map((name) => ({
      user: `enable ${name}`,
      feature: EXTENSION_FEATURES.get(name),
    })),
    ...scene.textures.map((texture) => ({
      user: `${texture.name}: ${texture.type.name}<${texture.type.template.join(", ")}>`,
      feature: featureFor(texture),
    })),
  ];
  const lacks = needs.flatMap(({ user, feature }) =>
    feature && !device.features.has(feature)
      ? `This GPU lacks the feature ${feature}, which \`${user}\` needs.`
      : [],
  );
  return lacks.length > 0 ? lacks.join(" ") : undefined;
}

/** Says so if the device would take minutes to compile the shader. */
export function excessFor(device: GPUDevice, { calls }: Instrumented): string | undefined {
  if (calls <= LIMITS.softwareCalls.most || !device.adapterInfo.isFallbackAdapter) return undefined;
  return `${pastLimit("This shader", LIMITS.softwareCalls)} The CPU engine can run it.`;
}

function featureFor({ access, format }: Texture): string | undefined {
  if (!access || format.startsWith("r32")) return undefined;
  if (access === "read_write" && TIER_2_FORMAT.test(format)) return TIER_2;
  if (format === "bgra8unorm") return BGRA_STORAGE;
  return CORE_STORAGE_FORMAT.test(format) ? undefined : TIER_1;
}
