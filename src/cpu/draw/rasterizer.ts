import { lastingWrites } from "../../ir/effects";
import type { DrawScene, Rectangle } from "../../scene/scene";
import { at } from "../../text/lists";
import { type Canvas, blankCanvas } from "../frame";
import { indexIn, overlap } from "../regions";
import { type Batch, LANES, PAINTED_SIDE, type Painter, type Valued, emptyBatch } from "../shading";
import { type Setting, type Stage, stageOf } from "../stage";
import { type Facet, coversPixel } from "./facets";
import { Outputs, type Quad, addQuad, depthAt, quadsOf } from "./fragments";
import { type Surface, rankOf } from "./surface";

const BATCH_QUADS = 64;

/** A fragment for each pixel of an area, row by row. */
interface Layer {
  readonly facets: (Facet | undefined)[];
  readonly ranks: number[];
}

/** Told of each fragment once it has run: its lane in the batch, and where it is. */
type Receiver = (facet: Facet, lane: number, x: number, y: number) => void;

/** Decides which fragments run and which show. What they compute is the backend's business. */
export class Rasterizer {
  private readonly outputs: Outputs;
  private readonly batch: Batch;
  private readonly painter?: Painter;
  /** Whether a hidden fragment can make a difference, or cannot be known to be hidden until it runs. */
  private readonly runsEveryFragment: boolean;

  constructor(
    private readonly setting: Setting<DrawScene>,
    private readonly surface: Surface,
    readonly stage: Stage = stageOf(setting, setting.scene.fragment),
    private readonly valued?: Valued,
  ) {
    this.outputs = new Outputs(setting, stage.code.result.length);
    this.batch = emptyBatch(this.stage.code, BATCH_QUADS);
    this.runsEveryFragment =
      this.outputs.fragDepth !== undefined || lastingWrites(this.stage.code).length > 0;
    if (!this.runsEveryFragment)
      this.painter = this.stage.shading.painter?.(setting.scene, this.outputs.sampleMask, valued);
  }

  /** The areas to draw a region in. */
  split(region: Rectangle): Rectangle[] {
    return this.surface.split(region, this.painter && PAINTED_SIDE);
  }

  /** Draws one of the areas that a region is split into. */
  draw(area: Rectangle, canvas: Canvas): void {
    const facets = this.surface.facetsIn(area);
    if (this.painter) this.painter(facets, area, canvas);
    else if (this.runsEveryFragment) this.drawInOrder(facets, area, canvas);
    else this.drawFromFront(facets, area, canvas);
  }

  /** The top left pixel of each square of this side. The region starts at one, and the side is even. */
  sample(region: Rectangle, side: number): Float32Array {
    const { painter, surface } = this;
    const [columns, rows] = [Math.ceil(region.width / side), Math.ceil(region.height / side)];
    // A derivative needs a pixel's true neighbours, so then each sample takes a whole quad.
    const each = this.stage.code.derivatives.length > 0 ? 2 : 1;
    const [x, y] = [(region.x / side) * each, (region.y / side) * each];
    const spaced = blankCanvas({
      x,
      y,
      width: (columns - 1) * each + 1,
      height: (rows - 1) * each + 1,
    });
    if (painter) {
      const spacing = each === 2 ? { quad: side, lane: 1 } : { quad: 2 * side, lane: side };
      const facets = surface.facetsIn(region);
      for (const area of this.split(spaced.region)) painter(facets, area, spaced, spacing);
      if (each === 1) return spaced.pixels;
    }
    const pixels = new Float32Array(columns * rows * 4);
    for (let index = 0; index < columns * rows; index++) {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      const start = indexIn(spaced.region, x + column * each, y + row * each) * 4;
      const color = painter
        ? spaced.pixels.subarray(start, start + 4)
        : this.colorAt(region.x + column * side, region.y + row * side);
      pixels.set(color, index * 4);
    }
    return pixels;
  }

  private colorAt(x: number, y: number): Float32Array {
    const canvas = blankCanvas({ x, y, width: 1, height: 1 });
    this.draw(canvas.region, canvas);
    return canvas.pixels;
  }

  private drawInOrder(facets: readonly Facet[], area: Rectangle, canvas: Canvas): void {
    const { batch, outputs } = this;
    const ranks = new Array<number>(area.width * area.height).fill(Infinity);
    this.shade(quadsOf(facets, area), (facet, lane, x, y) => {
      if (!this.isKept(lane)) return;
      const depth = outputs.depth(batch, lane) ?? depthAt(facet, x, y);
      const [rank, index] = [rankOf(this.setting.scene.geometry, depth), indexIn(area, x, y)];
      if (rank > at(ranks, index)) return;
      ranks[index] = rank;
      this.paint(canvas, lane, x, y);
    });
  }

