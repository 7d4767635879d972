import { layoutOf, partOffsets, roundUp, strideOf } from "../language/layout";
import { convertKnown, fits } from "../ops/fold";
import {
  type Scalar,
  type Type,
  elementOf,
  isFloat,
  scalarCount,
  scalarsOf,
  typeName,
} from "../ops/types";
import { pack } from "../scene/pack";
import { at, times } from "../text/lists";

type Struct = Extract<Type, { kind: "struct" }>;

const RANGES: Partial<Record<Scalar, string>> = {
  f32: "a number within ±3.4e38",
  f16: "a number within ±65504",
  i32: "a whole number from -2147483648 to 2147483647",
  u32: "a whole number from 0 to 4294967295",
  bool: "true or false",
};

/** Lays a JavaScript value out as WGSL does. Throws a TypeError that says what `name` takes. */
export function encode(type: Type, value: unknown, name: string): Uint8Array {
  if (type.kind === "struct") return encodeStruct(type, value, name);
  const element = elementOf(type);
  if (!element) return pack(type, [scalarOf(at(scalarsOf(type), 0), value, () => name)]);

  const stride = strideOf(element.type);
  const items = itemsOf(value);
  if (!items?.length) throw mismatch(type, value, name);
  if (element.type.kind === "scalar" || typeof items[0] === "number") {
    const numbers = tightly(type, items);
    if (!numbers) throw mismatch(type, value, name);
    const scalars = scalarsOf(element.type);
    const flat = times(numbers.length, (index) =>
      scalarOf(at(scalars, index % scalars.length), numbers[index], () => `${name}[${index}]`),
    );
    return pack(element.type, flat, stride);
  }
  if (items.length !== (element.count ?? items.length)) throw mismatch(type, value, name);
  const bytes = new Uint8Array(items.length * stride);
  for (let index = 0; index < items.length; index++)
    bytes.set(encode(element.type, items[index], `${name}[${index}]`), index * stride);
  return bytes;
}

function encodeStruct(type: Struct, value: unknown, name: string): Uint8Array {
  const isObject = typeof value === "object" && value !== null && !itemsOf(value);
  const given = new Map<string, unknown>(isObject ? Object.entries(value) : []);
  if (given.size !== type.members.length || !type.members.every((own) => given.has(own.name)))
    throw mismatch(type, value, name);
  const offsets = partOffsets(type);
  const members = type.members.map((member, index) => ({
    offset: at(offsets, index),
    bytes: encode(member.type, given.get(member.name), `${name}.${member.name}`),
  }));
  const last = at(members, members.length - 1);
  const bytes = new Uint8Array(Math.max(layoutOf(type).size, last.offset + last.bytes.length));
  for (const member of members) bytes.set(member.bytes, member.offset);
  return bytes;
}

/** A flat list's scalars with no padding, or undefined if its length does not suit the type. */
function tightly(type: Type, items: ArrayLike<unknown>): ArrayLike<unknown> | undefined {
  if (type.kind === "array" && type.count === undefined) {
    // Twelve numbers could be four `vec3f`, or three with their padding.
    const isWhole = isTight(type.element) && items.length % scalarCount(type.element) === 0;
    return isWhole ? items : undefined;
  }
  if (items.length === scalarCount(type)) return items;
  // Matrix libraries for WebGPU pad each column of three.
  const isPadded = type.kind === "matrix" && items.length === type.columns * roundUp(type.rows, 2);
  return isPadded ? Array.from(items).filter((_, index) => index % 4 < 3) : undefined;
}

function isTight(element: Type): boolean {
  const sizes = scalarsOf(element).map((scalar) => layoutOf({ kind: "scalar", scalar }).size);
  return sizes.reduce((sum, size) => sum + size) === strideOf(element);
}

function scalarOf(scalar: Scalar, value: unknown, name: () => string): number {
  if (scalar === "bool" && typeof value === "boolean") return Number(value);
  if (scalar !== "bool" && typeof value === "number") {
    const stored = isFloat(scalar) ? Number(convertKnown(value, "abstract-float", scalar)) : value;
    if (fits(stored, scalar) || (isFloat(scalar) && !Number.isFinite(value))) return stored;
  }
  throw mismatch({ kind: "scalar", scalar }, value, name());
}

function itemsOf(value: unknown): ArrayLike<unknown> | undefined {
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
  return isList ? (value as ArrayLike<unknown>) : undefined;
}

function mismatch(type: Type, value: unknown, name: string): TypeError {
  return new TypeError(
    `Cannot set \`${name}\` (${typeName(type)}) to ${described(value)}. It takes ${wanted(type)}.`,
  );
}

function wanted(type: Type): string {
  if (type.kind === "struct")
    return `an object with ${type.members.map(({ name }) => name).join(", ")}`;
  const element = elementOf(type);
  if (!element) return RANGES[at(scalarsOf(type), 0)] ?? "";
  const list = `a list of ${element.count ?? "one or more"} ${typeName(element.type)}`;
  if (element.type.kind === "scalar") return list;
  if (element.count) return `${list}, or of all their ${scalarCount(type)} numbers`;
  return isTight(element.type) ? `${list}, or of all their numbers` : list;
}

export function described(value: unknown): string {
  const items = itemsOf(value);
  if (items) return `a list of ${items.length}`;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return `an object with ${Object.keys(value).join(", ") || "no members"}`;
}
