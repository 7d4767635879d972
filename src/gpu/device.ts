/** The features that an `enable` directive can ask for. */
const SHADER_FEATURES = [
  "shader-f16",
  "subgroups",
  "dual-source-blending",
  "clip-distances",
  "primitive-index",
];

const RAISED_LIMITS = [
  "maxBindGroups",
  "maxBufferSize",
  "maxInterStageShaderVariables",
  "maxStorageBufferBindingSize",
  "maxUniformBuffersPerShaderStage",
] as const;

/** A device that can do all that the adapter can, of what a shader may need. */
export function requestDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const offered = [...adapter.features] as GPUFeatureName[];
  return adapter.requestDevice({
    requiredFeatures: offered.filter((feature) => SHADER_FEATURES.includes(feature)),
    requiredLimits: Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]])),
  });
}
