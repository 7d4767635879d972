import { DECIMAL, DIGIT_BITS, type Notation } from "../digits/format";
import type { NumberWord, Word } from "../digits/wrap";
import type { ScalarKind } from "../ops/primitive";
import { halfToBits } from "../ops/scalar/half";
import { fromWord, toWord } from "../ops/words";

export function numberWord(value: number, scalar: ScalarKind): NumberWord {
  const bits = toWord(value, scalar);
  return scalar === "f16" ? { bits, kind: "f32", isHalf: true } : { bits, kind: scalar };
}

/** The same words, with their numbers written another way. */
export function notated(words: readonly Word[], notation = DECIMAL): Word[] {
  return words.map((word) => ("text" in word ? word : notatedNumber(word, notation)));
}

function notatedNumber(word: NumberWord, { radix, precision }: Notation): NumberWord {
  const { bits, kind, isHalf } = word;
  if (radix === 10) return kind === "f32" && precision ? { ...word, precision } : word;
  const float = fromWord(bits, "f32");
  // A NaN has been a JavaScript number on its way here, so its bits may not be the shader's.
  if (kind === "bool" || (kind === "f32" && Number.isNaN(float))) return word;
  const bitsKind = radix === 16 ? "hex" : "binary";
  return {
    bits: isHalf ? halfToBits(float) : bits,
    kind: bitsKind,
    precision: (isHalf ? 16 : 32) / DIGIT_BITS[bitsKind],
  };
}
