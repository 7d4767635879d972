import { convertKnown, fits } from "../ops/fold";
import { type Type, isFloat, partsOf, scalarCount, typeName } from "../ops/types";
import { at } from "../text/lists";

export type Json = number | string | boolean | null | Json[] | { [key: string]: Json };

const UNUSUAL_FLOATS = ["NaN", "Infinity", "-Infinity", "-0"];
const MOST_QUOTED = 120;

/** A vector or array is an array, a matrix an array of columns, and a struct an object. */
export function toJson(type: Type, flat: readonly number[], spell = numberToJson): Json {
  if (type.kind === "scalar") return type.scalar === "bool" ? flat[0] !== 0 : spell(at(flat, 0));
  const parts = splitValue(type, flat).map((part) => toJson(part.type, part.flat, spell));
  if (type.kind !== "struct") return parts;
  return Object.fromEntries(type.members.map(({ name }, index) => [name, at(parts, index)]));
}

export function numberToJson(value: number): number | string {
  if (Object.is(value, -0)) return "-0";
  return Number.isFinite(value) ? value : String(value);
}

/** Throws a TypeError that says what was expected. */
export function fromJson(type: Type, json: unknown): number[] {
  const mismatch = (): TypeError =>
    new TypeError(`Expected ${typeName(type)}, but this is ${openingOf(json)}.`);
  if (type.kind === "scalar") {
    if (type.scalar === "bool" && typeof json === "boolean") return [Number(json)];
    if (isFloat(type.scalar) && UNUSUAL_FLOATS.some((name) => name === json)) return [Number(json)];
    if (type.scalar === "bool" || typeof json !== "number") throw mismatch();
    const value = isFloat(type.scalar)
      ? Number(convertKnown(json, "abstract-float", type.scalar))
      : json + 0;
    if (!fits(value, type.scalar)) throw mismatch();
    return [value];
  }
  if (typeof json !== "object" || json === null) throw mismatch();
  const parts = partsOf(type);
  const keys =
    type.kind === "struct"
      ? type.members.map(({ name }) => name)
      : parts.map((_, index) => String(index));
  const given = new Map<string, unknown>(Object.entries(json));
  if (given.size !== keys.length || !keys.every((key) => given.has(key))) throw mismatch();
  return parts.flatMap((part, index) => fromJson(part, given.get(at(keys, index))));
}

/** A file's list may be too long for a message, or too deep for `JSON.stringify`. */
function openingOf(json: unknown): string {
  let parts = 0;
  const text = JSON.stringify(json ?? null, (_, part: unknown) =>
    parts++ < MOST_QUOTED ? part : undefined,
  );
  return text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
}

/** A composite's members or elements, each with its share of the flat value. */
export function splitValue(
  type: Type,
  flat: readonly number[],
): { type: Type; flat: readonly number[] }[] {
  let end = 0;
  return partsOf(type).map((part) => ({
    type: part,
    flat: flat.slice(end, (end += scalarCount(part))),
  }));
}
