import { FONT_WGSL } from "./wgsl";

export const GLYPH_WIDTH = 3;
export const GLYPH_HEIGHT = 5;

/** Font pixels from one character to the next, as in draw.wgsl. */
export const COLUMN_PITCH = 4;

const FIRST_CODE = 32;

/** Read from the shader's text, so that there is only one font. */
const GLYPHS = Array.from(FONT_WGSL.matchAll(/^ +(0x[0-7]{5})u,/gm), (match) => Number(match[1]));

/** The twin of `lens_glyph_lit`. */
export function isGlyphLit(code: number, x: number, y: number): boolean {
  if (x >= GLYPH_WIDTH || y >= GLYPH_HEIGHT) return false;
  const row = (GLYPHS[code - FIRST_CODE] ?? 0) >> (4 * (GLYPH_HEIGHT - 1 - y));
  return (row & (4 >> x)) !== 0;
}

/** `text` with a `?` for each character that the font lacks. */
export function toPrintable(text: string): string {
  return text.replace(/[^ -~]/gu, "?");
}
