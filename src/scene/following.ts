import { type Type, isFloat, scalarCount, typeName } from "../ops/types";
import { times } from "../text/lists";
import type { CameraMatrix, Live } from "./scene";
import { SIGNALS, isSignal } from "./values";

/** Something that a whole input can follow. Its numbers are values, and not raw bits. */
export interface Followed {
  readonly label: string;
  readonly components: readonly (Live | number)[];
}

const MATRIX_LABELS: Record<CameraMatrix, string> = {
  viewProjection: "projection × view",
  view: "view",
  projection: "projection",
  inverseViewProjection: "inverse of projection × view",
  inverseView: "inverse of view",
  inverseProjection: "inverse of projection",
  reversedViewProjection: "reversed projection × view",
  reversedProjection: "reversed projection",
  inverseReversedViewProjection: "inverse of reversed projection × view",
  inverseReversedProjection: "inverse of reversed projection",
};
const MATRICES = Object.keys(MATRIX_LABELS) as CameraMatrix[];

/** Each with the least and the most components that it suits. */
const VECTORS: [string, number, number, (Live | number)[]][] = [
  ["time", 1, 4, ["time", "frameTime", "frame", 0]],
  ["frame", 1, 1, ["frame"]],
  ["frame time", 1, 1, ["frameTime"]],
  ["size", 2, 4, ["width", "height", 1, 1]],
  ["width", 1, 1, ["width"]],
  ["height", 1, 1, ["height"]],
  ["aspect", 1, 1, ["aspect"]],
  ["mouse", 2, 4, ["mouseX", "mouseY", 0, 0]],
  ["mouse x", 1, 1, ["mouseX"]],
  ["mouse y", 1, 1, ["mouseY"]],
  ["camera position", 3, 4, ["eyeX", "eyeY", "eyeZ", 1]],
];

/** What an input of this type could be bound to. */
export function followable(type: Type): Followed[] {
  if (takesMatrix(type)) {
    return MATRICES.map((matrix) => ({
      label: MATRIX_LABELS[matrix],
      components: matrixComponents(matrix, type),
    }));
  }
  if ((type.kind !== "scalar" && type.kind !== "vector") || type.scalar === "bool") return [];
  const size = scalarCount(type);
  return VECTORS.filter(([, least, most]) => size >= least && size <= most).map(
    ([label, , , components]) => ({ label, components: components.slice(0, size) }),
  );
}

/** Whether it is a 4×4 matrix or an array of them. */
export function takesMatrix(type: Type): boolean {
  if (type.kind === "array") return takesMatrix(type.element);
  return type.kind === "matrix" && type.columns === 4 && type.rows === 4 && isFloat(type.scalar);
}

export function matrixComponents(matrix: CameraMatrix, type: Type): Live[] {
  return times(scalarCount(type), (index): Live => `${matrix}[${index % 16}]`);
}

/** As `readFollowing` reads it. Undefined if nothing is followed. */
export function followingText(
  type: Type,
  components: readonly (Live | number)[],
): string | undefined {
  if (components.every((component) => typeof component === "number")) return undefined;
  const isWhole = (matrix: CameraMatrix): boolean =>
    matrixComponents(matrix, type).join() === components.join();
  const numbers = components.map((component) => (Object.is(component, -0) ? "-0" : component));
  return `follow(${MATRICES.find(isWhole) ?? numbers.join(", ")})`;
}

/** Reads `follow(view)` or `follow(width, height, 1)`. Undefined for any other text. */
export function readFollowing(text: string, type: Type): (Live | number)[] | undefined {
  const list = /^follow\s*\((.*)\)$/s.exec(text)?.[1];
  if (list === undefined) return undefined;
  const words = list
    .split(",")
    .map((word) => word.trim().replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()));
  const matrix = MATRICES.find((name) => name === words.join());
  if (matrix && takesMatrix(type)) return matrixComponents(matrix, type);
  if (matrix) throw new TypeError(`Only a 4×4 matrix can follow \`${matrix}\`.`);
  if (words.length === scalarCount(type)) return words.map(readComponent);
  throw new TypeError(
    `${typeName(type)} needs ${scalarCount(type)} to follow, and this has ${words.length}.`,
  );
}

export function isLive(word: string): word is Live {
  const name = /^(\w+)\[(?:\d|1[0-5])\]$/.exec(word)?.[1];
  return isSignal(word) || MATRICES.some((matrix) => matrix === name);
}

function readComponent(word: string): Live | number {
  if (isLive(word)) return word;
  if (word === "NaN" || (word && !Number.isNaN(Number(word)))) return Number(word);
  const names = [...Object.keys(SIGNALS), ...MATRICES].join(", ");
  throw new ReferenceError(`There is no \`${word}\` to follow. Choose from ${names}.`);
}
