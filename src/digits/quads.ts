import { COLUMN_PITCH, GLYPH_HEIGHT } from "./font";
import type { BitsKind, NumberKind } from "./format";
import type { PlacedLabel, PlacedWord } from "./label";
import { COLOURS, PADDING, RIM, ROW_PITCH, type Rgb } from "./plate";
import { TEXT_CAPACITY } from "./wgsl";

/** A rectangle of target pixels, and what is drawn in it in one colour. */
export type Quad = { x: number; y: number; width: number; height: number; colour: Rgb } & (
  | { kind: "fill" }
  | { kind: "text"; text: string }
  /** Of a number that is too long for one quad, the characters from `start` on. */
  | { kind: NumberKind | BitsKind; bits: number; precision: number; start: number }
);

/** A label's quads from back to front. The GPU pass and the painter both draw these. */
export function labelQuads(placed: PlacedLabel): Quad[] {
  if (placed.words.length === 0) return [];
  const fill = (inset: number, colour: Rgb): Quad => ({
    kind: "fill",
    x: placed.x + inset,
    y: placed.y + inset,
    width: placed.width - 2 * inset,
    height: placed.height - 2 * inset,
    colour,
  });
  const words = placed.words.flatMap((word) => wordQuads(word, placed));
  return [fill(0, COLOURS.rim), fill(RIM, COLOURS.plate), ...words];
}

function wordQuads(word: PlacedWord, { x, y, scale }: PlacedLabel): Quad[] {
  const box = (offset: number, length: number) => ({
    x: x + RIM + (PADDING + (word.column + offset) * COLUMN_PITCH) * scale,
    y: y + RIM + (PADDING + word.row * ROW_PITCH) * scale,
    width: length * COLUMN_PITCH * scale,
    height: GLYPH_HEIGHT * scale,
  });
  const quads: Quad[] = [];
  for (let start = 0; start < word.length; start += TEXT_CAPACITY) {
    const place = box(start, Math.min(TEXT_CAPACITY, word.length - start));
    if ("bits" in word) {
      const { kind, bits, precision } = word;
      quads.push({ ...place, colour: COLOURS.number, kind, bits, precision, start });
    } else {
      const text = word.text.slice(start, start + TEXT_CAPACITY);
      quads.push({ ...place, colour: COLOURS[word.role], kind: "text", text });
    }
  }
  return quads;
}
