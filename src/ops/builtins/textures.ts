import { type Scalar, type TextureType, type Type, U32, VOID, vectorType } from "../types";

export type TextureRole =
  | "component"
  | "texture"
  | "sampler"
  | "coordinates"
  | "layer"
  | "level"
  | "sample"
  | "bias"
  | "ddx"
  | "ddy"
  | "reference"
  | "offset"
  | "value";

export interface TextureParameter {
  readonly role: TextureRole;
  /** Any one of these will do. */
  readonly types: readonly Type[];
  readonly isOptional: boolean;
}

export interface TextureSignature {
  readonly parameters: readonly TextureParameter[];
  readonly result: Type;
}

export interface TextureTraits {
  /** How many coordinates name a texel in one layer or face. */
  readonly axes: number;
  readonly isCube: boolean;
  readonly isArray: boolean;
  readonly isDepth: boolean;
  readonly isMultisampled: boolean;
  readonly hasLevels: boolean;
  /** Whether it holds f32 and has levels, so that `textureSample` takes it. */
  readonly isSampled: boolean;
  readonly name: string;
  readonly access: string | undefined;
}

interface TextureRow {
  readonly takes: (traits: TextureTraits) => boolean;
  /** Those that a kind of texture has no use for are left out. `?` marks one that is optional. */
  readonly roles: string;
  readonly gives: "texel" | "four" | "size" | "count" | "nothing";
}

const row = (
  takes: TextureRow["takes"],
  roles: string,
  gives: TextureRow["gives"],
): TextureRow => ({
  takes,
  roles,
  gives,
});
const sampling = (takes: TextureRow["takes"], extra = "", gives: TextureRow["gives"] = "texel") =>
  row(takes, `texture sampler coordinates layer ${extra} offset?`, gives);
const isColor = (it: TextureTraits): boolean => it.isSampled && !it.isDepth && it.axes > 1;
const isCompared = (it: TextureTraits): boolean => it.isSampled && it.isDepth;

export const TEXTURE_BUILTINS: ReadonlyMap<string, TextureRow> = new Map(
  Object.entries({
    textureDimensions: row(() => true, "texture level?", "size"),
    textureNumLayers: row((it) => it.isArray, "texture", "count"),
    textureNumLevels: row((it) => it.hasLevels, "texture", "count"),
    textureNumSamples: row((it) => it.isMultisampled, "texture", "count"),
    textureLoad: row(
      (it) => !it.isCube && it.access !== "write",
      "texture coordinates layer level sample",
      "texel",
    ),
    textureStore: row(
      (it) => it.access === "write" || it.access === "read_write",
      "texture coordinates layer value",
      "nothing",
    ),
    textureSample: sampling((it) => it.isSampled),
    textureSampleLevel: sampling((it) => it.isSampled, "level"),
    textureSampleBias: sampling(isColor, "bias"),
    textureSampleGrad: sampling(isColor, "ddx ddy"),
    textureSampleCompare: sampling(isCompared, "reference"),
    textureSampleCompareLevel: sampling(isCompared, "reference"),
    textureGatherCompare: sampling(isCompared, "reference", "four"),
    textureGather: row(
      (it) => it.hasLevels && it.axes === 2,
      "component texture sampler coordinates layer offset?",
      "four",
    ),
    textureSampleBaseClampToEdge: row(
      (it) => it.name === "texture_external" || (it.name === "texture_2d" && it.isSampled),
      "texture sampler coordinates",
      "texel",
    ),
  }),
);

export function traitsOf({ name, texel, template }: TextureType): TextureTraits {
  const hasLevels = !/storage|multisampled|external/.test(name);
  return {
    name,
    axes: Number(/(\d)d/.exec(name)?.[1] ?? 2),
    isCube: name.includes("cube"),
    isArray: name.endsWith("array"),
    isDepth: name.includes("depth"),
    isMultisampled: name.includes("multisampled"),
    hasLevels,
    isSampled: hasLevels && texel === "f32",
    access: template[1],
  };
}

/** Undefined if the builtin does not take this kind of texture. */
export function textureSignature(name: string, type: TextureType): TextureSignature | undefined {
  const [found, traits] = [TEXTURE_BUILTINS.get(name), traitsOf(type)];
  if (!found?.takes(traits)) return undefined;
  const { axes, isCube, isArray, isDepth, isMultisampled, hasLevels } = traits;
  const isFiltered = found.roles.includes("sampler");
  const of = (size: number, ...scalars: Scalar[]): Type[] =>
    scalars.map((scalar) => vectorType(scalar, size));
  const [whole, real, place] = [of(1, "i32", "u32"), of(1, "f32"), of(isCube ? 3 : axes, "f32")];
  const types: Record<TextureRole, Type[] | false> = {
    component: !isDepth && whole,
    texture: [type],
    sampler: [
      { kind: "sampler", name: name.includes("Compare") ? "sampler_comparison" : "sampler" },
    ],
    coordinates: isFiltered ? place : of(axes, "i32", "u32"),
    layer: isArray && whole,
    level: hasLevels && (isFiltered && !isDepth ? real : whole),
    sample: isMultisampled && whole,
    bias: real,
    ddx: place,
    ddy: place,
    reference: real,
    offset: !isCube && axes > 1 && of(axes, "i32"),
    value: of(4, type.texel),
  };
  const parameters = found.roles.split(/ +/).flatMap((word) => {
    const role = word.replace("?", "") as TextureRole;
    return types[role] ? { role, types: types[role], isOptional: word !== role } : [];
  });
  const results = {
    texel: vectorType(type.texel, isDepth ? 1 : 4),
    four: vectorType(type.texel, 4),
    size: vectorType("u32", axes),
    count: U32,
    nothing: VOID,
  };
  return { parameters, result: results[found.gives] };
}
