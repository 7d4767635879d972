import type { Linking } from "../dialect";

/** What Bevy defines for a plain mesh with a perspective camera, on a desktop GPU, with no bindless. */
const USUAL: Readonly<Record<string, string>> = {
  MATERIAL_BIND_GROUP: "3",
  MESH_PIPELINE: "true",
  VERTEX_POSITIONS: "true",
  VERTEX_NORMALS: "true",
  VERTEX_UVS: "true",
  VERTEX_UVS_A: "true",
  VERTEX_OUTPUT_INSTANCE_INDEX: "true",
  VIEW_PROJECTION_PERSPECTIVE: "true",
  SHADOW_FILTER_METHOD_HARDWARE_2X2: "true",
  AVAILABLE_STORAGE_BUFFER_BINDINGS: "8",
  // WESL's conditions cannot compare, so Bevy does it for them.
  AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_3: "true",
  AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_6: "true",
  // Bevy has room for more. One of each keeps the Inputs panel short.
  MAX_DIRECTIONAL_LIGHTS: "1",
  MAX_CASCADES_PER_LIGHT: "1",
  MAX_RECT_LIGHTS: "1",
  SCREEN_SPACE_SPECULAR_TRANSMISSION_BLUR_TAPS: "8",
  TONEMAPPING_LUT_TEXTURE_BINDING_INDEX: "18",
  TONEMAPPING_LUT_SAMPLER_BINDING_INDEX: "19",
};

/** A member of a vertex or of its outputs, as in `in.color` after `in: VertexOutput`. */
const member = (names: string): RegExp =>
  new RegExp(`\\b(\\w+)\\s*:\\s*Vertex(?:Output)?\\b[^]*\\b\\1\\.(?:${names})\\b`);

/** Something that a shader can use only if the host has defined these. */
const IMPLIED: readonly (readonly [RegExp, ...string[]])[] = [
  [member("color"), "VERTEX_COLORS"],
  [member("world_tangent|tangent"), "VERTEX_TANGENTS"],
  [member("uv_b"), "VERTEX_UVS_B"],
  [/\b(prepass_depth|depth_prepass_texture)\b/, "DEPTH_PREPASS"],
  [/\b(prepass_normal|normal_prepass_texture)\b/, "NORMAL_PREPASS"],
  [/\b(prepass_motion_vector|motion_vector_prepass_texture)\b/, "MOTION_VECTOR_PREPASS"],
  [/\birradiance_volume_light\b/, "IRRADIANCE_VOLUME", "IRRADIANCE_VOLUMES_ARE_USABLE"],
  [/\bclustered_decal_(textures|iterator_new)\b/, "CLUSTERED_DECALS_ARE_USABLE"],
];
const PREPASS = ["PREPASS_PIPELINE", "PREPASS_FRAGMENT", "NORMAL_PREPASS_OR_DEFERRED_PREPASS"];

const supplied = new WeakSet<Linking>();

/** Adds the shader defs that Bevy's host would give the shader, where the user has given none. */
export function supplyHostDefs(linking: Linking): void {
  if (supplied.has(linking)) return;
  supplied.add(linking);
  const { defines, root } = linking;
  const { code } = root;
  const mentions = (name: string): boolean => new RegExp(`\\b${name}\\b`).test(code);

  // A shader that tests a def itself can do without it.
  const implied = IMPLIED.flatMap(([use, ...names]) =>
    use.test(code) && !names.some(mentions) ? names : [],
  );
  const isPrepassOnly = mentions("prepass(_|::)io") && !mentions("forward_io");
  if ((defines.get("PREPASS_PIPELINE") ?? String(isPrepassOnly)) !== "false")
    implied.push(...PREPASS, mentions("deferred_\\w+") ? "DEFERRED_PREPASS" : "NORMAL_PREPASS");

  const defaults = {
    ...USUAL,
    ...(mentions("bevy_sprite\\w*") && { MATERIAL_BIND_GROUP: "2" }),
    ...Object.fromEntries(implied.map((name) => [name, "true"])),
  };
  for (const [name, value] of Object.entries(defaults)) linking.assume(name, value);
}
