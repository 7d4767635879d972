import type { FunctionDeclaration } from "../language/program";
import { expressionsIn, rootsOf, statementsIn } from "../language/walk";
import { type Io, isFloat, sameType, scalarsOf } from "../ops/types";
import { at, times } from "../text/lists";
import { clipSpaceRamps, parameterFields, rampsFor, resultFields } from "./fields";
import type { Field, Geometry } from "./scene";

/** A strip of two counter-clockwise triangles, by each corner's `u` and `v`. */
const QUAD_CORNERS = [
  [0, 1],
  [1, 1],
  [0, 0],
  [1, 0],
] as const;
/** A strip's second triangle takes its flat values from vertex 1. */
const STRIP = [0, 1, 2, 1, 3, 2];
const listOf = (count: number): number[] => times(count, (index) => index);

/** Whether the vertex stage gives every `@location` that the fragment stage takes. */
export function feeds(vertex: FunctionDeclaration, fragment: FunctionDeclaration): boolean {
  const given = resultFields(vertex);
  return parameterFields(fragment).every(
    ({ io, type }) =>
      io.location === undefined ||
      given.some((field) => sameChannel(field.io, io) && sameType(field.type, type)),
  );
}

function sameChannel(a: Io, b: Io): boolean {
  const [first, second] = [a, b].map(({ interpolation }) => interpolation ?? "perspective");
  return a.location === b.location && first === second;
}

/** The ways in which a host might draw with this vertex stage, most likely first. */
export function likelyGeometries(vertex: FunctionDeclaration): Geometry[] {
  const fields = parameterFields(vertex).filter(({ io }) => io.location !== undefined);
  const attributes = fields.map((field) => ({
    field,
    values: quadValues(field, fields.length === 1),
  }));
  const drawing = (indices: number[]): Geometry => ({ vertex: vertex.name, attributes, indices });
  if (attributes.length > 0) return [drawing(STRIP)];
  const listed = listedVertexCount(vertex);
  if (listed === 4) return [drawing(STRIP), drawing([0, 1, 2, 0, 2, 3])];
  return listed ? [drawing(listOf(listed))] : [listOf(3), STRIP, listOf(6)].map(drawing);
}

/** A lone attribute can only be the position, unless its name says that it is a `uv`. */
function quadValues(field: Field, isAlone: boolean): number[][] {
  const isPosition = isAlone && isFloat(scalarsOf(field.type)[0]) && !/uv|tex/i.test(field.name);
  const ramps = isPosition ? clipSpaceRamps(field) : rampsFor(field);
  return QUAD_CORNERS.map(([u, v]) =>
    ramps.map(({ along, scale, bias }) => scale * ("ux".includes(along) ? u : v) + bias),
  );
}

/** The length of the longest table that the stage indexes, if that is a whole number of triangles. */
function listedVertexCount(vertex: FunctionDeclaration): number | undefined {
  const counts = statementsIn(vertex.body)
    .flatMap(rootsOf)
    .flatMap((root) => expressionsIn(root))
    .filter(({ kind, operands }) => kind === "index" && !at(operands, 1).constant)
    .map(({ operands }) => at(operands, 0))
    .flatMap(({ type, memory }) =>
      type.kind === "array" && memory?.space !== "uniform" ? (type.count ?? []) : [],
    )
    .filter((count) => count === 4 || count % 3 === 0);
  return counts.length > 0 ? Math.max(...counts) : undefined;
}
