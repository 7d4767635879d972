import type { Interval, Primitive } from "../../ops/primitive";
import { EMPTY, join } from "../../ops/scalar/interval";
import { cached } from "../../text/cached";
import { Pyramid } from "./pyramid";

export type WordKind = "u32" | "i32" | "f32";

export interface LevelSize {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
}

/** With more layers than this in reach, the rows between them are taken in too. */
const MOST_LAYERS = 8;

const VIEWS = { u32: Uint32Array, i32: Int32Array, f32: Float32Array };

/** Reads of one memory that the code never writes, as primitives. */
export class Lookups {
  private readonly pyramids = new Map<string, Pyramid>();

  constructor(
    private readonly words: Uint32Array,
    /** None for a buffer. */
    private readonly levels: readonly LevelSize[],
  ) {}

  /** The word at `base` plus the operand, which is a multiple of `stride`. */
  word(kind: WordKind, base: number, stride: number): Primitive {
    const cells = this.view(kind);
    const [first, skipped] = [base % stride, Math.floor(base / stride)];
    const count = Math.ceil((cells.length - first) / stride);
    const pyramid = this.pyramid([kind, first, stride], count, 1, (x) => cells[first + x * stride]);
    return {
      name: "lookup",
      operands: ["u32"],
      result: kind,
      value: (offset) => cells[base + offset] ?? 0,
      bound: ({ lo, hi }) => {
        const left = skipped + Math.ceil(lo / stride);
        const right = Math.min(skipped + Math.floor(hi / stride), count - 1);
        return left <= right ? pyramid.over({ left, right, top: 0, bottom: 0 }) : EMPTY;
      },
    };
  }

  /** One channel of a texel. The operands are its index, its column, and its row if it has one. */
  texel(kind: WordKind, channel: number, hasRow: boolean): Primitive {
    const cells = this.view(kind);
    let end = 0;
    const levels = this.levels.map(({ width, height, depth }) => {
      const start = end;
      end += width * height * depth;
      const cell = (x: number, y: number) => cells[4 * (start + y * width + x) + channel];
      const pyramid = this.pyramid([kind, channel, start], width, height * depth, cell);
      return { start, end, width, height, pyramid };
    });
    const bound = (texel: Interval, x: Interval, y: Interval): Interval => {
      let all = EMPTY;
      for (const { start, end, width, height, pyramid } of levels) {
        const [first, last] = [
          Math.max(texel.lo, start) - start,
          Math.min(texel.hi, end - 1) - start,
        ];
        const [left, right] = [Math.max(x.lo, 0), Math.min(x.hi, width - 1)];
        const [top, bottom] = hasRow ? [Math.max(y.lo, 0), Math.min(y.hi, height - 1)] : [0, 0];
        if (first > last || left > right || top > bottom) continue;
        const [front, back] = [
          Math.floor(first / width / height),
          Math.floor(last / width / height),
        ];
        const thickness = back - front < MOST_LAYERS ? 0 : back - front;
        for (let layer = front; layer <= back; layer += thickness + 1) {
          const rows = { top: layer * height + top, bottom: (layer + thickness) * height + bottom };
          all = join(all, pyramid.over({ left, right, ...rows }));
        }
      }
      return all;
    };
    const value = (texel: number): number => cells[4 * texel + channel] ?? 0;
    return { name: "lookup", operands: ["u32", "i32", "i32"], result: kind, value, bound };
  }

  private view(kind: WordKind): ArrayLike<number> {
    const { buffer, byteOffset, length } = this.words;
    return new VIEWS[kind](buffer as ArrayBuffer, byteOffset, length);
  }

  private pyramid(
    key: readonly (string | number)[],
    width: number,
    height: number,
    cell: (x: number, y: number) => number | undefined,
  ): Pyramid {
    return cached(
      this.pyramids,
      key.join(),
      () => new Pyramid(width, height, (x, y) => cell(x, y) ?? 0),
    );
  }
}
