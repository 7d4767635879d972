import {
  type Scalar,
  type Type,
  isFloat,
  partsOf,
  scalarCount,
  scalarsOf,
  typeName,
} from "../ops/types";
import { at } from "../text/lists";
import type { Clue } from "./clues";
import { identityOf } from "./matrices";
import { wordsOf } from "./names";
import type { Live } from "./scene";

/** A name with its words run together, the sizes that it applies to, and its components. */
const LIVE_INPUTS: [RegExp, number[], (Live | number)[]][] = [
  [
    /^[iu]?((global|elapsed|current|total|app)?time(s|secs?|seconds|elapsed)?|elapsed(secs|seconds)?|seconds)$|^t$/,
    [1],
    ["time"],
  ],
  [/^[iu]?time$/, [2, 3, 4], ["time", "frameTime", "frame", 0]],
  [/^[iu]?(deltatime|timedelta)$|^dt$/, [1], ["frameTime"]],
  [/^[iu]?frame(count|index|number|num|id)?$/, [1], ["frame"]],
  [
    /^[iu]?(screen|canvas|window|viewport|view|output|render|target)?(resolution|res|rez|size|dimensions|dims)$/,
    [2, 3, 4],
    ["width", "height", 1, 1],
  ],
  [/^[iu]?(screen|canvas|viewport)$/, [2], ["width", "height"]],
  [/^[iu]?viewport$/, [4], [0, 0, "width", "height"]],
  [
    /^[iu]?((screen|canvas|window|viewport|resolution|res|size)?width|(resolution|res)[xw])$/,
    [1],
    ["width"],
  ],
  [
    /^[iu]?((screen|canvas|window|viewport|resolution|res|size)?height|(resolution|res)[yh])$/,
    [1],
    ["height"],
  ],
  [/^[iu]?aspect(ratio)?$/, [1], ["aspect"]],
  [
    /^[iu]?(mouse|cursor|pointer)(pos|position|xy|coords?)?$/,
    [2, 3, 4],
    ["mouseX", "mouseY", 0, 0],
  ],
  [/^[iu]?(mouse|cursor)(pos)?x$/, [1], ["mouseX"]],
  [/^[iu]?(mouse|cursor)(pos)?y$/, [1], ["mouseY"]],
  [
    /^[iu]?((camera|cam|eye|view|viewer)(world)?(pos|position|location)|eye)(world|ws)?$/,
    [3, 4],
    ["eyeX", "eyeY", "eyeZ", 1],
  ],
];

/** A word of the name, and the value that suits it. The first match wins. */
const FLOAT_GUESSES: [RegExp, number[]][] = [
  [/^(dir|direction|normal|axis)$/, [0.48, 0.64, 0.6, 0]],
  [/^(center|centre|offs?|offset|origin|translation|pan|pad|padding)$/, [0, 0, 0, 0]],
  [
    /^(scale|zoom|speed|gain|intensity|strength|exposure|brightness|contrast|opacity)$/,
    [1, 1, 1, 1],
  ],
  [/^(mode|invert|flip|debug)$/, [0, 0, 0, 0]],
  [/^(threshold|cutoff|mix|blend)$/, [0.5, 0.5, 0.5, 0.5]],
  [/^(far|bound|bailout|escape)$/, [50, 50, 50, 50]],
  [/^(iterations?|iters?|steps|samples)$/, [32, 32, 32, 32]],
  [/^(n|count|num|octaves|frequency|freq|segments|points)$/, [6, 6, 6, 6]],
];
/** A vector's whole name, with its words run together, and its value. */
const VECTOR_GUESSES: [RegExp, number[]][] = [
  // Outside every shape, and on the camera's side of it.
  [/light.*pos(ition)?$/, [3, 4, 2, 1]],
  [/(^|camera|cam)right$/, [1, 0, 0, 0]],
  [/(^|camera|cam)up$/, [0, 1, 0, 0]],
  [/grid(size|dims)?$/, [4, 4, 4, 4]],
];
/** Opaque, whichever end holds the alpha. */
const PACKED_COLOR = 0xffc080ff;
const INTEGER_GUESSES: [RegExp, number][] = [
  [/^(iterations?|iters?|steps|max)$/, 32],
  [/^(mode|index|id|flags?|pad|padding|debug|offset)$/, 0],
];

