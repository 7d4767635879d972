import { PAINTED_SIDE } from "../../cpu/shading";
import type { Wasm } from "../assembler/encoding";
import { VECTOR_BYTES, f32x4, f64x2, i32, i32x4, v128 } from "../assembler/instructions";
import type { ModuleWriter, Writing } from "../assembler/module";
import type { Doubles } from "../forms/doubles";

/** An area need not start on a quad, so it can reach into one more each way. */
export const TILE_SIDE = PAINTED_SIDE + 2;
const TILE_QUADS = TILE_SIDE / 2;
export const DOUBLE_BYTES = 8;
export const PLANE_BYTES = 3 * DOUBLE_BYTES;

/**
 * What the tile holds for each quad: the number of the facet that is to run in each lane, or 0, and
 * its rank. While the next layer is sought, the last one's are kept too.
 */
export const QUAD = { facets: 0, ranks: 16, frontFacets: 32, frontRanks: 48, bytes: 64 };

/** Gives `a * x + b * y + c` at each lane's centre, for the three f64 at an offset from an address. */
export type Planes = (offset: number, address: Wasm) => Doubles;

/** The part of the picture that is being painted. */
export class Tile {
  /** Two vectors: the picture's x and y for each lane of the first quad. */
  readonly origin: number;
  /** A word: half of the pixels from one quad to the next. */
  readonly stride: number;
  readonly quads: number;
  /** RGBA as f32, row by row. */
  readonly pixels: number;
  /** A byte for each pixel. */
  readonly drawn: number;
  /** A word for each pixel, which only a stage that is valued writes. */
  readonly counts: number;

  constructor(module: ModuleWriter) {
    this.origin = module.reserve(2 * VECTOR_BYTES);
    this.stride = module.reserve(4);
    this.quads = module.reserve(TILE_QUADS * TILE_QUADS * QUAD.bytes);
    this.pixels = module.reserve(TILE_SIDE * TILE_SIDE * VECTOR_BYTES);
    this.drawn = module.reserve(TILE_SIDE * TILE_SIDE);
    this.counts = module.reserve(TILE_SIDE * TILE_SIDE * 4);
  }

  /** Visits each quad that has a pixel in these bounds, which are counted from the tile's corner. */
  eachQuad(
    writing: Writing,
    [left = [], top = [], right = [], bottom = []]: readonly Wasm[],
    visit: (quad: Place) => void,
  ): void {
    const { writer } = writing;
    const even = (value: Wasm): Wasm => i32.and(value, i32.const(~1));
    const along = (from: Wasm, to: Wasm, write: (position: Wasm) => void): void => {
      const position = writer.variable(even(from), "i32");
      writer.loop((again) => {
        write(position.get);
        writer.set(position, i32.add(position.get, i32.const(2)));
        writer.jump(again, i32.ltS(position.get, to));
      });
    };
    along(top, bottom, (row) => {
      along(left, right, (column) => {
        visit(new Place(writing, this, column, row));
      });
    });
  }
}

/** A quad of the tile. */
export class Place {
  /** Its record, counted from the tile's first. */
  private readonly record: Wasm;
  /** The number of its top left pixel. */
  readonly pixel: Wasm;

  constructor(
    private readonly writing: Writing,
    private readonly tile: Tile,
    private readonly column: Wasm,
    private readonly row: Wasm,
  ) {
    const doubled = i32.add(i32.mul(row, i32.const(TILE_QUADS)), column);
    this.record = writing.writer.hold(i32.mul(doubled, i32.const(QUAD.bytes / 2)), "i32");
    this.pixel = i32.add(i32.mul(row, i32.const(TILE_SIDE)), column);
  }

  /** One of the fields that `QUAD` names. */
  load(field: number): Wasm {
    return v128.load(this.tile.quads + field, this.record);
  }

  store(field: number, value: Wasm): void {
    this.writing.writer.emit(v128.store(this.tile.quads + field, value, this.record));
  }

  /** The facet that is to run in one lane. */
  facetIn(lane: Wasm): Wasm {
    const address = i32.add(this.record, i32.shl(lane, i32.const(2)));
    return i32.load(this.tile.quads + QUAD.facets, address);
  }

  /** Each lane's column or row in the tile. */
  lanes(axis: 0 | 1): Wasm {
    const steps = this.writing.module.vector(axis ? [0, 0, 1, 1] : [0, 1, 0, 1]);
    return i32x4.add(i32x4.splat(axis ? this.row : this.column), steps);
  }

  /** Each lane's centre in the picture, as an f32. */
  centres(axis: 0 | 1): Wasm {
    const { origin, stride } = this.tile;
    const moved = i32x4.splat(i32.mul(axis ? this.row : this.column, i32.load(stride)));
    const pixels = i32x4.add(moved, v128.load(origin + axis * VECTOR_BYTES));
    return f32x4.add(f32x4.fromI32(pixels), this.writing.module.splat(0.5, "f32"));
  }

  /** They round as JavaScript does. */
  planes(): Planes {
    const { writer } = this.writing;
    const xs = writer.hold(f64x2.promote(this.centres(0)));
    const ys = writer.hold(this.centres(1));
    const rowOf = (lane: number): Wasm =>
      writer.hold(f64x2.promote(v128.shuffle(ys, ys, [lane, lane, lane, lane])));
    const [top, bottom] = [rowOf(0), rowOf(2)];
    return (offset, address) => {
      const term = (index: number): Wasm =>
        writer.hold(v128.load64Splat(offset + index * DOUBLE_BYTES, address));
      const [across, b, c] = [writer.hold(f64x2.mul(term(0), xs)), term(1), term(2)];
      const inRow = (y: Wasm): Wasm =>
        writer.hold(f64x2.add(f64x2.add(across, f64x2.mul(b, y)), c));
      return [inRow(top), inRow(bottom)];
    };
  }
}
