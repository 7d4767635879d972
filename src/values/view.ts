import type { PrintInfo } from "../prints/print";

export const MAP_NAMES = [
  "perceptual",
  "diverging",
  "heat",
  "rgb",
  "categories",
  "squeeze",
] as const;
export type MapName = (typeof MAP_NAMES)[number];

/** A print, named so that it is found again after an edit. */
export interface PrintName extends Pick<PrintInfo, "file" | "line" | "expression"> {
  /** Its place among the file's prints of the same expression, and how many those were. */
  readonly among?: readonly [index: number, count: number];
  /** Set if it is no annotation's, but the value at the editor's cursor. */
  readonly isAtCursor?: boolean;
}

/** Which print replaces the picture, and how. Whatever is absent is chosen to suit the value. */
export interface ValueView {
  readonly print: PrintName;
  /** Counts from 0. With "count", the number of passes is shown in place of a value. */
  readonly pass?: number | "last" | "count";
  /** Which scalar or vector of a matrix, array or struct, by its place among the `valueParts`. */
  readonly part?: number;
  /** What is shown of a vector, in place of the whole. */
  readonly component?: number | "length";
  readonly map?: MapName;
  /** Locked. The first is the lower. */
  readonly range?: readonly [low: number, high: number];
  /** Of the squeeze encoding. */
  readonly factor?: number;
}

export function nameOfPrint(prints: readonly PrintInfo[], print: PrintInfo): PrintName {
  const { file, line, expression } = print;
  const namesakes = namesakesOf(prints, print);
  return { file, line, expression, among: [namesakes.indexOf(print), namesakes.length] };
}

/**
 * The print of that expression. Of several, it is the one in the same place among them, or the one
 * on the nearest line if some have come or gone.
 */
export function findPrint<Print extends PrintInfo>(
  prints: readonly Print[],
  name: PrintName,
): Print | undefined {
  const namesakes = namesakesOf(prints, name);
  if (name.among?.[1] === namesakes.length) return namesakes[name.among[0]];
  const distance = ({ line }: PrintInfo): number => Math.abs(line - name.line);
  return namesakes.sort((a, b) => distance(a) - distance(b))[0];
}

function namesakesOf<Print extends PrintInfo>(prints: readonly Print[], name: PrintName): Print[] {
  return prints.filter(
    ({ file, expression }) => file === name.file && expression === name.expression,
  );
}
