import { type Notation, formatBits } from "../digits/format";
import type { Label, Word } from "../digits/label";
import type { ScalarKind } from "../ops/primitive";
import { type Type, concreteScalar, isInteger, scalarCount, vectorType } from "../ops/types";
import { pictureOf } from "../scene/dispatch";
import { splitValue } from "../scene/json";
import type { Hits, PixelReport } from "../scene/results";
import type { Scene } from "../scene/scene";
import { at } from "../text/lists";
import { notated, numberWord } from "./notation";

/** How many scalars of one print are shown in the picture and at the end of a line. */
export const BRIEF = 24;

/** A number in binary is as long as three in decimal. */
export const briefScalars = (notation?: Notation): number =>
  notation?.radix === 2 ? BRIEF / 3 : BRIEF;

export const plain = (text: string): Word => ({ text, role: "plain" });

/** With the `bits` that a GPU gave, a NaN can show its own. */
export function valueText(
  type: Type,
  flat: readonly number[],
  notation?: Notation,
  bits?: readonly number[],
): string {
  return textOf(valueWords(type, flat, bits), notation);
}

export function colorText(scene: Scene, color: PixelReport["color"], notation?: Notation): string {
  return color ? valueText(vectorType(colorScalar(scene), 4), color, notation) : "not drawn";
}

/** Whole numbers keep every digit, which an f32 would not. */
export function colorScalar(scene: Scene): ScalarKind {
  const scalar = scene.kind === "draw" ? scene.output.scalar : pictureOf(scene)?.type.texel;
  return scalar && isInteger(scalar) ? concreteScalar(scalar) : "f32";
}

/** Each pass in turn. Past about `scalars` numbers, the middle passes give way to a count. */
export function hitsText(type: Type, hits: Hits, scalars = Infinity, notation?: Notation): string {
  return textOf(hitsWords(type, hits, scalars), notation);
}

/** What is drawn beside a pixel: a row for each print. Its numbers are still raw bits. */
export function labelOf(
  values: readonly { readonly name: string; readonly words: readonly Word[] }[],
  isCapped: boolean,
): Label {
  const rows = values.map(({ name, words }): Word[] => [
    { text: name, role: "name" },
    plain(" = "),
    ...words,
  ]);
  return isCapped && rows.length > 0 ? [[plain("(a loop was stopped)")], ...rows] : rows;
}

export function hitsWords(type: Type, { values, bits, dropped }: Hits, scalars: number): Word[] {
  if (values.length === 0) return [plain("not reached")];
  const room = Math.max(2, Math.floor(scalars / scalarCount(type)));
  const passes = (start: number, end?: number): Word[][] =>
    values.slice(start, end).map((flat, index) => valueWords(type, flat, bits?.[start + index]));
  if (dropped === 0 && values.length <= room) return separated(passes(0));
  // The last pass is often the one that matters, but once hits are dropped it is not known.
  const [first, last] =
    dropped > 0 ? [passes(0, room), []] : [passes(0, room - 1), passes(values.length - 1)];
  return [
    ...separated([...first, [plain("...")], ...last]),
    plain(` (${values.length + dropped} passes)`),
  ];
}

export function scalarText(
  value: number,
  scalar: ScalarKind,
  notation?: Notation,
  bits?: number,
): string {
  return textOf([numberWord(value, scalar, bits)], notation);
}

function valueWords(type: Type, flat: readonly number[], bits?: readonly number[]): Word[] {
  if (type.kind === "scalar")
    return [numberWord(at(flat, 0), concreteScalar(type.scalar), bits?.[0])];
  const bitsOfParts = bits && splitValue(type, bits);
  const parts = splitValue(type, flat).map((part, index) => [
    ...(type.kind === "struct" ? [plain(`${at(type.members, index).name}: `)] : []),
    ...valueWords(part.type, part.flat, bitsOfParts?.[index]?.flat),
  ]);
  const brackets = type.kind === "vector" ? "()" : type.kind === "struct" ? "{}" : "[]";
  return [plain(at(brackets, 0)), ...separated(parts), plain(at(brackets, 1))];
}

function separated(items: readonly Word[][]): Word[] {
  return items.flatMap((words, index) => (index > 0 ? [plain(", "), ...words] : words));
}

export function textOf(words: readonly Word[], notation?: Notation): string {
  return notated(words, notation)
    .map((word) => ("text" in word ? word.text : formatBits(word.bits, word.kind, word.precision)))
    .join("");
}
