import {
  type Scalar,
  type Type,
  concreteScalar,
  isFloat,
  matrixType,
  sameType,
  scalarType,
  vectorType,
} from "./types";

/** The structs that `modf` and `frexp` return, for an argument of this type. */
export function splitResult(builtin: "modf" | "frexp", argument: Type): Type {
  const scalar = leadingScalar(argument) ?? "f32";
  const shape = argument.kind === "vector" ? `vec${argument.size}_` : "";
  const exponent = withScalar(argument, scalar === "abstract-float" ? "abstract-int" : "i32");
  const second =
    builtin === "modf" ? { name: "whole", type: argument } : { name: "exp", type: exponent };
  const members = [{ name: "fract", type: argument }, second];
  return { kind: "struct", name: `__${builtin}_result_${shape}${scalar}`, members };
}

/** The scalar that automatic conversion acts on. A user's struct has none. */
export function leadingScalar(type: Type): Scalar | undefined {
  if (type.kind === "scalar" || type.kind === "vector" || type.kind === "matrix")
    return type.scalar;
  if (type.kind === "array") return leadingScalar(type.element);
  const split = splitOf(type);
  return split && leadingScalar(split.argument);
}

export function withScalar(type: Type, scalar: Scalar): Type {
  if (type.kind === "scalar") return scalarType(scalar);
  if (type.kind === "vector") return vectorType(scalar, type.size);
  if (type.kind === "matrix") return matrixType(scalar, type.columns, type.rows);
  if (type.kind === "array") return { ...type, element: withScalar(type.element, scalar) };
  const split = splitOf(type);
  if (split) return splitResult(split.builtin, withScalar(split.argument, scalar));
  return "scalar" in type ? { ...type, scalar } : type;
}

export function concreteType(type: Type): Type {
  const scalar = leadingScalar(type);
  return scalar ? withScalar(type, concreteScalar(scalar)) : type;
}

function scalarConverts(from: Scalar, to: Scalar): boolean {
  if (from === "abstract-int") return to !== "bool";
  return from === "abstract-float" ? isFloat(to) : from === to;
}

/** Whether WGSL converts the one to the other unasked: only abstract numbers change type. */
export function converts(from: Type, to: Type): boolean {
  const [source, target] = [leadingScalar(from), leadingScalar(to)];
  if (!source || !target) return sameType(from, to);
  return scalarConverts(source, target) && sameType(withScalar(from, target), to);
}

/** The one of these types that all the others convert to. */
export function commonType(types: readonly Type[]): Type | undefined {
  const widest = types.reduce<Type | undefined>(
    (best, type) => (!best || converts(best, type) ? type : best),
    undefined,
  );
  return widest && types.every((type) => converts(type, widest)) ? widest : undefined;
}

function splitOf(type: Type): { builtin: "modf" | "frexp"; argument: Type } | undefined {
  if (type.kind !== "struct" || !/^__(modf|frexp)/.test(type.name) || !type.members[0])
    return undefined;
  const builtin = type.name.startsWith("__modf") ? "modf" : "frexp";
  return { builtin, argument: type.members[0].type };
}
