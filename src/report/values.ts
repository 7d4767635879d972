import { formatBits } from "../digits/format";
import type { Label, Word } from "../digits/label";
import { type Type, concreteScalar, isInteger, scalarCount, vectorType } from "../ops/types";
import { toWord } from "../ops/words";
import { splitValue } from "../scene/json";
import type { Hits, PixelReport } from "../scene/results";
import type { Scene } from "../scene/scene";
import { at } from "../text/lists";

/** How many scalars of one print are shown in the picture and at the end of a line. */
export const BRIEF = 24;

export const plain = (text: string): Word => ({ text, role: "plain" });

export function valueText(type: Type, flat: readonly number[]): string {
  return textOf(valueWords(type, flat));
}

/** Whole numbers keep every digit, which an f32 would not. */
export function colorText(scene: Scene, color: PixelReport["color"]): string {
  const scalar =
    scene.kind === "draw"
      ? scene.output.scalar
      : scene.textures.find(({ name }) => name === scene.picture)?.type.texel;
  const type = vectorType(scalar && isInteger(scalar) ? scalar : "f32", 4);
  return color ? valueText(type, color) : "not drawn";
}

/** Each pass in turn. Past about `scalars` numbers, the middle passes give way to a count. */
export function hitsText(type: Type, hits: Hits, scalars = Infinity): string {
  return textOf(hitsWords(type, hits, scalars));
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

export function hitsWords(type: Type, { values, dropped }: Hits, scalars: number): Word[] {
  if (values.length === 0) return [plain("not reached")];
  const room = Math.max(2, Math.floor(scalars / scalarCount(type)));
  const passes = (shown: Hits["values"]): Word[][] => shown.map((flat) => valueWords(type, flat));
  if (dropped === 0 && values.length <= room) return separated(passes(values));
  // The last pass is often the one that matters, but once hits are dropped it is not known.
  const [first, last] =
    dropped > 0 ? [values.slice(0, room), []] : [values.slice(0, room - 1), values.slice(-1)];
  return [
    ...separated([...passes(first), [plain("...")], ...passes(last)]),
    plain(` (${values.length + dropped} passes)`),
  ];
}

function valueWords(type: Type, flat: readonly number[]): Word[] {
  if (type.kind === "scalar") {
    const scalar = concreteScalar(type.scalar);
    return [{ bits: toWord(at(flat, 0), scalar), kind: scalar === "f16" ? "f32" : scalar }];
  }
  const parts = splitValue(type, flat).map((part, index) => [
    ...(type.kind === "struct" ? [plain(`${at(type.members, index).name}: `)] : []),
    ...valueWords(part.type, part.flat),
  ]);
  const brackets = type.kind === "vector" ? "()" : type.kind === "struct" ? "{}" : "[]";
  return [plain(at(brackets, 0)), ...separated(parts), plain(at(brackets, 1))];
}

function separated(items: readonly Word[][]): Word[] {
  return items.flatMap((words, index) => (index > 0 ? [plain(", "), ...words] : words));
}

export function textOf(words: readonly Word[]): string {
  return words
    .map((word) => ("text" in word ? word.text : formatBits(word.bits, word.kind)))
    .join("");
}
