import { type Term, add, apply, atMost, choose, clamp, constant, convert } from "../../ops/term";
import { div, equal, less, mul, sub, sum } from "../../ops/term";
import type { Sampler } from "../../scene/resources";
import { at, times } from "../../text/lists";
import { acrossSeam } from "./cube";
import type { Image, Level } from "./image";

/** Where to sample, whatever the level. */
export interface Lookup {
  readonly image: Image;
  readonly sampler: Sampler;
  /** From 0 to 1 across the texture, or across a cube's face. */
  readonly place: readonly Term[];
  /** In texels. */
  readonly offset?: readonly Term[];
  /** The layer. For a cube, that of its first face. */
  readonly layer: Term;
  readonly face?: Term;
  /** Each texel counts as 1 or 0, by how this compares with it. */
  readonly reference?: Term;
}

/** Keeps a coordinate clear of the ends of an i32. */
const FARTHEST = 2 ** 30;

const modulo = (index: Term, size: Term): Term =>
  apply("rem", add(apply("rem", index, size), size), size);

const WRAPS: Record<GPUAddressMode, (index: Term, size: Term) => Term> = {
  "clamp-to-edge": (index, size) => clamp(index, 0, sub(size, 1)),
  repeat: modulo,
  "mirror-repeat": (index, size) => {
    const period = add(size, size);
    const along = modulo(index, period);
    return apply("min", along, sub(sub(period, 1), along));
  },
};

const COMPARISONS: Record<GPUCompareFunction, (reference: Term, depth: Term) => Term> = {
  less,
  "less-equal": atMost,
  greater: (reference, depth) => less(depth, reference),
  "greater-equal": (reference, depth) => atMost(depth, reference),
  equal,
  "not-equal": (reference, depth) => apply("ne", reference, depth),
  always: () => constant(1, "bool"),
  never: () => constant(0, "bool"),
};

/** A NaN becomes 0. */
export function clampedNumber(value: Term, low: Term | number, high: Term | number): Term {
  return clamp(choose(equal(value, value), value, constant(0, value.scalar)), low, high);
}

/** Exact where the two are equal. */
export function blend(from: readonly Term[], to: readonly Term[], share: Term): Term[] {
  return from.map((start, channel) => add(start, mul(sub(at(to, channel), start), share)));
}

/** The sampler's value in one level. */
export function filtered(lookup: Lookup, level: Level): Term[] {
  if (lookup.sampler.filter === "nearest") {
    const { first } = locate(lookup, level, 0);
    return compared(lookup, wrapped(lookup, level, first));
  }
  const { texels, shares } = footprint(lookup, level);
  const halve = (corners: Term[][], share: Term): Term[][] =>
    times(corners.length / 2, (pair) =>
      blend(at(corners, 2 * pair), at(corners, 2 * pair + 1), share),
    );
  return at(shares.reduce(halve, texels), 0);
}

/** The two, four or eight texels round the place, with x changing fastest, and how far between them it is. */
export function footprint(lookup: Lookup, level: Level): { texels: Term[][]; shares: Term[] } {
  const { image, face, layer } = lookup;
  const { first, shares } = locate(lookup, level, 0.5);
  const corners = times(2 ** first.length, (corner) =>
    first.map((index, axis) => ((corner >> axis) & 1 ? add(index, 1) : index)),
  );
  if (!face)
    return {
      shares,
      texels: corners.map((corner) => compared(lookup, wrapped(lookup, level, corner))),
    };

  const fetched = corners.map((corner) => {
    const { texel, isCorner } = acrossSeam(face, corner, at(level.size, 0));
    const channels = image.fetch(level, texel.with(2, add(layer, at(texel, 2))));
    return { isCorner, channels: compared(lookup, channels) };
  });
  // Only three texels meet at a cube's corner, and their mean stands for the fourth.
  const texels = fetched.map((own) =>
    own.channels.map((value, channel) => {
      const others = fetched.flatMap((other) => (other === own ? [] : at(other.channels, channel)));
      return value.scalar === "f32" ? choose(own.isCorner, div(sum(others), 3), value) : value;
    }),
  );
  return { texels, shares };
}

function locate(
  { place, offset }: Lookup,
  { size }: Level,
  back: number,
): { first: Term[]; shares: Term[] } {
  const exact = place.map((along, axis) =>
    clampedNumber(sub(mul(along, convert(at(size, axis), "f32")), back), -FARTHEST, FARTHEST),
  );
  return {
    first: exact.map((along, axis) => {
      const index = convert(apply("floor", along), "i32");
      return offset ? add(index, at(offset, axis)) : index;
    }),
    shares: exact.map((along) => sub(along, apply("floor", along))),
  };
}

function wrapped(
  { image, sampler, layer, face }: Lookup,
  level: Level,
  texel: readonly Term[],
): Term[] {
  const wrap = WRAPS[face ? "clamp-to-edge" : sampler.wrap];
  const inside = texel.map((index, axis) => wrap(index, at(level.size, axis)));
  if (face) return image.fetch(level, [...inside, add(layer, face)]);
  return image.fetch(level, image.traits.isArray ? [...inside, layer] : inside);
}

function compared({ sampler, reference }: Lookup, channels: Term[]): Term[] {
  if (!reference || !sampler.compare) return channels;
  // Depths are held as unorm, so the reference is clamped as they are.
  return [convert(COMPARISONS[sampler.compare](clamp(reference, 0, 1), at(channels, 0)), "f32")];
}
