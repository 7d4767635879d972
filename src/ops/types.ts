import { cached } from "../text/cached";
import { at, joined, times } from "../text/lists";
import type { ScalarKind } from "./primitive";

export type Scalar = ScalarKind | "abstract-int" | "abstract-float";
export type AddressSpace =
  "function" | "private" | "workgroup" | "uniform" | "storage" | "immediate" | "handle";
export type Access = "read" | "write" | "read_write";

/** How a parameter, result or member passes between shader stages. */
export interface Io {
  readonly location?: number;
  readonly builtin?: string;
  readonly interpolation?: string;
  readonly sampling?: string;
}

export interface Member {
  readonly name: string;
  readonly type: Type;
  readonly align?: number;
  readonly size?: number;
  readonly io?: Io;
}

/** Types are plain data, so they can be posted to a webview or a worker. */
export type Type =
  | { readonly kind: "scalar"; readonly scalar: Scalar }
  | { readonly kind: "vector"; readonly scalar: Scalar; readonly size: number }
  | MatrixType
  /** With no count, the array is sized at run time or by an override. */
  | { readonly kind: "array"; readonly element: Type; readonly count?: number }
  | { readonly kind: "struct"; readonly name: string; readonly members: readonly Member[] }
  | { readonly kind: "atomic"; readonly scalar: Scalar }
  | PointerType
  | TextureType
  | { readonly kind: "sampler"; readonly name: string }
  | { readonly kind: "void" };

export interface MatrixType {
  readonly kind: "matrix";
  readonly scalar: Scalar;
  readonly columns: number;
  readonly rows: number;
}

export interface PointerType {
  readonly kind: "pointer";
  readonly space: AddressSpace;
  readonly target: Type;
  readonly access: Access;
}

export interface TextureType {
  readonly kind: "texture";
  readonly name: string;
  /** The scalar of a texel as a shader sees it. */
  readonly texel: ScalarKind;
  readonly template: readonly string[];
}

export const VOID: Type = { kind: "void" };

/** Each scalar, vector and matrix type is made once, so most comparisons are of identity. */
const shapes = new Map<Scalar, Type[]>();
const matrices = new Map<Type, Type[]>();

export const scalarType = (scalar: Scalar): Type => vectorType(scalar, 1);
export const BOOL = scalarType("bool");
export const U32 = scalarType("u32");

/** A vector, or the scalar itself for a size of 1. */
export function vectorType(scalar: Scalar, size: number): Type {
  let sizes = shapes.get(scalar);
  if (!sizes) shapes.set(scalar, (sizes = []));
  return (sizes[size] ??=
    size === 1 ? { kind: "scalar", scalar } : { kind: "vector", scalar, size });
}

export function matrixType(scalar: Scalar, columns: number, rows: number): Type {
  const column = vectorType(scalar, rows);
  let widths = matrices.get(column);
  if (!widths) matrices.set(column, (widths = []));
  return (widths[columns] ??= { kind: "matrix", scalar, columns, rows });
}

export function isFloat(scalar: Scalar | undefined): scalar is "f32" | "f16" | "abstract-float" {
  return scalar === "f32" || scalar === "f16" || scalar === "abstract-float";
}

export function isInteger(scalar: Scalar | undefined): scalar is "i32" | "u32" | "abstract-int" {
  return scalar === "i32" || scalar === "u32" || scalar === "abstract-int";
}

export function isAbstract(scalar: Scalar | undefined): boolean {
  return scalar === "abstract-int" || scalar === "abstract-float";
}

export function concreteScalar(scalar: Scalar): ScalarKind {
  if (scalar === "abstract-int") return "i32";
  return scalar === "abstract-float" ? "f32" : scalar;
}

const SUFFIXES: Partial<Record<Scalar, string>> = { f32: "f", f16: "h", i32: "i", u32: "u" };

/** The type as WGSL spells it. */
export function typeName(type: Type): string {
  const over = (shape: string, scalar: Scalar): string =>
    shape + (SUFFIXES[scalar] ?? `<${scalar}>`);
  switch (type.kind) {
    case "scalar":
      return type.scalar;
    case "vector":
      return over(`vec${type.size}`, type.scalar);
    case "matrix":
      return over(`mat${type.columns}x${type.rows}`, type.scalar);
    case "array":
      return `array<${typeName(type.element)}${type.count === undefined ? "" : `, ${type.count}`}>`;
    case "atomic":
      return `atomic<${type.scalar}>`;
    case "pointer":
      return `ptr<${type.space}, ${typeName(type.target)}>`;
    case "texture":
      return type.template.length > 0 ? `${type.name}<${type.template.join(", ")}>` : type.name;
    case "struct":
    case "sampler":
      return type.name;
    case "void":
      return "no value";
  }
}

export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === "scalar" && b.kind === "scalar") return a.scalar === b.scalar;
  if (a.kind === "vector" && b.kind === "vector") return a.scalar === b.scalar && a.size === b.size;
  if (a.kind === "array" && b.kind === "array") {
    return a.count === b.count && sameType(a.element, b.element);
  }
  if (a.kind === "pointer" && b.kind === "pointer") {
    return a.space === b.space && a.access === b.access && sameType(a.target, b.target);
  }
  // A struct may take the name of one of WGSL's own types.
  return a.kind === b.kind && typeName(a) === typeName(b);
}

/** What indexing gives: a vector's component, a matrix's column or an array's element. */
export function elementOf(type: Type): { type: Type; count: number | undefined } | undefined {
  if (type.kind === "vector") return { type: scalarType(type.scalar), count: type.size };
  if (type.kind === "array") return { type: type.element, count: type.count };
  if (type.kind !== "matrix") return undefined;
  return { type: vectorType(type.scalar, type.rows), count: type.columns };
}

/** A composite's members or elements, in order. */
export function partsOf(type: Type): Type[] {
  if (type.kind === "struct") return type.members.map((member) => member.type);
  const element = elementOf(type);
  return element ? times(element.count ?? 0, () => element.type) : [];
}

/** Every value is held as a flat list of scalars: members in order, matrices by column. */
export function scalarsOf(type: Type): Scalar[] {
  if (type.kind === "scalar" || type.kind === "atomic") return [type.scalar];
  if (type.kind === "vector") return times(type.size, () => type.scalar);
  return joined(partsOf(type).map(scalarsOf));
}

export function scalarCount(type: Type): number {
  if (type.kind === "scalar" || type.kind === "atomic") return 1;
  if (type.kind === "vector") return type.size;
  if (type.kind === "struct") return memberStart(type.members, type.members.length);
  const element = elementOf(type);
  return element ? (element.count ?? 0) * scalarCount(element.type) : 0;
}

const memberStarts = new WeakMap<readonly Member[], number[]>();

/** The index of a member's first scalar in the struct's flat list. */
export function memberStart(members: readonly Member[], index: number): number {
  const starts = cached(memberStarts, members, () => {
    let end = 0;
    return [0, ...members.map((member) => (end += scalarCount(member.type)))];
  });
  return at(starts, index);
}

/** Whether a value of the type can be held in a `let`, passed and returned. */
export function isConstructible(type: Type): boolean {
  if (type.kind === "array") return type.count !== undefined && isConstructible(type.element);
  if (type.kind === "struct") return type.members.every((member) => isConstructible(member.type));
  return type.kind === "scalar" || type.kind === "vector" || type.kind === "matrix";
}

/** The results of `modf` and `frexp` are structs that WGSL text has no name for. */
export function isNameable(type: Type): boolean {
  if (type.kind === "array") return isNameable(type.element);
  return type.kind !== "struct" || !type.name.startsWith("__");
}
