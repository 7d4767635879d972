import { BOOL, type TextureType, type Type, U32, VOID, scalarType, vectorType } from "../types";

/**
 * The result of a builtin that acts on a texture or on memory, or undefined if it does not take
 * that resource. Its other arguments are left for the GPU's compiler to check.
 */
type ResourceRule = (args: readonly Type[]) => Type | undefined;

function onTexture(result: (texture: TextureType) => Type): ResourceRule {
  return (args) => {
    const texture = args.slice(0, 2).find((arg) => arg.kind === "texture");
    return texture && result(texture);
  };
}

function onPointer(result: (target: Type) => Type | undefined): ResourceRule {
  return ([pointer]) => (pointer?.kind === "pointer" ? result(pointer.target) : undefined);
}

function onAtomic(result: (value: Type) => Type): ResourceRule {
  return onPointer((target) => (target.kind === "atomic" ? result(valueOf(target)) : undefined));
}

const valueOf = (type: Type): Type => (type.kind === "atomic" ? scalarType(type.scalar) : type);
const texel = onTexture(({ name, texel }) => vectorType(texel, name.includes("depth") ? 1 : 4));
const gathered = onTexture(({ texel }) => vectorType(texel, 4));
const counted = onTexture(() => U32);
const UPDATES = ["Add", "Sub", "Max", "Min", "And", "Or", "Xor", "Exchange", "Load"];

export const RESOURCE_BUILTINS = new Map<string, ResourceRule>(
  Object.entries({
    textureSample: texel,
    textureSampleBias: texel,
    textureSampleGrad: texel,
    textureSampleLevel: texel,
    textureSampleCompare: texel,
    textureSampleCompareLevel: texel,
    textureSampleBaseClampToEdge: texel,
    textureLoad: texel,
    textureGather: gathered,
    textureGatherCompare: gathered,
    textureNumLayers: counted,
    textureNumLevels: counted,
    textureNumSamples: counted,
    textureStore: onTexture(() => VOID),
    textureDimensions: onTexture(({ name }) =>
      vectorType("u32", Number(/(\d)d/.exec(name)?.[1] ?? 2)),
    ),
    arrayLength: onPointer((target) => (target.kind === "array" ? U32 : undefined)),
    workgroupUniformLoad: onPointer(valueOf),
    ...Object.fromEntries(UPDATES.map((name) => [`atomic${name}`, onAtomic((value) => value)])),
    atomicStore: onAtomic(() => VOID),
    atomicCompareExchangeWeak: onAtomic((value) => ({
      kind: "struct",
      name: "__atomic_compare_exchange_result",
      members: [
        { name: "old_value", type: value },
        { name: "exchanged", type: BOOL },
      ],
    })),
  }),
);

export function builtinHasSideEffect(name: string): boolean {
  return /^atomic(?!Load)|^textureStore$|Barrier$|^workgroupUniformLoad$/.test(name);
}
