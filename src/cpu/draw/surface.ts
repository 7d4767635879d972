import type { LoopIndex } from "../../scene/results";
import type { DrawScene, Geometry, Moment, Rectangle } from "../../scene/scene";
import { vertexData } from "../../scene/vertex-data";
import { at, times } from "../../text/lists";
import { cornersOf, overlap } from "../regions";
import { resultOf } from "../shading";
import { type Setting, inOrder, stageOf } from "../stage";
import { type Facet, edgesThrough, fullScreenFacet } from "./facets";
import { TriangleSetup, type Vertex } from "./triangles";
import { shadeVertices } from "./vertices";

/** So few are not worth sorting into bins. */
const FEW_FACETS = 2;
const LEAST_BIN_SIDE = 16;
const MOST_BINS_ALONG = 32;

/** The facets of one frame, sorted into square bins so that a pixel tries only those near it. */
export class Surface {
  /** Even, so that no quad is in two bins. */
  private readonly side: number;
  private readonly columns: number;
  private readonly bins: Facet[][];

  constructor(
    /** In the order that they are drawn. */
    readonly facets: readonly Facet[],
    { width, height }: Moment,
    readonly cappedLoops: readonly LoopIndex[],
    /** Whether a vertex lies outside the picture. */
    readonly isCut: boolean,
  ) {
    this.side =
      LEAST_BIN_SIDE * Math.ceil(Math.max(width, height) / MOST_BINS_ALONG / LEAST_BIN_SIDE);
    this.columns = Math.ceil(width / this.side);
    this.bins = times(this.columns * Math.ceil(height / this.side), () => []);
    for (const facet of facets.length > FEW_FACETS ? facets : []) {
      const areas = this.split(facet.bounds);
      for (const area of areas)
        if (areas.length <= 4 || edgesThrough(facet, cornersOf(area))) this.binOf(area).push(facet);
    }
  }

  /** The region's part of each bin that it meets, or of each square of another side, row by row. */
  split({ x, y, width, height }: Rectangle, side = this.side): Rectangle[] {
    const next = (from: number, end: number): number => Math.min(from - (from % side) + side, end);
    const areas: Rectangle[] = [];
    for (let top = y; top < y + height; top = next(top, y + height)) {
      const bottom = next(top, y + height);
      for (let left = x; left < x + width; left = next(left, x + width)) {
        const right = next(left, x + width);
        areas.push({ x: left, y: top, width: right - left, height: bottom - top });
      }
    }
    return areas;
  }

  /** All that may cover a pixel of the region, in the order that they are drawn. */
  facetsIn(region: Rectangle): Facet[] {
    if (this.facets.length <= FEW_FACETS)
      return this.facets.filter(({ bounds }) => overlap(bounds, region));
    const bins = this.split(region).map((area) => this.binOf(area));
    const near =
      bins.length === 1 ? at(bins, 0) : [...new Set(bins.flat())].sort((a, b) => a.order - b.order);
    return near.filter(({ bounds }) => overlap(bounds, region));
  }

  private binOf({ x, y }: Rectangle): Facet[] {
    return this.bins[Math.floor(y / this.side) * this.columns + Math.floor(x / this.side)] ?? [];
  }
}

/** Runs the vertex stage, and lays its triangles on the picture. A trial may take just the first. */
export function surfaceOf(setting: Setting<DrawScene>, mostTriangles = Infinity): Surface {
  const { scene, moment } = setting;
  const { geometry } = scene;
  if (!geometry) return new Surface([fullScreenFacet(scene.fields, moment)], moment, [], true);
  const indices = vertexData(geometry).indices.slice(0, mostTriangles * 3);
  const each = indices.length / 3;
  const total = Math.min(each * geometry.instances, mostTriangles);

  const stage = stageOf(setting, geometry.vertex);
  const setup = new TriangleSetup(geometry, scene.fields, moment);
  const used = [...new Set(indices)];
  const facets: Facet[] = [];
  const vertices: Vertex[] = [];
  let isCut = false;
  for (let instance = 0; instance * each < total; instance++) {
    const batch = shadeVertices(stage, geometry, used, instance);
    for (const [lane, index] of used.entries()) {
      vertices[index] = setup.place((scalar) =>
        resultOf(batch, stage.code.result.length, lane, scalar),
      );
      isCut ||= at(vertices, index).isOutside;
    }
    for (let triangle = 0; triangle < Math.min(each, total - instance * each); triangle++) {
      const corners = [0, 1, 2].map((corner) => at(vertices, at(indices, triangle * 3 + corner)));
      const facet = setup.facet(corners, { order: facets.length, instance, triangle });
      if (facet) facets.push(facet);
    }
  }
  return new Surface(facets, moment, inOrder(stage.shading.capped), isCut);
}

/** Of two fragments, that with the lesser rank shows, or else the later. */
export function rankOf(geometry: Geometry | undefined, depth: number): number {
  if (!geometry || geometry.depth === "always") return 0;
  return geometry.depth === "less-equal" ? depth : -depth;
}
