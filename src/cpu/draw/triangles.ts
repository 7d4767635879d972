import { leadingScalar } from "../../ops/conversion";
import { realValue } from "../../ops/scalar/table";
import { isFloat, memberStart, scalarCount } from "../../ops/types";
import type { Field, Geometry, Moment, Rectangle } from "../../scene/scene";
import { at, times } from "../../text/lists";
import { type Facet, type HalfPlane, type Varying, builtinVaryings, steady } from "./facets";
import { type Plane, cross, halfPlane, planar, quotient, topLeftEdge } from "./planes";

/** Vertices land on this many steps to a pixel, as in SwiftShader. Most hardware has 256. */
const SUBPIXELS = 16;
/** Up to this far out in pixels, the sums that decide coverage are exact. */
const GUARD_BAND = 1 << 16;

const round = realValue("round");

/** A vertex as it lies on the picture. */
export interface Vertex {
  /** One scalar of its flat result. */
  readonly output: (index: number) => number;
  /** Homogeneous pixel coordinates, so that a vertex behind the eye needs no clipping. */
  readonly point: Plane;
  /** What `point` has been multiplied by: `1 / w` if it is snapped, and otherwise 1. */
  readonly scale: number;
  readonly isSnapped: boolean;
  readonly isOutside: boolean;
  /** Whether it is beyond the near or the far plane, or a clip distance. */
  readonly isClipped: boolean;
}

type Identity = Pick<Facet, "order" | "instance" | "triangle">;

/** Turns a draw call's vertices into facets. */
export class TriangleSetup {
  /** Where the position starts in a vertex's result. */
  readonly position: number;
  readonly clipDistances: readonly number[];
  /** The scalars of each `@location` in it. */
  readonly locations: ReadonlyMap<number | undefined, readonly number[]>;

  constructor(
    readonly geometry: Geometry,
    readonly fields: readonly Field[],
    private readonly moment: Moment,
  ) {
    this.position = at(
      this.scalarsWhere(({ io }) => io.builtin === "position"),
      0,
    );
    this.clipDistances = this.scalarsWhere(({ io }) => io.builtin === "clip_distances");
    this.locations = new Map(
      fields.map(({ io: { location } }) => [
        location,
        this.scalarsWhere(({ io }) => io.location === location),
      ]),
    );
  }

  /** Where each scalar of such a field is in a vertex's result. */
  private scalarsWhere(wanted: (field: Field) => boolean): number[] {
    const { results } = this.geometry;
    const index = results.findIndex(wanted);
    if (index < 0) return [];
    const start = memberStart(results, index);
    return times(scalarCount(at(results, index).type), (own) => start + own);
  }

  place(output: Vertex["output"]): Vertex {
    const { position, moment } = this;
    const [x, y, w] = [output(position), output(position + 1), output(position + 3)];
    const [across, down] = [((x + w) / 2) * moment.width, ((w - y) / 2) * moment.height];
    const isOutside = Math.max(Math.abs(x), Math.abs(y)) > w;
    const isSnapped = w > 0 && Math.max(Math.abs(across), Math.abs(down)) / w <= GUARD_BAND;
    const snap = (value: number): number => round((value / w) * SUBPIXELS, 0, 0) / SUBPIXELS;
    const point: Plane = isSnapped ? [snap(across), snap(down), 1] : [across, down, w];
    const z = output(position + 2);
    const isClipped = !(
      z >= 0 &&
      w - z >= 0 &&
      this.clipDistances.every((own) => output(own) >= 0)
    );
    return { output, point, scale: isSnapped ? 1 / w : 1, isSnapped, isOutside, isClipped };
  }

  /** Undefined if it is culled, has no area, or is round no pixel's centre. */
  facet(corners: readonly Vertex[], identity: Identity): Facet | undefined {
    const bounds = this.boundsOf(corners);
    if (!bounds) return undefined;
    const sides = [1, 2, 0].map((next) =>
      cross(at(corners, next).point, at(corners, (next + 1) % 3).point),
    );
    const [[a, b, c], [x, y, w]] = [at(sides, 0), at(corners, 0).point];
    const determinant = a * x + b * y + c * w;
    const facing = determinant < 0 ? "front" : "back";
    if (!determinant || !Number.isFinite(determinant) || facing === this.geometry.cull)
      return undefined;
    return new Triangle(this, corners, sides, determinant, bounds, identity);
  }