  /** Runs the foremost fragment of each pixel, and the next only where that one was discarded. */
  private drawFromFront(facets: readonly Facet[], area: Rectangle, canvas: Canvas): void {
    for (let discarded: Layer | undefined, isDone = facets.length === 0; !isDone;) {
      const layer = this.foremost(facets, area, discarded);
      this.shade(quadsOfLayer(layer, area), (_, lane, x, y) => {
        if (!this.isKept(lane)) return;
        layer.facets[indexIn(area, x, y)] = undefined;
        this.paint(canvas, lane, x, y);
      });
      [discarded, isDone] = [layer, !layer.facets.some(Boolean)];
    }
  }

  /** Given a layer, only its pixels are looked at, and only what lies behind it. */
  private foremost(facets: readonly Facet[], area: Rectangle, front?: Layer): Layer {
    const { geometry } = this.setting.scene;
    const count = area.width * area.height;
    const layer: Layer = {
      facets: new Array<Facet | undefined>(count).fill(undefined),
      ranks: new Array<number>(count).fill(Infinity),
    };
    for (const facet of facets) {
      const { x = 0, y = 0, width = 0, height = 0 } = overlap(facet.bounds, area) ?? {};
      for (let row = y; row < y + height; row++) {
        for (let column = x; column < x + width; column++) {
          const index = indexIn(area, column, row);
          if ((front && !front.facets[index]) || !coversPixel(facet, column, row)) continue;
          const rank = geometry ? rankOf(geometry, depthAt(facet, column, row)) : 0;
          if (rank > at(layer.ranks, index) || (front && !isBehind(front, index, facet, rank)))
            continue;
          layer.facets[index] = facet;
          layer.ranks[index] = rank;
        }
      }
    }
    return layer;
  }

  private shade(quads: Iterable<Quad>, receive: Receiver): void {
    const { batch, stage } = this;
    const waiting: Quad[] = [];
    const flush = (): void => {
      stage.shading.shade(batch);
      for (const [index, { facet, left, top, mask }] of waiting.entries()) {
        for (let lane = 0; lane < LANES; lane++)
          if (mask & (1 << lane))
            receive(facet, index * LANES + lane, left + (lane & 1), top + (lane >> 1));
      }
      batch.count = waiting.length = 0;
    };
    for (const quad of quads) {
      addQuad(batch, stage.code, quad);
      if (waiting.push(quad) === BATCH_QUADS) flush();
    }
    if (waiting.length > 0) flush();
  }

  private isKept(lane: number): boolean {
    return this.valued === "ran" || this.outputs.isKept(this.batch, lane);
  }

  private paint(
    { region, pixels, drawn, counts }: Canvas,
    lane: number,
    x: number,
    y: number,
  ): void {
    const index = indexIn(region, x, y);
    drawn[index] = 1;
    const channels = counts ? new Uint32Array(pixels.buffer) : pixels;
    for (let channel = 0; channel < 4; channel++)
      channels[index * 4 + channel] = this.outputs.channel(this.batch, lane, channel);
    if (counts) counts[index] = this.outputs.channel(this.batch, lane, 4);
  }
}

function isBehind(
  { facets, ranks }: Layer,
  index: number,
  { order }: Facet,
  rank: number,
): boolean {
  return rank > at(ranks, index) || (rank === ranks[index] && order < (facets[index]?.order ?? 0));
}

function quadsOfLayer({ facets }: Layer, area: Rectangle): Quad[] {
  const [right, bottom] = [area.x + area.width, area.y + area.height];
  const quads: { -readonly [Key in keyof Quad]: Quad[Key] }[] = [];
  for (let top = area.y & ~1; top < bottom; top += 2) {
    for (let left = area.x & ~1; left < right; left += 2) {
      const first = quads.length;
      for (let lane = 0; lane < LANES; lane++) {
        const [x, y] = [left + (lane & 1), top + (lane >> 1)];
        const isInside = x >= area.x && x < right && y >= area.y && y < bottom;
        const facet = isInside ? facets[indexIn(area, x, y)] : undefined;
        if (!facet) continue;
        let own = first;
        while (own < quads.length && quads[own]?.facet !== facet) own++;
        (quads[own] ??= { facet, left, top, mask: 0 }).mask |= 1 << lane;
      }
    }
  }
  return quads;
}
