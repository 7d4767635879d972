import { COLUMN_PITCH, GLYPH_HEIGHT, GLYPH_WIDTH, isGlyphLit } from "../../src/digits/font";
import { COLOURS, PADDING, ROW_PITCH, type Rgb } from "../../src/digits/plate";

/** How far an 8-bit channel may drift on its way through a compositor. */
const TOLERANCE = 3;

const INKS = [COLOURS.name, COLOURS.plain, COLOURS.number];

type HasColour = (x: number, y: number, colour: Rgb) => boolean;
type Box = { x: number; y: number; width: number; height: number };

const CHARACTERS = new Map<string, string>();
for (let code = 32; code < 127; code++) {
  const shape = shapeOf((x, y) => isGlyphLit(code, x, y));
  CHARACTERS.set(shape, String.fromCharCode(code));
}

/**
 * The rows of the topmost label in a picture, read from its pixels alone, or no rows if it has
 * none. Letter case is kept and trailing spaces are not. A shape that is no glyph reads as U+FFFD.
 * The picture may be enlarged by a whole factor, but not smoothed.
 */
export function readLabel(
  rgba: Uint8Array | Uint8ClampedArray,
  width: number,
  height: number,
): string[] {
  const has: HasColour = (x, y, colour) =>
    x >= 0 &&
    x < width &&
    colour.every((channel, index) => {
      const byte = rgba[(y * width + x) * 4 + index];
      return byte !== undefined && Math.abs(byte - channel * 255) <= TOLERANCE;
    });

  for (let y = 1; y < height; y++) {
    for (let x = 1; x < width; x++) {
      const plate = plateAt(x, y, has);
      const rows = plate && readPlate(plate, has);
      if (rows) return rows;
    }
  }
  return [];
}

/** The rows in one cell of the digit grid, which is the square of this side from `left`, `top`. */
export function readCell(
  rgbAt: (x: number, y: number) => number[],
  [left, top]: [number, number],
  side: number,
): string[] {
  const has: HasColour = (x, y, colour) =>
    rgbAt(x, y).every((byte, index) => Math.abs(byte - colour[index] * 255) <= TOLERANCE);
  const isPlate = (x: number, y: number) => has(left + x, top + y, COLOURS.plate);
  const across = range(side).filter((x) => range(side).some((y) => isPlate(x, y)));
  const down = range(side).filter((y) => across.some((x) => isPlate(x, y)));
  // The plate reaches one font pixel beyond the text, whose first row must have a full-height glyph.
  const scale = down.findIndex((y) => across.some((x) => !isPlate(x, y)));
  if (scale < 1) return [];
  const isInk = (x: number, y: number) =>
    has(left + across[0] + (1 + x) * scale, top + down[0] + (1 + y) * scale, COLOURS.number);
  return range(down.length / scale / ROW_PITCH).map((row) =>
    range((across.length / scale - 1) / COLUMN_PITCH)
      .map((column) =>
        shapeOf(
          (x, y) => y < GLYPH_HEIGHT && isInk(column * COLUMN_PITCH + x, row * ROW_PITCH + y),
        ),
      )
      .map((shape) => CHARACTERS.get(shape) ?? "\ufffd")
      .join("")
      .trimEnd(),
  );
}

/** The dark rectangle whose top left is here, if a rim runs all the way round it. */
function plateAt(x: number, y: number, has: HasColour): Box | undefined {
  const { plate, rim } = COLOURS;
  if (!has(x, y, plate) || !has(x - 1, y, rim) || !has(x, y - 1, rim)) return undefined;
  let width = 0;
  while (has(x + width, y, plate)) width++;
  let height = 0;
  while (has(x, y + height, plate)) height++;
  const isRimmed =
    range(width).every((i) => has(x + i, y - 1, rim) && has(x + i, y + height, rim)) &&
    range(height).every((i) => has(x - 1, y + i, rim) && has(x + width, y + i, rim));
  return isRimmed ? { x, y, width, height } : undefined;
}

/** The scale is the largest at which the plate is a whole grid of characters, with crisp pixels. */
function readPlate(plate: Box, has: HasColour): string[] | undefined {
  const isInk = (x: number, y: number) => INKS.some((ink) => has(plate.x + x, plate.y + y, ink));
  for (let scale = Math.floor(plate.height / GLYPH_HEIGHT); scale >= 1; scale--) {
    const columns = (plate.width / scale - 2 * PADDING - GLYPH_WIDTH) / COLUMN_PITCH + 1;
    const rows = (plate.height / scale - 2 * PADDING - GLYPH_HEIGHT) / ROW_PITCH + 1;
    if (![columns, rows].every((count) => Number.isInteger(count) && count > 0)) continue;
    const isCrisp = range(plate.height).every((y) =>
      range(plate.width).every((x) => isInk(x, y) === isInk(x - (x % scale), y - (y % scale))),
    );
    if (!isCrisp) continue;

    const characterAt = (column: number, row: number): string => {
      const left = PADDING + column * COLUMN_PITCH;
      const top = PADDING + row * ROW_PITCH;
      const shape = shapeOf((x, y) => isInk((left + x) * scale, (top + y) * scale));
      return CHARACTERS.get(shape) ?? "\ufffd";
    };
    return range(rows).map((row) =>
      range(columns)
        .map((column) => characterAt(column, row))
        .join("")
        .trimEnd(),
    );
  }
  return undefined;
}

/** A whole cell, so that stray ink between glyphs spoils the match. */
function shapeOf(isLit: (x: number, y: number) => boolean): string {
  return range(ROW_PITCH)
    .flatMap((y) => range(COLUMN_PITCH).map((x) => (isLit(x, y) ? "#" : ".")))
    .join("");
}

function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
