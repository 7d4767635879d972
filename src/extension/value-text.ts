import type { PrintInfo } from "../prints/print";
import type { PixelValues } from "../protocol/panel";
import { at } from "../text/lists";

const MAX_BRIEF_LENGTH = 200;
const MAX_FULL_LENGTH = 20_000;

/** The values of one line's prints, in words. */
export interface LineValues {
  /** Counts from 1. */
  readonly line: number;
  readonly brief: string;
  /** One for each print. */
  readonly full: readonly string[];
  /** Where the values come from, and any reason to doubt them. */
  readonly origin: string;
}

export function describeLines(prints: readonly PrintInfo[], values: PixelValues): LineValues[] {
  const { pixel, engine, capped } = values;
  const caveats = [capped && "(a loop was stopped)", engine === "cpu" && "(CPU)"];
  const origin =
    `Pixel ${pixel.join(", ")}, computed on the ${engine.toUpperCase()}.` +
    (capped ? " A loop was stopped here, so this may not be what the shader would compute." : "");
  const texts = prints.map(({ line, expression }, index) => {
    const { brief, full } = at(values.prints, index);
    return {
      line,
      brief: `${expression} = ${shortened(brief, MAX_BRIEF_LENGTH)}`,
      full: `${expression} = ${shortened(full, MAX_FULL_LENGTH)}`,
    };
  });
  return [...new Set(prints.map(({ line }) => line))].map((line) => {
    const here = texts.filter((text) => text.line === line);
    // The caveats come first, since the edge of the editor may hide the end.
    const brief = [...caveats.filter(Boolean), here.map((text) => text.brief).join("; ")].join(" ");
    return { line, brief, full: here.map(({ full }) => full), origin };
  });
}

/** Cuts between items, because part of a number reads as another number. */
function shortened(text: string, length: number): string {
  const cut = text.length > length ? text.lastIndexOf(", ", length) : -1;
  return cut < 0 ? text : `${text.slice(0, cut)}, …`;
}
