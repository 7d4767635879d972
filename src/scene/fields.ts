import type { FunctionDeclaration } from "../language/program";
import { type Io, type Type, isFloat, scalarsOf } from "../ops/types";
import { at, joined } from "../text/lists";
import { wordsOf } from "./names";
import type { Field, Ramp } from "./scene";

const ramp = (along: Ramp["along"], scale = 1, bias = 0): Ramp => ({ along, scale, bias });
const steady = (value: number): Ramp => ramp("u", 0, value);

const UV = [ramp("u"), ramp("v"), steady(0), steady(1)];
const CLIP_SPACE = [ramp("u", 2, -1), ramp("v", -2, 1), steady(0), steady(1)];
/** Normals that lean outwards, so that lighting varies over the picture. None is longer than 1. */
const DOME = [ramp("u", 1, -0.5), ramp("v", -1, 0.5), steady(0.6875), steady(0)];

/** What a `@location` is taken for, by the words of its name. Anything else gets `uv`. */
const MEANINGS: [RegExp, Ramp[]][] = [
  [/(^| )(uv|st|tex|texcoords?|texture)\d*( |$)/, UV],
  [/^(frag ?coords?|pixel( \w+)?)$/, [ramp("x"), ramp("y"), steady(0), steady(1)]],
  [/(^| )(pos|position|ndc|clip|coords?|xy|p)( |$)/, CLIP_SPACE],
  [/(^| )(normal|norm)( |$)/, DOME],
  [/(^| )tangent( |$)/, [steady(1), steady(0), steady(0), steady(1)]],
  [/(^| )(colou?r|col|tint)\d*( |$)/, [ramp("u"), ramp("v"), steady(0.5), steady(1)]],
];

/** A box of a user interface has these lengths, in pixels, the same all over. */
const BOX_SIDE = 256;
const BORDERS: [RegExp, number][] = [
  [/^border widths?$/, 8],
  [/^border radius\b/, 24],
];

export function parameterFields({ parameters }: FunctionDeclaration): Field[] {
  return joined(parameters.map(({ name, type, io }) => fieldsOf(name, type, io ?? {})));
}

export function resultFields({ result, resultIo }: FunctionDeclaration): Field[] {
  return result.kind === "void" ? [] : fieldsOf("", result, resultIo);
}

/** For each scalar of a fragment stage's parameters: 0 if it is the pixel's x, and 1 if its y. */
export function pixelAxes(fields: readonly Field[]): (0 | 1 | undefined)[] {
  return fields.flatMap(({ io, type }) =>
    scalarsOf(type).map((_, index) =>
      io.builtin === "position" && (index === 0 || index === 1) ? index : undefined,
    ),
  );
}

/** A value for each component of a `@location` that nothing in the file feeds. Integers are 0. */
export function rampsFor({ name, type, io }: Field): Ramp[] {
  const words = wordsOf(name).join(" ");
  const length =
    io.interpolation === "flat" && words === "size"
      ? BOX_SIDE
      : BORDERS.find(([pattern]) => pattern.test(words))?.[1];
  if (length && isFloat(scalarsOf(type)[0])) return scalarsOf(type).map(() => steady(length));
  const ramps = MEANINGS.find(([pattern]) => pattern.test(words))?.[1] ?? UV;
  return scalarsOf(type).map((scalar, index) => (isFloat(scalar) ? at(ramps, index) : steady(0)));
}

function fieldsOf(name: string, type: Type, io: Io): Field[] {
  if (type.kind !== "struct") return [{ name, type, io }];
  return type.members.map((member) => ({
    name: member.name,
    type: member.type,
    io: member.io ?? {},
  }));
}
