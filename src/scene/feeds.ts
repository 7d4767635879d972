import { type MeshVertex, cross } from "../assets/shapes";
import type { FunctionDeclaration } from "../language/program";
import { isFloat, scalarCount, scalarsOf } from "../ops/types";
import { parameterFields } from "./fields";
import { randomAt } from "./fills";
import { wordsOf } from "./names";
import type { Field } from "./scene";

/** An instance's cell in a square grid from -1 to 1. A mesh times `scale` fits in it. */
export interface Placed {
  readonly index: number;
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

/** Four components, of which an attribute takes as many as it has. */
export type FeedRule =
  | { readonly ofVertex: (vertex: MeshVertex) => readonly number[] }
  | { readonly ofInstance: (instance: Placed) => readonly number[] };

const scattered = (seed: number, index: number, low: number, high: number): number[] =>
  [0, 1, 2].map((axis) => low + (high - low) * randomAt(seed, index * 3 + axis));

export const FEEDS = new Map<string, FeedRule>(
  Object.entries({
    position: { ofVertex: ({ position }) => [...position, 1] },
    normal: { ofVertex: ({ normal }) => [...normal, 0] },
    tangent: { ofVertex: ({ tangent }) => [...tangent, 1] },
    bitangent: { ofVertex: ({ normal, tangent }) => [...cross(normal, tangent), 0] },
    uv: { ofVertex: ({ uv }) => [...uv, 0, 1] },
    color: { ofVertex: ({ color, uv }) => [...(color ?? [...uv, 0.5]), 1] },
    weights: { ofVertex: () => [1, 0, 0, 0] },
    zero: { ofVertex: () => [0, 0, 0, 0] },
    one: { ofVertex: () => [1, 1, 1, 1] },
    "instance-index": { ofInstance: ({ index }) => [index, index, index, index] },
    "instance-offset": { ofInstance: ({ x, y }) => [x, y, 0, 1] },
    "instance-velocity": { ofInstance: ({ index }) => [...scattered(1, index, -0.1, 0.1), 0] },
    "instance-color": { ofInstance: ({ index }) => [...scattered(2, index, 0.2, 1), 1] },
    "instance-column-0": { ofInstance: ({ scale }) => [scale, 0, 0, 0] },
    "instance-column-1": { ofInstance: ({ scale }) => [0, scale, 0, 0] },
    "instance-column-2": { ofInstance: ({ scale }) => [0, 0, scale, 0] },
    "instance-column-3": { ofInstance: ({ x, y }) => [x, y, 0, 1] },
  } satisfies Record<string, FeedRule>),
);

/** The words of a name, and its feed for each vertex and for each instance. The first match wins. */
const MEANINGS: [RegExp, string, string][] = [
  [/\b(uv|st|tex|texcoords?|texture)\d*\b/, "uv", "uv"],
  [/\b(bitangent|bitan|binormal)\b/, "bitangent", "bitangent"],
  [/\b(tangent|tan)\b/, "tangent", "tangent"],
  [/\b(normal|norm|nrm)\b/, "normal", "normal"],
  [/\b(colou?r|col|tint)\d*\b/, "color", "instance-color"],
  [/\bweights?\d*\b/, "weights", "weights"],
  [/\b(joints?|bones?|angle|rotation)\d*\b/, "zero", "zero"],
  [/\b(vel|velocity)\b/, "instance-velocity", "instance-velocity"],
  [/\b(offset|translation|center|centre)\b/, "instance-offset", "instance-offset"],
  [/\b(scale|size)\b/, "one", "one"],
  [/\b(pos|position|xy|xyz|p|vertex|point|coords?)\d*\b/, "position", "instance-offset"],
];
const OF_AN_INSTANCE = /\b(instance|inst|particle|sprite)s?\b/;
/** A stage that is given a billboard's corner is given all else about the billboard as a whole. */
const CORNER = /^(corner|quad( pos(ition)?)?)$/;

export function placeInstance(index: number, count: number): Placed {
  const side = Math.ceil(Math.sqrt(count));
  const centre = (cell: number): number => (2 * cell + 1) / side - 1;
  const [x, y] = [centre(index % side), 0 - centre(Math.floor(index / side))];
  return { index, x, y, scale: count === 1 ? 1 : 0.6 / side };
}

/** A feed for each `@location` of a vertex stage. One that builds its own vertices has no mesh. */
export function guessFeeds(
  vertex: FunctionDeclaration,
  hasMesh: boolean,
): { field: Field; feed: string }[] {
  const isCorner = ({ name }: Field): boolean => CORNER.test(wordsOf(name).join(" "));
  const hasCorners = parameterFields(vertex).some(isCorner);
  const guesses = vertex.parameters.flatMap((parameter) => {
    const { name, type } = parameter;
    const owner = type.kind === "struct" ? wordsOf(`${name}_${type.name}`) : [];
    return parameterFields({ ...vertex, parameters: [parameter] })
      .filter(({ io }) => io.location !== undefined)
      .map((field) => {
        const words = [...owner, ...wordsOf(field.name)].join(" ");
        if (isCorner(field)) return { field, isOfInstance: false, feed: "position" };
        const isOfInstance = !hasMesh || hasCorners || OF_AN_INSTANCE.test(words);
        return { field, isOfInstance, feed: namedFeed(field, isOfInstance) };
      });
  });
  const unnamed = guesses.filter(({ field, feed }) => !feed && scalarCount(field.type) > 1);
  const hasPosition = guesses.some(({ feed }) => feed === "position");
  const position = hasPosition ? undefined : unnamed.find(({ isOfInstance }) => !isOfInstance);
  return guesses.map((guess) => ({
    field: guess.field,
    feed:
      guess === position ? "position" : (guess.feed ?? plainFeed(guess.field, guess.isOfInstance)),
  }));
}

function namedFeed({ name, type }: Field, isOfInstance: boolean): string | undefined {
  const words = wordsOf(name).join(" ");
  const column = /\b(?:matrix|mat|model|transform|row|column)\D*([0-3])$/.exec(words)?.[1];
  if (column && scalarCount(type) > 2) return `instance-column-${column}`;
  return MEANINGS.find(([pattern]) => pattern.test(words))?.[isOfInstance ? 2 : 1];
}

function plainFeed({ type }: Field, isOfInstance: boolean): string {
  if (!isFloat(scalarsOf(type)[0])) return isOfInstance ? "instance-index" : "zero";
  if (isOfInstance) return "instance-color";
  return ["one", "uv"][scalarCount(type) - 1] ?? "color";
}
