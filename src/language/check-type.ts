import type { ScalarKind } from "../ops/primitive";
import {
  type Access,
  type AddressSpace,
  type Type,
  isFloat,
  isInteger,
  scalarType,
} from "../ops/types";
import { matrixType, typeName, vectorType } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import { checkExpression } from "./check-expression";
import { isFixed } from "./constants";
import { requireEnabled } from "./literal";
import type { Expression, Memory } from "./program";
import { type Viewpoint, lookUp } from "./scope";
import type { ExpressionSyntax } from "./syntax";
import { walkable } from "./type-limits";

const SCALARS: ScalarKind[] = ["bool", "i32", "u32", "f32", "f16"];
const SUFFIXES: Record<string, ScalarKind> = { i: "i32", u: "u32", f: "f32", h: "f16" };
const SPACES: AddressSpace[] = [
  "function",
  "private",
  "workgroup",
  "uniform",
  "storage",
  "immediate",
];
const ACCESSES: Access[] = ["read", "write", "read_write"];
const SHAPE = /^(?:vec([234])([iufh]?)|mat([234])x([234])([fh]?))$/;
const SAMPLED = /^texture_(1d|2d|2d_array|3d|cube|cube_array|multisampled_2d)$/;
const STORAGE = /^texture_storage_(1d|2d|2d_array|3d)$/;
const PLAIN_TEXTURE = /^texture_(external|depth_(2d|2d_array|cube|cube_array|multisampled_2d))$/;

/** Kept beside the types, which are plain data. */
const overriddenLengths = new WeakMap<Type, Expression>();

export function checkType(syntax: ExpressionSyntax, from: Viewpoint): Type {
  const declared = syntax.kind === "name" ? lookUp(syntax, from) : undefined;
  if (declared?.kind === "type" && syntax.operands.length === 0) return declared.type;
  const type = syntax.kind === "name" && !declared ? predeclaredType(syntax, from) : undefined;
  if (type) return walkable(type, syntax.span);
  const fault = syntax.kind === "name" && !declared ? "is not declared" : "is not a type";
  throw new SourceError(`\`${syntax.text}\` ${fault}.`, syntax.span);
}

/** The shape of `vec3` or `mat2x2` written with no scalar type, which its arguments then decide. */
export function openShape(name: string): Type | undefined {
  const [whole, , vectorSuffix, , , matrixSuffix] = SHAPE.exec(name) ?? [];
  return whole && !vectorSuffix && !matrixSuffix ? shapeOver(name, "f32") : undefined;
}

export function predeclaredType(syntax: ExpressionSyntax, from: Viewpoint): Type | undefined {
  const { text: name, operands, span } = syntax;
  const expect = (example: string, ...counts: number[]): void => {
    if (!counts.includes(operands.length))
      throw new SourceError(`Write this type as \`${example}\`.`, span);
  };
  const scalarArgument = (allowed: (scalar: ScalarKind) => boolean): ScalarKind => {
    expect(`${name}<${SCALARS.find(allowed) ?? ""}>`, 1);
    const type = checkType(at(operands, 0), from);
    const scalar = SCALARS.find((kind) => type.kind === "scalar" && type.scalar === kind);
    if (scalar && allowed(scalar)) return scalar;
    throw new SourceError(`\`${name}\` cannot hold ${typeName(type)}.`, at(operands, 0).span);
  };

  const scalar = SCALARS.find((kind) => kind === name);
  const suffixed = SHAPE.test(name) ? SUFFIXES[name.slice(-1)] : undefined;
  if (scalar ?? suffixed) expect(name, 0);
  requireEnabled(scalar ?? suffixed, syntax, from);
  if (scalar) return scalarType(scalar);
  if (suffixed) return shapeOver(name, suffixed);
  if (SHAPE.test(name))
    return shapeOver(
      name,
      scalarArgument((s) => name.startsWith("vec") || isFloat(s)),
    );
  if (name === "atomic") return { kind: "atomic", scalar: scalarArgument(isInteger) };
  if (name === "sampler" || name === "sampler_comparison") return { kind: "sampler", name };
  if (PLAIN_TEXTURE.test(name)) return { kind: "texture", name, texel: "f32", template: [] };
  if (SAMPLED.test(name)) {
    const texel = scalarArgument((s) => s.endsWith("32"));
    return { kind: "texture", name, texel, template: [texel] };
  }
  if (STORAGE.test(name)) {
    expect(`${name}<rgba8unorm, write>`, 2);
    const format = at(operands, 0).text;
    const texel = format.endsWith("uint") ? "u32" : format.endsWith("sint") ? "i32" : "f32";
    return { kind: "texture", name, texel, template: operands.map(({ text }) => text) };
  }
  if (name === "ptr") {
    expect("ptr<function, f32>", 2, 3);
    const words = operands.toSpliced(1, 1).map(({ text }) => text);
    return {
      kind: "pointer",
      ...checkMemory(words, syntax),
      target: checkType(at(operands, 1), from),
    };
  }
  if (name !== "array") return undefined;
  expect("array<f32, 4>", 1, 2);
  const length = operands[1] && checkExpression(operands[1], from);
  const count = length && arrayCount(length);
  const type: Type = { kind: "array", element: checkType(at(operands, 0), from), count };
  if (length && count === undefined) overriddenLengths.set(type, length);
  return type;
}

/** The length of an array that overrides size. */
export function overriddenLength(type: Type): Expression | undefined {
  return overriddenLengths.get(type);
}

export function checkMemory(
  [spaceName, accessName]: readonly string[],
  owner: ExpressionSyntax,
): Memory {
  const space = SPACES.find((candidate) => candidate === spaceName);
  if (!space) {
    throw new SourceError(
      `\`${spaceName ?? ""}\` is not an address space: use ${SPACES.join(", ")}.`,
      owner.span,
    );
  }
  const usual = ["uniform", "storage", "immediate"].includes(space) ? "read" : "read_write";
  const access = ACCESSES.find((candidate) => candidate === (accessName ?? usual));
  if (!access) throw new SourceError(`\`${accessName ?? ""}\` is not an access mode.`, owner.span);
  return { space, access };
}

function shapeOver(name: string, scalar: ScalarKind): Type {
  const [first, second] = [Number(name[3]), Number(name[5])];
  if (name.startsWith("vec")) return vectorType(scalar, first);
  return matrixType(scalar, first, second);
}

/** Undefined for a count that an override sets. */
function arrayCount(length: Expression): number | undefined {
  const { type, constant, syntax } = length;
  if (!isFixed(length)) throw new SourceError("An array's length must be constant.", syntax.span);
  const count = constant && Number(constant[0]);
  if (type.kind === "scalar" && isInteger(type.scalar) && (count ?? 1) > 0) return count;
  throw new SourceError("An array's length must be a positive integer.", syntax.span);
}