/** What each component follows, if the name is one that hosts use for something that changes. */
export function liveComponents(path: readonly string[], type: Type): (Live | number)[] | undefined {
  if (type.kind !== "scalar" && type.kind !== "vector") return undefined;
  if (type.scalar === "bool") return undefined;
  const size = scalarCount(type);
  const [own = "", parent = ""] = path.toReversed().map(runTogether);
  // In `mouse.x` and `time.value`, the variable's name is the one that says what it is.
  const isTopLevel = !path.some((name) => name.includes("["));
  const names = isTopLevel
    ? [parent + own, own, ...(/^(value|val|data)$/.test(own) ? [parent] : [])]
    : [];
  for (const name of names) {
    const row = LIVE_INPUTS.find(([pattern, sizes]) => pattern.test(name) && sizes.includes(size));
    if (row) return row[2].slice(0, size);
  }
  return undefined;
}

/**
 * A value that is likely to give a picture: zeros, or one number everywhere, seldom do. Where the
 * input's own name says nothing, the way that the shader uses each scalar may.
 */
export function guessValue(
  path: readonly string[],
  type: Type,
  clues: readonly Clue[],
): (Live | number)[] {
  if (type.kind === "matrix") return identityOf(type);
  const name = path.at(-1) ?? "";
  if (type.kind === "array") {
    const width = scalarCount(type.element);
    return partsOf(type).flatMap((element, index) =>
      guessValue(
        [...path.slice(0, -1), `${name}_${index}`],
        element,
        clues.slice(index * width, (index + 1) * width),
      ),
    );
  }
  const isColor = wordsOf(name).some((word) =>
    /^(colou?r|col|tint|albedo|rgba?|background)\d*$/.test(word),
  );
  const names = [[name], path].map((parts) => parts.map(runTogether).join(""));
  const vector = VECTOR_GUESSES.find(([pattern]) => names.some((own) => pattern.test(own)))?.[1];
  if (isColor && typeName(type) === "u32" && !/index|id|mode|count|num/i.test(name))
    return [PACKED_COLOR];
  // Hosts pack unrelated numbers into a vector, or call them `p1` and `p2`.
  const isSlot = type.kind === "vector" || /^\p{L}?[_\d]*$/u.test(name);
  return scalarsOf(type).map((scalar, index) => {
    const scattered = scatter(`${path.join(".")}/${index}`);
    if (isColor && isFloat(scalar)) return index === 3 ? 1 : scattered;
    if (vector && type.kind === "vector" && isFloat(scalar)) return at(vector, index);
    const named = namedValue(name, scalar, index);
    if (named !== undefined) return named;
    const clue = clues[index] ?? {};
    const used = (isSlot ? valueOfCopy(clue, scalar, clues) : undefined) ?? clue.equals;
    if (used !== undefined || !isFloat(scalar)) return used ?? 4;
    return clue.isCount ? 2 : clue.endsLoop ? 8 : scattered;
  });
}

function runTogether(name: string): string {
  return wordsOf(name).join("");
}

function namedValue(name: string, scalar: Scalar, component: number): number | undefined {
  const words = wordsOf(name);
  const match = <T>(table: [RegExp, T][]): T | undefined =>
    table.find(([pattern]) => words.some((word) => pattern.test(word)))?.[1];
  if (scalar === "bool") return 0;
  return isFloat(scalar) ? match(FLOAT_GUESSES)?.[component] : match(INTEGER_GUESSES);
}

/** `w` and `h` could be anything, unless they come from one vector. */
function valueOfCopy(
  { copy }: Clue,
  scalar: Scalar,
  neighbours: readonly Clue[],
): Live | number | undefined {
  if (!copy) return undefined;
  const { local, component } = copy;
  const isSize = ["w", "h"].every((side) =>
    neighbours.some((clue) => clue.copy?.local.name === side),
  );
  if (isSize && /^[wh]$/.test(local.name)) return local.name === "w" ? "width" : "height";
  return (
    liveComponents([local.name], local.type)?.[component] ??
    namedValue(local.name, scalar, component)
  );
}

/** A multiple of 1/16 from 0.25 to just under 1, fixed by the text, so that neighbours differ. */
function scatter(text: string): number {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  return (4 + ((hash >>> 0) % 12)) / 16;
}
