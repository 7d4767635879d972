import type { Tile } from "../../src/proof/bound";
import type { Pixel } from "../../src/scene/scene";
import { context2d, element, sizeCanvas } from "../dom";
import { type Bytes, cssColor, displayBytes } from "../picture/display";
import { type Framing, type Size, boxOf, holds } from "../picture/framing";
import { chequers } from "../picture/paint-2d";

/** In device pixels. An outline would be all there was to see of a smaller tile. */
const SMALLEST_OUTLINED = 4;

const OUTLINES = { onLight: "rgb(0 0 0 / 0.4)", onDark: "rgb(255 255 255 / 0.35)" };

/** The tiles that have settled so far. */
export class TileMap {
  /** The size of the picture, and clear where no tile has settled. */
  readonly image = element("canvas");
  /** Whether any of them may rest on a loop that was stopped. */
  mayCapLoop = false;
  /** In pixels. */
  area = 0;
  private readonly tiles = { onLight: [] as Tile[], onDark: [] as Tile[] };
  private readonly undrawn: CanvasPattern | null;

  constructor(
    { width, height }: Size,
    private readonly isLinear = false,
  ) {
    sizeCanvas(this.image, width, height);
    this.undrawn = context2d(this.image).createPattern(chequers(), "repeat");
  }

  get all(): Tile[] {
    return [...this.tiles.onLight, ...this.tiles.onDark];
  }

  add(settled: readonly Tile[]): void {
    const context = context2d(this.image);
    for (const tile of settled) {
      const color = displayBytes(
        tile.bound.map(({ lo, hi }) => (lo + hi) / 2),
        0,
        this.isLinear,
      );
      context.fillStyle = color[3] === 0 && this.undrawn ? this.undrawn : cssColor(color);
      context.fillRect(tile.x, tile.y, tile.width, tile.height);
      this.tiles[isLight(color) ? "onLight" : "onDark"].push(tile);
      this.area += tile.width * tile.height;
      this.mayCapLoop ||= tile.mayCapLoop;
    }
  }

  at(pixel: Pixel): Tile | undefined {
    const isThere = (tile: Tile): boolean => holds(tile, pixel);
    return this.tiles.onLight.find(isThere) ?? this.tiles.onDark.find(isThere);
  }

  /** Each tile draws its own top and left, which are its neighbours' bottom and right. */
  paintOutlines(context: CanvasRenderingContext2D, framing: Framing): void {
    const [right, bottom] = framing.target;
    for (const kind of ["onLight", "onDark"] as const) {
      context.fillStyle = OUTLINES[kind];
      for (const tile of this.tiles[kind]) {
        if (Math.min(tile.width, tile.height) * framing.scale < SMALLEST_OUTLINED) continue;
        const { x, y, width, height } = boxOf(framing, tile);
        if (x > right || y > bottom || x + width < 0 || y + height < 0) continue;
        context.fillRect(x, y, width, 1);
        context.fillRect(x, y + 1, 1, height - 1);
      }
    }
  }
}

function isLight([red, green, blue]: Bytes): boolean {
  return 0.3 * red + 0.6 * green + 0.1 * blue > 128;
}
