import { decodeObj } from "../assets/obj";
import { type Mesh, SHAPES } from "../assets/shapes";
import { convertKnown } from "../ops/fold";
import { scalarCount, scalarsOf } from "../ops/types";
import { cached } from "../text/cached";
import { at, joined, times } from "../text/lists";
import { FEEDS, type FeedRule, placeInstance } from "./feeds";
import type { VertexId } from "./results";
import type { Feed, Field, Geometry, Topology } from "./scene";

/** What a draw call is given. Every instance has the same triangles. */
export interface VertexData {
  readonly vertexCount: number;
  /** Three `vertex_index` values to a triangle. The first is the one that gives flat values. */
  readonly indices: readonly number[];
  readonly attributes: readonly Attribute[];
}

export interface Attribute {
  readonly field: Field;
  readonly isOfInstance: boolean;
  /** The flat value of each vertex or instance, one after another, exact in the field's type. */
  readonly values: readonly number[];
}

const CORNERS: Record<Topology, (triangle: number) => number[]> = {
  list: (triangle) => [0, 1, 2].map((corner) => 3 * triangle + corner),
  strip: (triangle) => (triangle % 2 ? [0, 2, 1] : [0, 1, 2]).map((corner) => triangle + corner),
  fan: (triangle) => [0, triangle + 1, triangle + 2],
};

const FEW_VERTICES = 64;

const known = new WeakMap<Geometry, VertexData>();

export function vertexData(geometry: Geometry): VertexData {
  return cached(known, geometry, () => build(geometry));
}

/** Whether there are too many vertices to let each run an endless loop to its limit. */
export function hasManyVertices(geometry: Geometry): boolean {
  return vertexData(geometry).vertexCount * geometry.instances > FEW_VERTICES;
}

/** Throws a RangeError if the draw call lacks one of these. */
export function requireVertices(geometry: Geometry, ids: readonly VertexId[]): void {
  const [{ vertexCount }, { instances }] = [vertexData(geometry), geometry];
  const isBelow = (index: number, count: number): boolean =>
    Number.isInteger(index) && index >= 0 && index < count;
  const stray = ids.find(
    (id) => !isBelow(id.vertex, vertexCount) || !isBelow(id.instance, instances),
  );
  if (!stray) return;
  throw new RangeError(
    `There is no vertex ${stray.vertex} of instance ${stray.instance}: the counts are ${vertexCount} and ${instances}.`,
  );
}

/** One vertex's arguments: the flat values of the geometry's `parameters`. */
export function vertexArguments(geometry: Geometry, vertex: number, instance: number): number[] {
  const { attributes } = vertexData(geometry);
  const values = geometry.parameters.map(({ io, type }) => {
    if (io.builtin === "vertex_index") return [vertex];
    if (io.builtin === "instance_index") return [instance];
    const attribute = attributes.find(({ field }) => field.io.location === io.location);
    const count = scalarCount(type);
    const start = (attribute?.isOfInstance ? instance : vertex) * count;
    return times(count, (index) => attribute?.values[start + index] ?? 0);
  });
  return joined(values);
}

export function meshOf(vertices: Geometry["vertices"]): Mesh {
  if (vertices.kind === "obj") return decodeObj(vertices.file);
  if (vertices.kind === "shape") return SHAPES[vertices.shape];
  const { count, topology } = vertices;

  return {
    vertices: times(count, (index) => at(SHAPES.quad.vertices, index % 4)),
    indices: times(triangleCount(vertices), CORNERS[topology]).flat(),
  };
}

export function triangleCount(vertices: Geometry["vertices"]): number {
  if (vertices.kind !== "counted") return meshOf(vertices).indices.length / 3;
  const { count, topology } = vertices;
  return topology === "list" ? Math.floor(count / 3) : Math.max(0, count - 2);
}

function build({ vertices: source, attributes, instances }: Geometry): VertexData {
  const { vertices, indices } = meshOf(source);
  // An offset alone cannot make a mesh fit its instance's cell.
  const isShrunk = attributes.some(({ feed }) => feed === "instance-offset");
  const scale = isShrunk ? placeInstance(0, instances).scale : 1;
  const sized = vertices.map((vertex) => ({
    ...vertex,
    position: vertex.position.map((value) => value * scale),
  }));
  return {
    vertexCount: vertices.length,
    indices,
    attributes: attributes.map(({ field, feed }) => {
      const [rule, scalars] = [ruleOf(feed), scalarsOf(field.type)];
      const isOfInstance = "ofInstance" in rule;
      const items = isOfInstance
        ? times(instances, (index) => rule.ofInstance(placeInstance(index, instances)))
        : sized.map(rule.ofVertex);
      const values = items.map((item) =>
        scalars.map((scalar, index) =>
          Number(convertKnown(at(item, index), "abstract-float", scalar)),
        ),
      );
      return { field, isOfInstance, values: joined(values) };
    }),
  };
}

function ruleOf(feed: Feed): FeedRule {
  const rule = typeof feed === "string" ? FEEDS.get(feed) : { ofVertex: () => feed };
  if (!rule) throw new RangeError(`There is no feed ${String(feed)}.`);
  return rule;
}
