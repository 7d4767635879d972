import { COLUMN_PITCH, GLYPH_HEIGHT, GLYPH_WIDTH } from "./font";

/** Channels from 0 to 1. */
export type Rgb = [number, number, number];

/** The rim's width in target pixels. It stays thin at every scale. */
export const RIM = 1;

/** Font pixels between the rim and the text. */
export const PADDING = 2;

/** Font pixels from one row to the next. */
export const ROW_PITCH = 7;

/** Whole 8-bit steps, so that no target has to round them. */
export const COLOURS = {
  rim: fromBytes(176, 186, 204),
  plate: fromBytes(14, 17, 26),
  name: fromBytes(140, 210, 255),
  plain: fromBytes(200, 204, 212),
  number: fromBytes(255, 255, 255),
};

/** The size in target pixels, rim included, of a plate that holds so much text. */
export function plateSize(columns: number, rows: number, scale: number): [number, number] {
  const length = (cells: number, pitch: number, glyph: number): number =>
    ((cells - 1) * pitch + glyph + 2 * PADDING) * scale + 2 * RIM;
  return [length(columns, COLUMN_PITCH, GLYPH_WIDTH), length(rows, ROW_PITCH, GLYPH_HEIGHT)];
}

/** The most columns and rows that a plate no larger than this can hold. */
export function plateCapacity(width: number, height: number, scale: number): [number, number] {
  const cells = (length: number, pitch: number, glyph: number): number =>
    Math.max(0, Math.floor(((length - 2 * RIM) / scale - 2 * PADDING - glyph) / pitch) + 1);
  return [cells(width, COLUMN_PITCH, GLYPH_WIDTH), cells(height, ROW_PITCH, GLYPH_HEIGHT)];
}

function fromBytes(red: number, green: number, blue: number): Rgb {
  return [Math.fround(red / 255), Math.fround(green / 255), Math.fround(blue / 255)];
}
