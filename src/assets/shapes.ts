import { at, times } from "../text/lists";

export interface MeshVertex {
  readonly position: readonly number[];
  readonly normal: readonly number[];
  /** From 0 at an image's top left. */
  readonly uv: readonly number[];
  /** The way that `u` grows. */
  readonly tangent: readonly number[];
  readonly color?: readonly number[];
}

export interface Mesh {
  readonly vertices: readonly MeshVertex[];
  /** Three to a triangle, counter-clockwise from outside. */
  readonly indices: readonly number[];
}

/** Each face's normal and tangent. */
const CUBE_FACES = [
  [0, 0, 1, 1, 0, 0],
  [1, 0, 0, 0, 0, -1],
  [0, 0, -1, -1, 0, 0],
  [-1, 0, 0, 0, 0, 1],
  [0, 1, 0, 1, 0, 0],
  [0, -1, 0, 1, 0, 0],
];

/** All reach from -1 to 1. The quad lies at z = 0, so that as clip space it fills the picture. */
export const SHAPES = {
  quad: face([0, 0, 1], [1, 0, 0], 0),
  cube: joined(CUBE_FACES.map((axes) => face(axes.slice(0, 3), axes.slice(3), 1))),
  sphere: grid(32, 16, (u, v) => {
    const [around, down] = [(2 * u - 1) * Math.PI, v * Math.PI];
    // The seam's two sides must be the same points, or pixels could fall between them.
    const [ring, rise] = [withoutNoise(Math.sin(down)), withoutNoise(Math.cos(down))];
    const [sine, cosine] = [withoutNoise(Math.sin(around)), withoutNoise(Math.cos(around))];
    const normal = [ring * sine + 0, rise, ring * cosine + 0];
    return { position: normal, normal, uv: [u, v], tangent: [cosine, 0, 0 - sine] };
  }),
} satisfies Record<string, Mesh>;

export type Shape = keyof typeof SHAPES;

export function isShape(name: string): name is Shape {
  return Object.hasOwn(SHAPES, name);
}

/** Makes 0 of what rounding leaves in its place, which would puzzle whoever printed it. */
export function withoutNoise(value: number): number {
  return Math.abs(value) < 1e-14 ? 0 : value;
}

export function cross(p: readonly number[], q: readonly number[]): number[] {
  const term = (i: number, j: number): number => at(p, i % 3) * at(q, j % 3);
  return times(3, (axis) => term(axis + 1, axis + 2) - term(axis + 2, axis + 1) + 0);
}

function face(normal: number[], tangent: number[], distance: number): Mesh {
  const up = cross(normal, tangent);
  return grid(1, 1, (u, v) => ({
    position: normal.map(
      (out, axis) => out * distance + (2 * u - 1) * at(tangent, axis) + (1 - 2 * v) * at(up, axis),
    ),
    normal,
    uv: [u, v],
    tangent,
  }));
}

/** Vertices go row by row from the bottom, as a strip's would. */
function grid(columns: number, rows: number, vertex: (u: number, v: number) => MeshVertex): Mesh {
  const across = columns + 1;
  return {
    vertices: times(across * (rows + 1), (index) =>
      vertex((index % across) / columns, 1 - Math.floor(index / across) / rows),
    ),
    indices: times(columns * rows, (cell) => cell + Math.floor(cell / columns)).flatMap((corner) =>
      [0, 1, across, 1, across + 1, across].map((step) => corner + step),
    ),
  };
}

/** The parts all have as many vertices. */
function joined(parts: readonly Mesh[]): Mesh {
  return {
    vertices: parts.flatMap(({ vertices }) => vertices),
    indices: parts.flatMap(({ vertices, indices }, part) =>
      indices.map((index) => index + part * vertices.length),
    ),
  };
}
