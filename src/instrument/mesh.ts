import { scalarCount, scalarsOf, typeName } from "../ops/types";
import { toWord } from "../ops/words";
import type { Field, Geometry } from "../scene/scene";
import { vertexData } from "../scene/vertex-data";
import { at } from "../text/lists";
import { MESH_SLOT } from "./slots";

// A vertex stage reads its mesh from a storage buffer, so it can run as a compute stage too. The
// buffer has the number of triangles and the runaway loops, then where each attribute starts and
// whether it is an instance's, then the indices and the attributes.

export const MESH_DECLARATION = `@group(0) @binding(${MESH_SLOT}) var<storage> lens_mesh: array<u32>;`;
export const TRIANGLE_COUNT = "lens_mesh[0]";
export const RUNAWAYS_WORD = 1;

const entryOf = (attribute: number): number => 2 + 2 * attribute;

export function meshWords(geometry: Geometry): Uint32Array<ArrayBuffer> {
  const { indices, attributes } = vertexData(geometry);
  let end = entryOf(attributes.length) + indices.length;
  const words = new Uint32Array(attributes.reduce((sum, { values }) => sum + values.length, end));
  words[0] = indices.length / 3;
  words.set(indices, entryOf(attributes.length));
  for (const [index, { field, isOfInstance, values }] of attributes.entries()) {
    const scalar = at(scalarsOf(field.type), 0);
    words.set([end, Number(isOfInstance)], entryOf(index));
    for (const value of values) words[end++] = toWord(value, scalar);
  }
  return words;
}

export function firstIndexWord({ attributes }: Geometry): number {
  return entryOf(attributes.length);
}

/** The `vertex_index` at a corner, where every triangle has three corners of its own. */
export function vertexAt(geometry: Geometry, corner: string): string {
  return `lens_mesh[${firstIndexWord(geometry)}u + ${corner}]`;
}

/** A parameter's value for the vertex and instance in `lens_id`. */
export function argumentText({ attributes }: Geometry, { io, type }: Field): string {
  if (io.builtin) return io.builtin === "vertex_index" ? "lens_id.x" : "lens_id.y";
  const entry = entryOf(attributes.findIndex(({ field }) => field.io.location === io.location));
  const start = `lens_mesh[${entry}] + lens_id[lens_mesh[${entry + 1}]] * ${scalarCount(type)}u`;
  const components = scalarsOf(type).map((scalar, index) => {
    const word = `lens_mesh[${start} + ${index}u]`;
    return scalar === "f16" ? `f16(bitcast<f32>(${word}))` : `bitcast<${scalar}>(${word})`;
  });
  return `${typeName(type)}(${components.join(", ")})`;
}
