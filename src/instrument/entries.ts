import type { FunctionDeclaration } from "../language/program";
import { type Io, typeName } from "../ops/types";
import { resultFields } from "../scene/fields";
import type { Field } from "../scene/scene";
import { at } from "../text/lists";
import type { Names } from "./names";

// The user's entry points become plain functions, and ours call them.

export const ENTRIES = {
  vertex: "lens_vertex",
  /** For a draw with an index buffer, whose vertices do not know their triangle. */
  indexedVertex: "lens_indexed_vertex",
  fragment: "lens_fragment",
  compute: "lens_compute",
};

export const POSITION = "@builtin(position) lens_position: vec4f";
/** The fragment's key, and its triangle. */
export const PRIMITIVE = "@location(0) @interpolate(flat) lens_primitive: vec2u";

export const fieldName = (index: number): string => `lens_field_${index}`;

/** Locations are numbered afresh, so there is room for ours whichever the shader uses. */
export function declareField(fields: readonly Field[], index: number): string {
  const { io, type } = at(fields, index);
  const location = fields.slice(0, index + 1).filter((field) => !field.io.builtin).length;
  const interpolation = io.interpolation ? ` @interpolate(${io.interpolation})` : "";
  const attributes = io.builtin
    ? `@builtin(${io.builtin})`
    : `@location(${location})${interpolation}`;
  return `${attributes} ${fieldName(index)}: ${typeName(type)}`;
}

/** `args` has one expression for each field, so a struct parameter takes several. */
export function callOf(
  { name, parameters }: FunctionDeclaration,
  args: readonly string[],
  names: Names,
): string {
  let next = 0;
  const take = (): string => at(args, next++);
  const packed = parameters.map(({ type }) =>
    type.kind === "struct" ? `${names.ofType(type)}(${type.members.map(take).join(", ")})` : take(),
  );
  return `${names.of(name)}(${packed.join(", ")})`;
}

/** A field of the entry point's result, which is held in `lens_out`. */
export function outputText(member: string | undefined, names: Names): string {
  return member ? `lens_out.${names.of(member)}` : "lens_out";
}

export function findOutput(
  entry: FunctionDeclaration,
  wanted: (io: Io) => boolean,
  names: Names,
): string | undefined {
  const field = resultFields(entry).find(({ io }) => wanted(io));
  return field && outputText(field.name, names);
}
