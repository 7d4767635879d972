import { type Edit, applyEdits } from "../../text/edits";
import { WORD } from "../words";
import type { Toy } from "./toy";

/** Puts in the value of each defined word of a text that starts at this offset. */
export function defineEdits(toy: Toy, text: string, offset: number): Edit[] {
  return [...text.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const value = toy.defines.get(word);
    if (value === undefined) return [];
    toy.usedDefines.add(word);
    return { start: offset + index, end: offset + index + word.length, text: value };
  });
}

export function withDefines(toy: Toy, text: string): string {
  return applyEdits(text, defineEdits(toy, text, 0)).text;
}
