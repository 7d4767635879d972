import fc from "fast-check";
import { describe, test } from "vitest";
import type { Interval, Primitive, ScalarKind } from "../../src/ops/primitive";
import { reinterpretation } from "../../src/ops/scalar/convert";
import {
  between,
  contains,
  EMPTY,
  encloses,
  hasNumbers,
  isSingle,
  ONLY_NAN,
  whole,
} from "../../src/ops/scalar/interval";
import { EVERY_PRIMITIVE, NEAREST, anchorOf, uniform } from "../support/operands";

/** Raise SCALAR_RUNS for a long search after changing a rule. */
const RUNS = { seed: 1, numRuns: Number(process.env.SCALAR_RUNS ?? 400) };

/** An interval, and values known to lie in it. */
interface Operand {
  interval: Interval;
  samples: number[];
}

describe("every bound holds every value", () => {
  for (const operation of EVERY_PRIMITIVE) {
    test(`${operation.name}(${operation.operands.join(", ")})`, { timeout: 600_000 }, () => {
      const operands = fc.tuple(...operation.operands.map(operandOf));
      fc.assert(
        fc.property(operands, (chosen) => checkSound(operation, chosen)),
        RUNS,
      );
    });
  }
});

function checkSound(operation: Primitive, operands: Operand[]): void {
  const bound = boundOf(
    operation,
    operands.map(({ interval }) => interval),
  );
  const isOfKind = (x: number) => Object.is(NEAREST[operation.result](x), x);
  if (Number.isNaN(bound.lo) || Number.isNaN(bound.hi)) throw new Error("an end is NaN");
  if (hasNumbers(bound) && ![bound.lo, bound.hi].every(isOfKind)) {
    throw new Error(`${fc.stringify(bound)} has an end that is no ${operation.result}`);
  }
  if (!encloses(whole(operation.result), bound)) throw new Error("the bound exceeds its kind");
  if (operands.every(({ interval }) => isSingle(interval)) && !isSingle(bound)) {
    throw new Error(`single operands gave ${fc.stringify(bound)}`);
  }

  const [first = [0], second = [0], third = [0]] = operands.map(({ samples }) => samples);
  for (const a of first) {
    for (const b of second) {
      for (const c of third) {
        const value = operation.value(a, b, c);
        if (isOfKind(value) && contains(bound, value)) continue;
        throw new Error(fc.stringify({ operands: [a, b, c], value, bound }));
      }
    }
  }
}

/** Spare operands are empty, to show that they are ignored. */
function boundOf(operation: Primitive, [a = EMPTY, b = EMPTY, c = EMPTY]: Interval[]): Interval {
  return operation.bound(a, b, c);
}

function operandOf(kind: ScalarKind): fc.Arbitrary<Operand> {
  const isFloat = kind === "f32" || kind === "f16";
  const anchor = anchorOf(kind);
  const steps = uniform(-3, 3);
  const ends = fc.oneof(
    anchor.map((x) => [x]),
    fc.tuple(anchor, anchor),
    fc.tuple(anchor, steps, steps).map(([x, m, n]) => [stepped(kind, x, m), stepped(kind, x, n)]),
    fc
      .tuple(anchor, uniform(0, 7000))
      .map(([x, width]) => [x, NEAREST[kind](x + width / (isFloat ? 1000 : 100))]),
  );
  const fractions = fc.array(
    uniform(0, 1e6).map((n) => n / 1e6),
    { minLength: 4, maxLength: 4 },
  );
  const nan = uniform(0, 7).map((n) => isFloat && n === 7);
  const range = fc
    .tuple(ends, fractions, nan)
    .map(([points, places, hasNaN]) =>
      sampled(kind, between(Math.min(...points), Math.max(...points), hasNaN), places),
    );
  const onlyNaN = fc.constant<Operand>({ interval: ONLY_NAN, samples: [NaN] });
  return isFloat
    ? fc.oneof({ arbitrary: range, weight: 30 }, { arbitrary: onlyNaN, weight: 1 })
    : range;
}

/** The ends, their neighbours, points between, and the places inside where functions turn. */
function sampled(kind: ScalarKind, interval: Interval, fractions: number[]): Operand {
  const { lo, hi } = interval;
  const inside = fractions.map((t) => Math.max(lo, -3e38) * (1 - t) + Math.min(hi, 3e38) * t);
  const [place = 0] = inside;
  const quarterTurns = Math.ceil(lo / (Math.PI / 2));
  const turns = [0, 1, 2, 3].map((n) => ((quarterTurns + n) * Math.PI) / 2);
  const landmarks = [-0, 0, -1e-9, 1, -1, NaN, Math.round(place), Math.round(place) + 0.5];
  const candidates = [
    lo,
    hi,
    stepped(kind, lo, 1),
    stepped(kind, hi, -1),
    ...inside,
    ...turns,
    ...landmarks,
  ];
  return { interval, samples: candidates.map(NEAREST[kind]).filter((x) => contains(interval, x)) };
}

/** The value that lies some steps above x. Floats pass through both zeros and stop at infinity. */
function stepped(kind: ScalarKind, x: number, steps: number): number {
  if (kind !== "f32" && kind !== "f16") return NEAREST[kind](x + steps);
  const signBit = kind === "f32" ? 0x8000_0000 : 0x8000;
  const bits = reinterpretation(kind, "u32").value(x, 0, 0);
  const rank = (bits < signBit ? bits : signBit - bits - 1) + steps;
  const result = reinterpretation("u32", kind).value(rank < 0 ? signBit - rank - 1 : rank, 0, 0);
  return Number.isNaN(result) ? rank * Infinity : result;
}
