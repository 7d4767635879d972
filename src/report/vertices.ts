import { memberStart, scalarCount } from "../ops/types";
import type { StagedPrint } from "../prints/print";
import type { Fragment, VertexId } from "../scene/results";
import type { Field, Geometry, Moment, Pixel } from "../scene/scene";
import { vertexData } from "../scene/vertex-data";
import { at, times } from "../text/lists";

export type Clip = readonly [x: number, y: number, z: number, w: number];
type Size = Pick<Moment, "width" | "height">;

/** Whether each vertex has a value of its own for this print. */
export function isVertexPrint({ stages, isModuleScope }: StagedPrint): boolean {
  return stages.includes("vertex") && !isModuleScope;
}

/** One field's share of the flat values of them all. */
export function fieldValue(
  fields: readonly Field[],
  index: number,
  flat: readonly number[],
): number[] {
  const start = memberStart(fields, index);
  return flat.slice(start, start + scalarCount(at(fields, index).type));
}

export function clipPosition({ results }: Geometry, flat: readonly number[]): Clip {
  const index = results.findIndex(({ io }) => io.builtin === "position");
  const [x = NaN, y = NaN, z = NaN, w = NaN] = fieldValue(results, index, flat);
  return [x, y, z, w];
}

/** In pixels from the top left, perhaps outside the picture. Nowhere if it is behind the eye. */
export function placeOnPicture([x, y, , w]: Clip, { width, height }: Size): Pixel | undefined {
  const place = [((x / w + 1) / 2) * width, ((1 - y / w) / 2) * height] as const;
  return w > 0 && place.every(Number.isFinite) ? place : undefined;
}

/** Why a vertex is not in the picture, if it is not. */
export function whyUnseen(clip: Clip): string | undefined {
  const [x, y, z, w] = clip;
  if (!clip.every(Number.isFinite)) return "not finite";
  if (w <= 0) return "behind the eye";
  if (Math.abs(x) > w || Math.abs(y) > w) return "outside";
  return z < 0 || z > w ? "clipped by depth" : undefined;
}

/**
 * Each corner's share in a perspective-correct value at the middle of a pixel. Nothing is divided
 * by `w`, so a corner may lie behind the eye. There are none for a triangle that is seen edge on.
 */
export function cornerWeights(
  corners: readonly Clip[],
  [column, row]: Pixel,
  { width, height }: Size,
): number[] | undefined {
  const [across, up] = [(2 * column + 1) / width - 1, 1 - (2 * row + 1) / height];
  const offsets = corners.map(([x, y, , w]) => [x - across * w, y - up * w] as const);
  const areas = times(3, (corner) => {
    const [p, q] = [at(offsets, (corner + 1) % 3), at(offsets, (corner + 2) % 3)];
    return p[0] * q[1] - p[1] * q[0];
  });
  const whole = areas.reduce((sum, area) => sum + area);
  const weights = areas.map((area) => area / whole);
  return weights.every(Number.isFinite) ? weights : undefined;
}

export function cornersOf(geometry: Geometry, { triangle, instance }: Fragment): VertexId[] {
  const { indices } = vertexData(geometry);
  return times(3, (corner) => ({ vertex: at(indices, 3 * triangle + corner), instance }));
}

/** Follows the name of a vertex or a triangle. The first instance goes without saying. */
export function ofInstance(instance: number): string {
  return instance > 0 ? ` of instance ${instance}` : "";
}

/** The vertex table has a row for each vertex of the first instance, then of the next, and so on. */
export function vertexRowCount(geometry: Geometry): number {
  return vertexData(geometry).vertexCount * geometry.instances;
}

export function vertexAtRow(geometry: Geometry, row: number): VertexId {
  const { vertexCount } = vertexData(geometry);
  return { vertex: row % vertexCount, instance: Math.floor(row / vertexCount) };
}

export function rowOfVertex(geometry: Geometry, { vertex, instance }: VertexId): number {
  return instance * vertexData(geometry).vertexCount + vertex;
}
