import { COLUMN_PITCH, isGlyphLit } from "./font";
import { formatBits } from "./format";
import type { PlacedLabel } from "./label";
import type { Rgb } from "./plate";
import { labelQuads, type Quad } from "./quads";

/**
 * Paints the picture that `LabelPass` draws, for machines with no adapter. It goes from back to
 * front, so the last colour that a pixel is set to is the one that counts.
 */
export function paintLabel(
  placed: PlacedLabel,
  set: (x: number, y: number, rgb: Rgb) => void,
): void {
  for (const quad of labelQuads(placed)) {
    const covers = coverageOf(quad);
    for (let y = 0; y < quad.height; y++) {
      for (let x = 0; x < quad.width; x++) {
        if (covers(Math.floor(x / placed.scale), Math.floor(y / placed.scale))) {
          set(quad.x + x, quad.y + y, quad.colour);
        }
      }
    }
  }
}

/** Which of a quad's font pixels take its colour. */
function coverageOf(quad: Quad): (x: number, y: number) => boolean {
  if (quad.kind === "fill") return () => true;
  const text =
    quad.kind === "text"
      ? quad.text
      : formatBits(quad.bits, quad.kind, quad.precision).slice(quad.start);
  return (x, y) => isGlyphLit(text.charCodeAt(Math.floor(x / COLUMN_PITCH)), x % COLUMN_PITCH, y);
}
