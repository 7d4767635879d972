import type { Facet } from "../../cpu/draw/facets";
import type { Canvas } from "../../cpu/frame";
import { indexIn, overlap } from "../../cpu/regions";
import type { Spacing, Valued } from "../../cpu/shading";
import type { Code } from "../../ir/code";
import type { DrawScene, Rectangle } from "../../scene/scene";
import { Compilation } from "../compile";
import { Instance } from "../instance";
import { EDGE_BYTES, defineCover } from "./coverage";
import { VARYING_BYTES, defineShade, paintedResults } from "./fragments";
import { DOUBLE_BYTES, PLANE_BYTES, TILE_SIDE, Tile } from "./tile";

const EVERY_PIXEL: Spacing = { quad: 2, lane: 1 };

/** Rasterises and shades a fragment stage, a tile at a time. */
export class PaintModule {
  readonly instance: Instance;
  private readonly tile: Tile;

  constructor(code: Code, scene: DrawScene, sampleMask: number | undefined, valued?: Valued) {
    const compilation = new Compilation(
      code,
      paintedResults(code, scene, sampleMask),
      scene.loopLimit,
    );
    this.tile = new Tile(compilation.module);
    defineCover(compilation.module, this.tile, scene.geometry);
    defineShade(compilation, this.tile, scene, valued);
    this.instance = new Instance(compilation);
  }

  /** The memory from `table` on is free to use. */
  paint(
    facets: readonly Facet[],
    area: Rectangle,
    canvas: Canvas,
    table: number,
    { quad, lane }: Spacing = EVERY_PIXEL,
  ): void {
    if (facets.length === 0) return;
    const { instance, tile } = this;
    const [cover, shade] = [instance.exported("cover"), instance.exported("shade")];
    const [originX, originY] = [area.x & ~1, area.y & ~1];
    const bounds = ({ x, y, width, height }: Rectangle): number[] => [
      x - originX,
      y - originY,
      x - originX + width,
      y - originY + height,
    ];
    const firstFree = table + (facets.length + 1) * DOUBLE_BYTES;
    instance.growTo(firstFree);
    const [left, top] = [(originX / 2) * quad, (originY / 2) * quad];
    instance.words.set(
      [left, left + lane, left, left + lane, top, top, top + lane, top + lane],
      tile.origin / 4,
    );
    instance.words[tile.stride / 4] = quad / 2;

    for (let isBehind = 0, isDone = false; !isDone; isBehind = 1) {
      let free = firstFree;
      for (const [index, facet] of facets.entries()) {
        const part = overlap(quadsRound(facet.bounds, quad), area);
        if (!part) continue;
        const end = this.putOutline(facet, free);
        if (!cover(...bounds(part), index + 1, free, end, isBehind)) continue;
        instance.words[table / 4 + index + 1] = free;
        free = this.putVaryings(facet, free);
      }
      isDone = !shade(...bounds(area), table);
    }
    this.copyOut(area, canvas);
  }

  private putOutline({ depth, edges }: Facet, start: number): number {
    const end = start + PLANE_BYTES + edges.length * EDGE_BYTES;
    this.instance.growTo(end);
    const { doubles } = this.instance;
    let next = start / DOUBLE_BYTES;
    for (let index = 0; index < 3; index++) doubles[next++] = depth.terms[index] ?? 0;
    for (const { a, b, c, inclusive } of edges) {
      doubles[next++] = a;
      doubles[next++] = b;
      doubles[next++] = c;
      doubles[next++] = inclusive ? 0 : Number.MIN_VALUE;
    }
    return end;
  }

  private putVaryings({ varyings }: Facet, start: number): number {
    const end = start + varyings.length * VARYING_BYTES;
    this.instance.growTo(end);
    const { doubles } = this.instance;
    let next = start / DOUBLE_BYTES;
    for (const { terms } of varyings) for (const term of terms) doubles[next++] = term;
    return end;
  }

  /** Also leaves the tile blank. */
  private copyOut(area: Rectangle, { region, pixels, drawn, counts }: Canvas): void {
    const { buffer } = this.instance.words;
    const ownPixels = new Float32Array(buffer, this.tile.pixels, TILE_SIDE * TILE_SIDE * 4);
    const ownDrawn = new Uint8Array(buffer, this.tile.drawn, TILE_SIDE * TILE_SIDE);
    const ownCounts = new Int32Array(buffer, this.tile.counts, TILE_SIDE * TILE_SIDE);
    const { x, y, width, height } = area;
    let from = (y & 1) * TILE_SIDE + (x & 1);
    for (let row = y; row < y + height; row++, from += TILE_SIDE) {
      const to = indexIn(region, x, row);
      pixels.set(ownPixels.subarray(from * 4, (from + width) * 4), to * 4);
      drawn.set(ownDrawn.subarray(from, from + width), to);
      counts?.set(ownCounts.subarray(from, from + width), to);
    }
    const used = from - TILE_SIDE + width;
    ownPixels.fill(0, 0, used * 4);
    ownDrawn.fill(0, 0, used);
  }
}

/** The quads that may have a lane in these bounds, counted as if they lay side by side. */
function quadsRound({ x, y, width, height }: Rectangle, spacing: number): Rectangle {
  const [left, top] = [2 * Math.floor(x / spacing), 2 * Math.floor(y / spacing)];
  const [right, bottom] = [
    2 * Math.ceil((x + width) / spacing),
    2 * Math.ceil((y + height) / spacing),
  ];
  return { x: left, y: top, width: right - left, height: bottom - top };
}
