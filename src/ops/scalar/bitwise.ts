import type { Interval } from "../primitive";
import { powerOfTwo } from "./binary64";
import type { IntegerFormat } from "./format";
import { joinOverPatterns, wrapped } from "./integer-range";
import { between, hasZero, overCorners, overEnds, whole } from "./interval";
import { row, type Rule, type Value } from "./row";

export function bitwiseRows(format: IntegerFormat) {
  const { kind, wrap } = format;
  const unary = (value: Value, rule: Rule) => row([kind], kind, value, rule);
  const shift = (value: Value, rule: Rule) => row([kind, "u32"], kind, value, rule);
  const binary = (value: Value, rule: (a: Interval, b: Interval) => Interval) =>
    row([kind, kind], kind, value, (a, b) =>
      joinOverPatterns(a, (left) =>
        joinOverPatterns(b, (right) => wrapped(format, rule(left, right))),
      ),
    );
  const shiftRight = kind === "i32" ? shiftInSign : shiftInZeros;
  const leadingBit = kind === "i32" ? highestBitUnlikeSign : highestSetBit;

  return {
    and: binary((a, b) => wrap(a & b), boundAnd),
    or: binary((a, b) => wrap(a | b), boundOr),
    xor: binary((a, b) => wrap(a ^ b), boundXor),
    not: unary(
      (x) => wrap(~x),
      (x) => between(wrap(~x.hi), wrap(~x.lo)),
    ),
    shl: shift(
      (x, count) => wrap(x << count),
      (x, count) => wrapped(format, overCorners(shiftLeftExactly, x, maskedCounts(count))),
    ),
    shr: shift(shiftRight, (x, count) => overCorners(shiftRight, x, maskedCounts(count))),
    countOneBits: unary(countOneBits, (x) => joinOverPatterns(x, boundOneBits)),
    countLeadingZeros: unary(
      (x) => Math.clz32(x),
      (x) => joinOverPatterns(x, (patterns) => overEnds(Math.clz32, patterns)),
    ),
    countTrailingZeros: unary(
      (x) => (x === 0 ? 32 : lowestSetBit(x)),
      (x) => between(0, hasZero(x) ? 32 : 31),
    ),
    firstLeadingBit: unary(
      (x) => wrap(leadingBit(x)),
      (x) => joinOverPatterns(x, (patterns) => wrapped(format, overEnds(leadingBit, patterns))),
    ),
    firstTrailingBit: unary(
      (x) => wrap(lowestSetBit(x)),
      (x) => wrapped(format, between(hasZero(x) ? -1 : 0, 31)),
    ),
    reverseBits: unary(
      (x) => wrap(reverseBits(x)),
      () => whole(kind),
    ),
  };
}

function boundAnd(a: Interval, b: Interval): Interval {
  const possible = (possibleOnes(a) & possibleOnes(b)) >>> 0;
  return between((certainOnes(a) & certainOnes(b)) >>> 0, Math.min(possible, a.hi, b.hi));
}

function boundOr(a: Interval, b: Interval): Interval {
  const certain = (certainOnes(a) | certainOnes(b)) >>> 0;
  return between(Math.max(certain, a.lo, b.lo), (possibleOnes(a) | possibleOnes(b)) >>> 0);
}

function boundXor(a: Interval, b: Interval): Interval {
  const varying = varyingBits(a) | varyingBits(b);
  return between(((a.lo ^ b.lo) & ~varying) >>> 0, ((a.lo ^ b.lo) | varying) >>> 0);
}

function boundOneBits(patterns: Interval): Interval {
  return between(countOneBits(certainOnes(patterns)), countOneBits(possibleOnes(patterns)));
}

function certainOnes(patterns: Interval): number {
  return patterns.lo & ~varyingBits(patterns);
}

function possibleOnes(patterns: Interval): number {
  return patterns.lo | varyingBits(patterns);
}

/** The bits below the high bits that all the patterns share. */
function varyingBits({ lo, hi }: Interval): number {
  return lo === hi ? 0 : -1 >>> Math.clz32(lo ^ hi);
}

/** A shift uses the low five bits of its count, in WGSL as in JavaScript. */
function maskedCounts({ lo, hi }: Interval): Interval {
  return lo >>> 5 === hi >>> 5 ? between(lo & 31, hi & 31) : between(0, 31);
}

function shiftLeftExactly(x: number, count: number): number {
  return x * powerOfTwo(count);
}

function shiftInSign(x: number, count: number): number {
  return x >> count;
}

function shiftInZeros(x: number, count: number): number {
  return x >>> count;
}

/** -1 if there is none, here and in the two searches below. */
function highestSetBit(x: number): number {
  return 31 - Math.clz32(x);
}

function highestBitUnlikeSign(x: number): number {
  return highestSetBit(x ^ (x >> 31));
}

function lowestSetBit(x: number): number {
  return highestSetBit(x & -x);
}

function countOneBits(x: number): number {
  let count = 0;
  for (let rest = x | 0; rest !== 0; rest &= rest - 1) count++;
  return count;
}

function reverseBits(x: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 32; bit++) reversed = (reversed << 1) | ((x >>> bit) & 1);
  return reversed;
}
