import type { MatrixType } from "../ops/types";
import { times } from "../text/lists";
import { takesMatrix } from "./following";
import { wordsOf } from "./names";
import { type Part, nameOf } from "./paths";
import type { CameraMatrix } from "./scene";

/** A matrix that places an object, and so is the identity here. */
const MODEL = "model";
type Role = CameraMatrix | typeof MODEL;

/** How far each named space is along the way from the model to the screen. */
const SPACES: [RegExp, number][] = [
  [/^(local|object|model|world)$/, 0],
  [/^(view|camera|eye)$/, 1],
  [/^(clip|ndc|screen|proj|projection)$/, 2],
];
const BETWEEN_SPACES: Role[][] = [
  [MODEL, "view", "viewProjection"],
  ["inverseView", MODEL, "projection"],
  ["inverseViewProjection", "inverseProjection", MODEL],
];

/**
 * The inputs that follow the camera, by name. Whatever the shader calls them, between them they
 * must take a point all the way to the screen, or the mesh would not be seen.
 */
export function cameraRoles(leaves: readonly Part[], hasMesh: boolean): Map<string, CameraMatrix> {
  const matrices = leaves.filter(({ type }) => takesMatrix(type));
  const roles = new Map(matrices.map((leaf) => [leaf, roleOf(leaf.path)]));
  const has = (role: Role): boolean => [...roles.values()].includes(role);
  if (hasMesh && !has("viewProjection") && !(has("view") && has("projection"))) {
    const standIn = (["projection", "view", undefined] as const)
      .map((role) => matrices.find((leaf) => roles.get(leaf) === role))
      .find(Boolean);
    if (standIn) roles.set(standIn, "viewProjection");
  }
  return new Map(
    [...roles].flatMap(([leaf, role]) => (role && role !== MODEL ? [[nameOf(leaf), role]] : [])),
  );
}

/** The flat value with ones down the diagonal, whatever the shape. */
export function identityOf({ columns, rows }: MatrixType): number[] {
  return times(columns * rows, (index) => Number(Math.floor(index / rows) === index % rows));
}

function roleOf(path: readonly string[]): Role | undefined {
  const words = wordsOf(path.at(-1) ?? "");
  const link = words.findIndex((word) => word === "from" || word === "to");
  const [first, second] = [link - 1, link + 1].map(
    (index) => SPACES.find(([pattern]) => pattern.test(words[index] ?? ""))?.[1],
  );
  if (link > 0 && first !== undefined && second !== undefined)
    return words[link] === "to" ? BETWEEN_SPACES[first]?.[second] : BETWEEN_SPACES[second]?.[first];

  const name = words.join(" ");
  if (/normal|joint|bone|bind|skin|colou?r|texture|\buv\b/.test(name)) return MODEL;
  const isBoth = /\b([mw]?vp|pv[mw]?)(mat(rix)?)?\b/.test(name);
  const projects = isBoth || /proj|perspective|ortho|\bp ?matrix/.test(name);
  const views = isBoth || /view(?!port)|\bmv(mat(rix)?)?\b|\bv ?matrix/.test(name);
  const step = views ? (projects ? 2 : 1) : projects ? 3 : 0;
  if (step === 0) return /model|world|object|rot|scale/.test(name) ? MODEL : undefined;
  const roles: Role[] = /inv/.test(name)
    ? ["inverseView", "inverseViewProjection", "inverseProjection"]
    : ["view", "viewProjection", "projection"];
  return roles[step - 1];
}
