import { COLUMN_PITCH, GLYPH_HEIGHT, GLYPH_WIDTH, isGlyphLit } from "../../src/digits/font";
import type { Notation } from "../../src/digits/format";
import { COLOURS, ROW_PITCH } from "../../src/digits/plate";
import type { ScalarKind } from "../../src/ops/primitive";
import { isFloat } from "../../src/ops/types";
import { cellRows, columnsIn, roundedText } from "../../src/report/cells";
import { colorScalar } from "../../src/report/values";
import type { Pixel, Rectangle } from "../../src/scene/scene";
import { valueAt } from "../../src/scene/value-frame";
import { context2d, element, sizeCanvas } from "../dom";
import { cssColor, displayBytes } from "../picture/display";
import { type Stage, boxOf, holds, visibleRegion } from "../picture/framing";
import { stageOf } from "../picture/stage";
import type { PanelState } from "../state";
import { bitsAt, shownValue } from "./current";
import { gridScale } from "./grid-scale";
import type { Colors } from "./inquiries";

/** The digits in each pixel's cell. */
export interface Grid {
  /** Device pixels for each pixel of the font. */
  readonly scale: number;
  readonly rowsAt: (pixel: Pixel) => readonly string[];
}

/** A picture holds floats, so from here on an integer in it may have been rounded. */
const FIRST_INEXACT = 2 ** 24;

const PLATE = cssColor(displayBytes([...COLOURS.plate, 1]));
/** Side by side between cells, so that one of them shows on any colour. */
const LINES = ["rgb(255 255 255 / 0.3)", "rgb(0 0 0 / 0.3)"] as const;

const ATLAS = glyphAtlas();

/** Of the print that is shown, or else of the colour. There is none until a cell can hold it. */
export function gridOf(state: PanelState): Grid | undefined {
  const [stage, value, { shown, view }] = [stageOf(state), shownValue(state), state];
  if (!stage || !shown) return undefined;
  const shape = value?.frame ?? {
    scalar: colorScalar(shown.shot.loaded.job.instrumented.scene),
    size: 4,
  };
  const scale = gridScale(stage, shape, view.notation);
  if (scale === 0) return undefined;
  const columns = columnsIn(stage.framing.scale / scale);
  const { colors } = shown;
  if (!value)
    return (
      colors && {
        scale,
        rowsAt: (pixel) => colorRows(colors, pixel, shape.scalar, columns, view.notation),
      }
    );
  return {
    scale,
    rowsAt(pixel) {
      const own = valueAt(value.frame, pixel);
      if (own === "not drawn") return [];
      return own === "not reached"
        ? own.split(" ")
        : cellRows(own, shape.scalar, columns, view.notation, bitsAt(value, pixel));
    },
  };
}

/**
 * Each cell's digits are white on a dark plate, as a label's are, so any colour can lie behind.
 * Gives the plates.
 */
export function paintGrid(
  context: CanvasRenderingContext2D,
  { framing, size }: Stage,
  { scale, rowsAt }: Grid,
): Rectangle[] {
  const region = visibleRegion(framing, size);
  const plates: Rectangle[] = [];
  context.imageSmoothingEnabled = false;
  for (let y = region.y; y < region.y + region.height; y++) {
    for (let x = region.x; x < region.x + region.width; x++) {
      const cell = boxOf(framing, { x, y, width: 1, height: 1 });
      for (const [inset, line] of LINES.entries()) {
        context.fillStyle = line;
        context.fillRect(cell.x, cell.y + inset, cell.width, 1);
        context.fillRect(cell.x + inset, cell.y, 1, cell.height);
      }
      const rows = rowsAt([x, y]);
      if (rows.length === 0) continue;
      const width = (Math.max(...rows.map(({ length }) => length)) * COLUMN_PITCH + 1) * scale;
      const height = rows.length * ROW_PITCH * scale;
      const [left, top] = [
        cell.x + ((cell.width - width) >> 1),
        cell.y + ((cell.height - height) >> 1),
      ];
      // Part of a number reads as another number.
      if (
        left < 0 ||
        top < 0 ||
        left + width > framing.target[0] ||
        top + height > framing.target[1]
      )
        continue;
      plates.push({ x: left, y: top, width, height });
      context.fillStyle = PLATE;
      context.fillRect(left, top, width, height);
      for (const [row, text] of rows.entries())
        paintText(context, text, [left + scale, top + (1 + row * ROW_PITCH) * scale], scale);
    }
  }
  return plates;
}

function colorRows(
  { region, pixels }: Colors,
  pixel: Pixel,
  scalar: ScalarKind,
  columns: number,
  notation?: Notation,
): string[] {
  if (!holds(region, pixel)) return [];
  const start = 4 * ((pixel[1] - region.y) * region.width + pixel[0] - region.x);
  const color = [...pixels.subarray(start, start + 4)];
  // Four zeros are also what is left where nothing was drawn.
  if (color.every((channel) => channel === 0)) return [];
  if (isFloat(scalar) || color.every((channel) => Math.abs(channel) < FIRST_INEXACT))
    return cellRows(color, scalar, columns, notation);
  return color.map((channel) =>
    Math.abs(channel) < FIRST_INEXACT ? String(channel) : roundedText(channel, columns),
  );
}

function paintText(
  context: CanvasRenderingContext2D,
  text: string,
  [x, y]: Pixel,
  scale: number,
): void {
  const [width, height] = [GLYPH_WIDTH * scale, GLYPH_HEIGHT * scale];
  for (let column = 0; column < text.length; column++) {
    const [from, to] = [text.charCodeAt(column) * COLUMN_PITCH, x + column * COLUMN_PITCH * scale];
    context.drawImage(ATLAS, from, 0, GLYPH_WIDTH, GLYPH_HEIGHT, to, y, width, height);
  }
}

/** Every ASCII character in a row, by its code. */
function glyphAtlas(): HTMLCanvasElement {
  const canvas = element("canvas");
  sizeCanvas(canvas, 128 * COLUMN_PITCH, GLYPH_HEIGHT);
  const context = context2d(canvas);
  context.fillStyle = cssColor(displayBytes([...COLOURS.number, 1]));
  for (let y = 0; y < canvas.height; y++) {
    for (let x = 0; x < canvas.width; x++)
      if (isGlyphLit(Math.floor(x / COLUMN_PITCH), x % COLUMN_PITCH, y))
        context.fillRect(x, y, 1, 1);
  }
  return canvas;
}
