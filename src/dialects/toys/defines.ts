import { type Edit, applyEdits } from "../../text/edits";
import { LIMITS } from "../../text/limits";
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
  const edits = defineEdits(toy, text, 0);
  for (const edit of edits) toy.expansion += edit.text.length;
  // `preprocess` ends the link after this line.
  return toy.expansion > LIMITS.source.most ? text : applyEdits(text, edits).text;
}

/** For an expression that comes after linking. The size is the picture's only if the shader names it. */
export function withDefinesAt(toy: Toy, text: string, file: string, offset: number): string {
  const { count = 0 } =
    toy.defineCounts.findLast(({ span }) => span.file === file && span.start <= offset) ?? {};
  const defines = [...toy.defines]
    .slice(0, count)
    .filter(([name]) => toy.usedDefines.has(name) || !/^SCREEN_(WIDTH|HEIGHT)$/.test(name));
  return withDefines(
    { ...toy, defines: new Map(defines), usedDefines: new Set(), expansion: 0 },
    text,
  );
}
