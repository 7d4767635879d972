import { LIMITS, pastLimit } from "../text/limits";
import { at } from "../text/lists";
import { onceForEachFile, textOf } from "./file";
import { type Mesh, type MeshVertex, cross } from "./shapes";

/** Where a face's corner takes its position, its uv and its normal from. */
type Corner = readonly [position: number[], uv?: number[], normal?: number[]];

/** The least numbers that each kind of line must give, in the order that a corner names them. */
const LEAST_NUMBERS = { v: 3, vt: 1, vn: 3 };

/**
 * Reads the faces of a Wavefront OBJ file, and passes over its materials, groups and curves.
 * Throws a SyntaxError that names the line.
 */
export const decodeObj = onceForEachFile((file): Mesh => {
  const lists = { v: [] as number[][], vt: [] as number[][], vn: [] as number[][] };
  const corners: Corner[] = [];
  const known = new Map<string, number>();
  const indices: number[] = [];

  const readCorner = (word: string): number => {
    const places = word.split("/");
    const [position, uv, normal] = Object.values(lists).map((list, kind) => {
      if (!places[kind] && kind > 0) return undefined;
      const place = Number(places[kind]);
      const index = place < 0 ? list.length + place : place - 1;
      if (!list[index]) throw new SyntaxError(`\`${word}\` names a vertex that is not above it`);
      return { index, numbers: at(list, index) };
    });
    const key = [position, uv, normal].map((part) => part?.index).join();
    const corner: Corner = [position?.numbers ?? [], uv?.numbers, normal?.numbers];
    const index = known.get(key) ?? corners.push(corner) - 1;
    known.set(key, index);
    return index;
  };
  const readLine = ([kind, ...words]: string[]): void => {
    if (kind === "f") {
      if (words.length < 3) throw new SyntaxError("a face needs three corners");
      const face = words.map(readCorner);
      for (let last = 2; last < face.length; last++)
        indices.push(at(face, 0), at(face, last - 1), at(face, last));
    } else if (kind === "v" || kind === "vt" || kind === "vn") {
      const numbers = words.map(Number);
      if (numbers.length < LEAST_NUMBERS[kind] || !numbers.every(Number.isFinite))
        throw new SyntaxError(`\`${kind}\` needs ${LEAST_NUMBERS[kind]} or more numbers`);
      lists[kind].push(numbers);
    }
  };

  const carried: string[] = [];
  for (const [index, line] of textOf(file)
    .split(/\r\n?|\n/)
    .entries()) {
    const text = line.replace(/#.*/, "").trim();
    carried.push(text.replace(/\\$/, ""));
    if (text.endsWith("\\")) continue;
    try {
      readLine(carried.splice(0).join(" ").trim().split(/\s+/));
      const { v, vt, vn } = lists;
      if (
        Math.max(v.length, vt.length, vn.length, corners.length, indices.length / 3) >
        LIMITS.mesh.most
      )
        throw new RangeError(pastLimit("It", LIMITS.mesh));
    } catch (cause) {
      if (!(cause instanceof SyntaxError)) throw cause;
      throw new SyntaxError(`On its line ${index + 1}, ${cause.message}.`, { cause });
    }
  }
  if (indices.length === 0) throw new SyntaxError("It has no faces.");
  return { vertices: completed(corners, indices), indices };
});

/** Works out smooth normals and tangents, and wraps an image round the y axis if it must. */
function completed(corners: readonly Corner[], indices: readonly number[]): MeshVertex[] {
  const uvs = corners.map(([[x = 0, y = 0, z = 0], uv]) =>
    // OBJ counts `v` upwards.
    uv
      ? [at(uv, 0), 1 - (uv[1] ?? 0)]
      : [0.5 + Math.atan2(x, z) / (2 * Math.PI), Math.atan2(Math.hypot(x, z), y) / Math.PI],
  );
  const normals = new Map<readonly number[], number[]>();
  const tangents = corners.map(() => [0, 0, 0]);
  for (let start = 0; start < indices.length; start += 3) {
    const triangle = indices.slice(start, start + 3);
    const [first = [], second = []] = edgesOf(triangle.map((i) => at(corners, i)[0].slice(0, 3)));
    const [[u1 = 0, v1 = 0] = [], [u2 = 0, v2 = 0] = []] = edgesOf(triangle.map((i) => at(uvs, i)));
    const side = Math.sign(u1 * v2 - u2 * v1);
    const along = first.map((value, axis) => side * (value * v2 - at(second, axis) * v1));
    for (const index of triangle) {
      const [position] = at(corners, index);
      normals.set(position, sum(normals.get(position) ?? [0, 0, 0], cross(first, second)));
      tangents[index] = sum(at(tangents, index), along);
    }
  }
  return corners.map(([position, , given], index) => {
    const normal = given?.slice(0, 3) ?? unit(normals.get(position) ?? [], [0, 0, 1]);
    return {
      position: position.slice(0, 3),
      normal,
      uv: at(uvs, index),
      tangent: unit(cross(cross(normal, at(tangents, index)), normal), [1, 0, 0]),
      color: position.length >= 6 ? position.slice(3, 6) : undefined,
    };
  });
}

function edgesOf([origin = [], ...others]: readonly (readonly number[])[]): number[][] {
  return others.map((point) => point.map((value, axis) => value - at(origin, axis)));
}

function sum(p: readonly number[], q: readonly number[]): number[] {
  return p.map((value, axis) => value + at(q, axis));
}

function unit(vector: readonly number[], otherwise: number[]): number[] {
  const length = Math.hypot(...vector);
  return length > 0 ? vector.map((value) => value / length) : otherwise;
}