  private boundsOf(corners: readonly Vertex[]): Rectangle | undefined {
    const { width, height } = this.moment;
    if (!corners.some(({ point }) => point[2] > 0)) return undefined;
    if (!corners.every(({ isSnapped }) => isSnapped)) return { x: 0, y: 0, width, height };
    const [[px, py], [qx, qy], [rx, ry]] = [
      at(corners, 0).point,
      at(corners, 1).point,
      at(corners, 2).point,
    ];
    const x = Math.max(0, Math.ceil(Math.min(px, qx, rx) - 0.5));
    const y = Math.max(0, Math.ceil(Math.min(py, qy, ry) - 0.5));
    const right = Math.min(width, Math.floor(Math.max(px, qx, rx) + 0.5));
    const bottom = Math.min(height, Math.floor(Math.max(py, qy, ry) + 0.5));
    return right > x && bottom > y ? { x, y, width: right - x, height: bottom - y } : undefined;
  }
}

/** Most triangles of a mesh are hidden, so what only shading needs is worked out when it is asked for. */
class Triangle implements Facet {
  readonly order: number;
  readonly instance: number;
  readonly triangle: number;
  readonly edges: HalfPlane[];
  private inverseW?: Plane;
  private knownDepth?: Varying;
  private knownVaryings?: Varying[];

  constructor(
    private readonly setup: TriangleSetup,
    private readonly corners: readonly Vertex[],
    private readonly sides: readonly Plane[],
    private readonly determinant: number,
    readonly bounds: Rectangle,
    identity: Identity,
  ) {
    ({ order: this.order, instance: this.instance, triangle: this.triangle } = identity);
    this.edges = sides.map((side) => topLeftEdge(side, Math.sign(determinant)));
    if (!corners.some(({ isClipped }) => isClipped)) return;
    const zs = this.valuesOf(setup.position + 2);
    const far = this.ws.map((w, corner) => w - at(zs, corner));
    for (const limit of [zs, far, ...setup.clipDistances.map((index) => this.valuesOf(index))])
      if (limit.some((value) => !(value >= 0)))
        this.edges.push(halfPlane(this.planeOf(limit), true));
  }

  get depth(): Varying {
    return (this.knownDepth ??= this.onScreen(this.valuesOf(this.setup.position + 2)));
  }

  get varyings(): readonly Varying[] {
    return (this.knownVaryings ??= this.setup.fields.flatMap((field) => this.varyingsOf(field)));
  }

  private get ws(): number[] {
    return this.valuesOf(this.setup.position + 3);
  }

  private varyingsOf(field: Field): Varying[] {
    const { location, interpolation } = field.io;
    if (location === undefined) {
      return builtinVaryings(field, {
        depth: this.depth,
        inverseW: this.onScreen([1, 1, 1]),
        isFrontFacing: this.determinant < 0,
        index: this.triangle,
      });
    }
    const kind = isFloat(leadingScalar(field.type)) ? interpolation : "flat";
    return (this.setup.locations.get(location) ?? []).map((index) =>
      this.varying(this.valuesOf(index), kind),
    );
  }

  private varying(values: readonly number[], interpolation = "perspective"): Varying {
    if (interpolation === "flat" || values.every((value) => value === values[0]))
      return steady(at(values, 0));
    if (interpolation !== "linear")
      return quotient(this.planeOf(values), (this.inverseW ??= this.planeOf([1, 1, 1])));
    return planar(this.planeOf(this.ws.map((w, corner) => w * at(values, corner))));
  }

  /** `value / w`, which is linear on the picture. */
  private onScreen(values: readonly number[]): Varying {
    const { ws } = this;
    const first = at(values, 0) / at(ws, 0);
    const isSteady = ws.every((w, corner) => at(values, corner) / w === first);
    return isSteady && Number.isFinite(first) ? steady(first) : planar(this.planeOf(values));
  }

  /** The plane of `value / w`, given the value at each corner. */
  private planeOf(values: readonly number[]): Plane {
    let [a, b, c] = [0, 0, 0];
    for (let corner = 0; corner < 3; corner++) {
      const [weight, side] = [
        at(values, corner) * at(this.corners, corner).scale,
        at(this.sides, corner),
      ];
      a += weight * side[0];
      b += weight * side[1];
      c += weight * side[2];
    }
    return [a / this.determinant, b / this.determinant, c / this.determinant];
  }

  private valuesOf(index: number): number[] {
    return this.corners.map(({ output }) => output(index));
  }
}
