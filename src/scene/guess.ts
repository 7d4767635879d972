import { type Type, elementOf, isFloat, partsOf, scalarCount, scalarsOf } from "../ops/types";
import { at, times } from "../text/lists";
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
];

/** A word of the name, and the value that suits it. The first match wins. */
const FLOAT_GUESSES: [RegExp, number[]][] = [
  [/^(dir|direction|normal|axis)$/, [0.48, 0.64, 0.6, 0]],
  [/^(center|centre|offset|origin|translation|pan|pad|padding)$/, [0, 0, 0, 0]],
  [
    /^(scale|zoom|speed|gain|intensity|strength|exposure|brightness|contrast|opacity)$/,
    [1, 1, 1, 1],
  ],
  [/^(iterations?|iters?|steps|samples)$/, [32, 32, 32, 32]],
  [/^(count|num|octaves|frequency|freq)$/, [6, 6, 6, 6]],
];
const INTEGER_GUESSES: [RegExp, number][] = [
  [/^(iterations?|iters?|steps|max)$/, 32],
  [/^(mode|index|id|flags?|pad|padding|debug|offset)$/, 0],
];

/** What each component follows, if the name is one that hosts use for time, size or the mouse. */
export function liveComponents(path: readonly string[], type: Type): (Live | number)[] | undefined {
  if (type.kind !== "scalar" && type.kind !== "vector") return undefined;
  if (type.scalar === "bool") return undefined;
  const size = scalarCount(type);
  const [own = "", parent = ""] = path.toReversed().map((name) => wordsOf(name).join(""));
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

/** A steady value that is likely to give a picture: zeros, or one number everywhere, seldom do. */
export function guessValue(path: readonly string[], type: Type): number[] {
  if (type.kind === "matrix") {
    return times(scalarCount(type), (index) =>
      Number(Math.floor(index / type.rows) === index % type.rows),
    );
  }
  const name = path.at(-1) ?? "";
  if (type.kind === "array") {
    return partsOf(type).flatMap((element, index) =>
      guessValue([...path.slice(0, -1), `${name}_${index}`], element),
    );
  }
  const words = wordsOf(name);
  const match = <T>(table: [RegExp, T][]): T | undefined =>
    table.find(([pattern]) => words.some((word) => pattern.test(word)))?.[1];
  const isColor = words.some((word) =>
    /^(colou?r|col|tint|albedo|rgba?|background)\d*$/.test(word),
  );
  return scalarsOf(type).map((scalar, index) => {
    if (!isFloat(scalar)) return scalar === "bool" ? 0 : (match(INTEGER_GUESSES) ?? 4);
    if (isColor && index === 3 && elementOf(type)) return 1;
    const named = match(FLOAT_GUESSES);
    return named && !isColor ? at(named, index) : scatter(`${path.join(".")}/${index}`);
  });
}

/** A multiple of 1/16 from 0.25 to 1, fixed by the text, so that neighbours differ. */
function scatter(text: string): number {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  return (4 + ((hash >>> 0) % 13)) / 16;
}
