import { memberIndex } from "../language/check-struct";
import { type Type, scalarCount } from "../ops/types";
import { times } from "../text/lists";
import type { Part } from "./paths";
import type { CameraMatrix, Live } from "./scene";

/** One number fills all of a member. */
type Value = number | readonly (Live | number)[];

const VIEWPORT: Value = [0, 0, "width", "height"];
const REVERSED: Partial<Record<CameraMatrix, CameraMatrix>> = {
  projection: "reversedProjection",
  viewProjection: "reversedViewProjection",
  inverseProjection: "inverseReversedProjection",
  inverseViewProjection: "inverseReversedViewProjection",
};
const NONE = 0xffffffff;

/**
 * Bevy's structs, each known by two of its members, since linking may rename it. Their members
 * depend on one another, so guessing each from its name would light nothing and break normals.
 */
const STRUCTS: readonly (readonly [string, string, Readonly<Record<string, Value>>])[] = [
  [
    "unjittered_clip_from_world",
    "color_grading",
    {
      world_position: ["eyeX", "eyeY", "eyeZ"],
      lod_view_world_position: ["eyeX", "eyeY", "eyeZ"],
      // An exposure value of 9.7, as Bevy's cameras start with.
      exposure: 1 / (1.2 * 2 ** 9.7),
      viewport: VIEWPORT,
      main_pass_viewport: VIEWPORT,
      frustum: 0,
      mip_bias: 0,
    },
  ],
  [
    "midtone_range",
    "post_saturation",
    {
      saturation: 1,
      contrast: 1,
      gamma: 1,
      gain: 1,
      lift: 0,
      midtone_range: [0.2, 0.7],
      exposure: 0,
      hue: 0,
      post_saturation: 1,
    },
  ],
  [
    "world_from_local",
    "local_from_world_transpose_a",
    {
      // The identity, with its nine numbers packed into eight and one.
      local_from_world_transpose_a: [1, 0, 0, 0, 1, 0, 0, 0],
      local_from_world_transpose_b: 1,
      // Not mirrored.
      flags: 0x80000000,
      material_and_lightmap_bind_group_slot: 0,
    },
  ],
  [
    "perceptual_roughness",
    "deferred_lighting_pass_id",
    {
      base_color: [0.8, 0.7, 0.6, 1],
      emissive: [0, 0, 0, 1],
      attenuation_color: 1,
      reflectance: 0.5,
      perceptual_roughness: 0.5,
      metallic: 0,
      diffuse_transmission: 0,
      specular_transmission: 0,
      thickness: 0,
      ior: 1.5,
      clearcoat: 0,
      anisotropy_strength: 0,
      flags: 0,
      deferred_lighting_pass_id: 1,
    },
  ],
  [
    "n_directional_lights",
    "cluster_dimensions",
    {
      ambient_color: [80, 80, 80, 1],
      cluster_dimensions: 1,
      cluster_factors: 0,
      n_directional_lights: 1,
      n_rect_lights: 0,
    },
  ],
  [
    "direction_to_light",
    "num_cascades",
    {
      color: [3000, 3000, 3000, 1],
      direction_to_light: [0.48, 0.64, 0.6],
      flags: 0,
      num_cascades: 1,
      decal_index: NONE,
    },
  ],
  [
    "reflection_probe_count",
    "view_cubemap_index",
    { reflection_probe_count: 0, irradiance_volume_count: 0, view_cubemap_index: -1 },
  ],
];

/** What Bevy would put in this member of one of its structs, in a plain scene with one light. */
export function bevyMember(owner: Type, name: string): (Live | number)[] | undefined {
  const typeOf = (wanted: string): Type | undefined => memberOf(owner, wanted);
  const members = STRUCTS.find(([first, second]) => typeOf(first) && typeOf(second))?.[2];
  const [type, value] = [
    typeOf(name),
    members && Object.hasOwn(members, name) ? members[name] : undefined,
  ];
  if (!type || value === undefined) return undefined;
  const components = typeof value === "number" ? times(scalarCount(type), () => value) : [...value];
  return components.length === scalarCount(type) ? components : undefined;
}

export function bevyInput({ variable, path }: Part): (Live | number)[] | undefined {
  let owner: Type | undefined = variable.type;
  for (const name of path.slice(1, -1)) owner = owner && memberOf(owner, name.replace(/\[.*/, ""));
  return owner && path.length > 1 ? bevyMember(owner, path.at(-1) ?? "") : undefined;
}

/** Bevy's depth is reversed, so beside its `View` every projection is, or they would disagree. */
export function withBevyDepth(
  roles: ReadonlyMap<string, CameraMatrix>,
  leaves: readonly Part[],
): ReadonlyMap<string, CameraMatrix> {
  if (!leaves.some(({ path }) => path.at(-1) === "unjittered_clip_from_world")) return roles;
  return new Map([...roles].map(([name, role]) => [name, REVERSED[role] ?? role]));
}

/** Whether it places each instance. Every element would be the identity, so one is enough. */
export function isMeshTable(type: Type): boolean {
  return type.kind === "array" && memberOf(type, "local_from_world_transpose_a") !== undefined;
}

/** Whether it says which lights reach each part of the view. With zeros in it, none do. */
export function isClusterTable(name: string): boolean {
  return name.endsWith("cluster_offsets_and_counts");
}

function memberOf(owner: Type, name: string): Type | undefined {
  if (owner.kind === "array") return memberOf(owner.element, name);
  return owner.kind === "struct"
    ? owner.members[memberIndex(owner.members, name)]?.type
    : undefined;
}
