import { DECIMAL, DIGIT_BITS, type Notation } from "../digits/format";
import type { NumberWord, Word } from "../digits/wrap";
import type { ScalarKind } from "../ops/primitive";
import { halfToBits } from "../ops/scalar/half";
import { fromWord, toWord } from "../ops/words";

/** `ownBits` are those that a GPU gave. An f16's have been through an f32, which may change a NaN. */
export function numberWord(value: number, scalar: ScalarKind, ownBits?: number): NumberWord {
  const bits = toWord(value, scalar);
  if (!Number.isNaN(value))
    return scalar === "f16" ? { bits, kind: "f32", isHalf: true } : { bits, kind: scalar };
  const isKnown = scalar === "f32" && ownBits !== undefined;
  return isKnown ? { bits: ownBits, kind: "f32" } : { bits, kind: "f32", isAnyNan: true };
}

/** The same words, with their numbers written another way. */
export function notated(words: readonly Word[], notation = DECIMAL): Word[] {
  return words.map((word) => ("text" in word ? word : notatedNumber(word, notation)));
}

function notatedNumber(word: NumberWord, { radix, precision }: Notation): NumberWord {
  const { bits, kind, isHalf, isAnyNan } = word;
  if (radix === 10) return kind === "f32" && precision ? { ...word, precision } : word;
  if (kind === "bool" || isAnyNan) return word;
  const bitsKind = radix === 16 ? "hex" : "binary";
  return {
    bits: isHalf ? halfToBits(fromWord(bits, "f32")) : bits,
    kind: bitsKind,
    precision: (isHalf ? 16 : 32) / DIGIT_BITS[bitsKind],
  };
}
