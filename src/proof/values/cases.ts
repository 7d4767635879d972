import { between } from "../../ops/scalar/interval";
import { at } from "../../text/lists";
import { below } from "./neighbours";
import { type Patch, Value, greatestOver, narrowed, safeError } from "./value";

/** Two cells along each of three axes. */
const MAX_SPLITS = 3;

/** Sorts the pixels by whether an f32 is at least some threshold. */
export interface Split {
  readonly subject: Value;
  readonly threshold: number;
  /** The subject below the threshold, and from there up. */
  readonly sides: readonly [Value, Value];
  /** By this split alone. */
  readonly partition: Partition;
}

/** Case `n` is the pixels that are on the side of each split that its bit of `n` gives. */
export interface Partition {
  readonly splits: Split[];
  /** Holds each case's pixels. Absent if it has none. */
  readonly patches: readonly (Patch | undefined)[];
  /** Later partitions have greater ones. */
  readonly serial: number;
  /** The last union that it was the first part of. */
  union?: { readonly other: Partition; readonly both: Partition | undefined };
}

export interface Cases {
  readonly partition: Partition;
  readonly values: readonly Value[];
}

let serial = 0;

/** `floor(p)` and `fract(p)` get the same split, which is what keeps them in step. */
export function splitAt(subject: Value, threshold: number, patch: Patch): Split {
  if (subject.split?.threshold === threshold) return subject.split;
  const plain = new Value(subject.lo, subject.hi, subject.nan);
  plain.offerPlane(subject.base, subject.dx, subject.dy, subject.error);
  const sides = [
    narrowed(plain, between(-Infinity, below(threshold))),
    narrowed(plain, between(threshold === 0 ? -0 : threshold, Infinity)),
  ] as const;
  const patches = [-1, 1].map((sign) => patchWhere(subject, sign, threshold, patch));
  const partition: Partition = { splits: [], patches, serial: serial++ };
  subject.split = { subject, threshold, sides, partition };
  partition.splits.push(subject.split);
  return subject.split;
}

/** By the splits of both, unless that would be too many. */
export function unionOf(first: Partition, other: Partition): Partition | undefined {
  if (first === other) return first;
  if (first.union?.other !== other) first.union = { other, both: unite(first, other) };
  return first.union.both;
}

/** The most that is known of a value in one case. */
export function inCase(value: Value, partition: Partition, index: number): Value {
  const { cases } = value;
  if (cases?.partition === partition) return at(cases.values, index);
  const own = cases ? indexWithin(cases.partition, partition, index) : -1;
  if (cases && own >= 0) return at(cases.values, own);
  const bit = value.isSingle ? -1 : partition.splits.findIndex(({ subject }) => subject === value);
  return bit < 0 ? value : at(at(partition.splits, bit).sides, (index >> bit) & 1);
}

function unite(first: Partition, other: Partition): Partition | undefined {
  const splits = [...new Set([...first.splits, ...other.splits])];
  if (splits.length === first.splits.length) return first;
  if (splits.length === other.splits.length) return other;
  if (splits.length > MAX_SPLITS) return undefined;
  const patches: (Patch | undefined)[] = [];
  const both = { splits, patches, serial: Math.max(first.serial, other.serial) };
  for (let index = 0; index < 1 << splits.length; index++) {
    const p = first.patches[indexWithin(first, both, index)];
    const q = other.patches[indexWithin(other, both, index)];
    patches.push(p && q && overlapOf(p, q));
  }
  return both;
}

/** The case of a coarser partition that holds this one, or -1 if it is not coarser. */
function indexWithin(coarse: Partition, fine: Partition, index: number): number {
  let [own, place] = [0, 0];
  for (const split of coarse.splits) {
    const bit = fine.splits.indexOf(split);
    if (bit < 0) return -1;
    own |= ((index >> bit) & 1) << place++;
  }
  return own;
}

/** Holds the pixels where `sign * (value - threshold)` may be 0 or more. */
function patchWhere(
  value: Value,
  sign: number,
  threshold: number,
  patch: Patch,
): Patch | undefined {
  if (!value.isSloped) return patch;
  const [dx, dy] = [sign * value.dx, sign * value.dy];
  const lead = sign * (value.base - threshold) + 2 * safeError(value, patch) - value.error;
  const firstOf = (slope: number, rest: number): number =>
    slope > 0 ? Math.ceil(-(lead + rest) / slope - 1e-6) : 0;
  const lastOf = (slope: number, rest: number): number =>
    slope < 0 ? Math.floor(-(lead + rest) / slope + 1e-6) : Infinity;
  const [across, down] = [greatestOver(dx, 0, patch), greatestOver(0, dy, patch)];
  return overlapOf(patch, {
    left: firstOf(dx, down),
    right: lastOf(dx, down),
    top: firstOf(dy, across),
    bottom: lastOf(dy, across),
  });
}

function overlapOf(p: Patch, q: Patch): Patch | undefined {
  const [left, right] = [Math.max(p.left, q.left), Math.min(p.right, q.right)];
  const [top, bottom] = [Math.max(p.top, q.top), Math.min(p.bottom, q.bottom)];
  return left <= right && top <= bottom ? { left, right, top, bottom } : undefined;
}
