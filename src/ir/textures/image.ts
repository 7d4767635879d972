import { type TextureTraits, traitsOf } from "../../ops/builtins/textures";
import { type Term, add, apply, constant, convert, mul } from "../../ops/term";
import type { Texture } from "../../scene/resources";
import { at, times } from "../../text/lists";
import type { Builder } from "../builder";
import type { Slot } from "../code";
import { indexed, loadFrom, placeOver } from "../places";
import { decoded } from "../shared-memory";

/** Enough for a side of 32,768. */
const MAX_LEVELS = 16;

/** One mip level. Every term is an i32. */
export interface Level {
  /** Its first texel. */
  readonly start: Term;
  /** The third is the depth of a 3D texture, and otherwise the layers. */
  readonly size: readonly Term[];
}

/** What a texture's input slots hold: its size, its count of levels, and where each level starts. */
export function sizeInputs(
  levels: readonly { width: number; height: number; depth: number }[],
): number[] {
  const { width, height, depth } = at(levels, 0);
  const starts = times(MAX_LEVELS, (level) =>
    levels.slice(0, level).reduce((sum, own) => sum + own.width * own.height * own.depth, 0),
  );
  return [width, height, depth, levels.length, ...starts];
}

/** A texture as code sees it. Its size follows the moment, so that is an input. */
export class Image {
  readonly traits: TextureTraits;
  readonly inputs: readonly Slot[];
  readonly base: Level;
  readonly levelCount: Term;

  constructor(
    private readonly builder: Builder,
    readonly memory: number,
    readonly texture: Texture,
  ) {
    this.traits = traitsOf(texture.type);
    this.inputs = times(4 + MAX_LEVELS, () => builder.slot("i32"));
    const size = this.inputs.slice(0, 3).map((slot) => builder.term(slot));
    this.base = { start: constant(0, "i32"), size };
    this.levelCount = builder.term(at(this.inputs, 3));
  }

  /** The index must be in range. */
  level(index: Term): Level {
    const { builder, base, traits } = this;
    if (!this.texture.hasMips) return base;
    const starts = placeOver(this.inputs.slice(4), true);
    const last = builder.constant(MAX_LEVELS - 1, "u32");
    const place = indexed(builder, starts, builder.slotOf(index), last, 1);
    const start = at(loadFrom(builder, place, { kind: "scalar", scalar: "i32" }), 0);
    return {
      start: builder.term(start),
      size: base.size.map((side, axis) =>
        axis < traits.axes ? apply("max", apply("shr", side, convert(index, "u32")), 1) : side,
      ),
    };
  }

  /** The coordinates are x, y and then z or the layer, and must be in range. */
  texelAt({ start, size }: Level, coordinates: readonly Term[]): Slot {
    const within = coordinates.reduceRight((outer, own, axis) =>
      add(mul(outer, at(size, axis)), own),
    );
    return this.builder.slotOf(convert(add(start, within), "u32"));
  }

  /** One channel of a depth texture, and four of any other. */
  fetch(level: Level, coordinates: readonly Term[]): Term[] {
    const { builder, memory } = this;
    const [texel, into] = [this.texelAt(level, coordinates), times(4, () => builder.slot("u32"))];
    const place = builder.terms(coordinates.slice(0, 2));
    builder.emit({ kind: "fetch", memory, texel, into, place });
    return into
      .slice(0, this.traits.isDepth ? 1 : 4)
      .map((word) => decoded(builder.term(word), this.texture.type.texel));
  }
}
