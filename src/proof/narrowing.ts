import type { Instruction, Slot } from "../ir/code";
import type { Interval } from "../ops/primitive";
import { between, isEmpty, meet } from "../ops/scalar/interval";
import { isFloat } from "../ops/types";
import type { State } from "./state";

/** What a branch has learnt from its condition: `lesser <= greater`. */
export interface Ordering {
  readonly lesser: Side;
  readonly greater: Side;
  readonly isStrict: boolean;
  /** A comparison that came out false may instead have met a NaN. */
  readonly orNaN: boolean;
  readonly isFloat: boolean;
  /** All that was learnt is that they differ, which orders them only if they at most touch. */
  readonly onlyIfTouching?: boolean;
}

export interface Side {
  readonly slot: Slot;
  /** The slots that hold this value and may be narrowed. */
  readonly holders: readonly Slot[];
}

export interface Knowledge {
  writerOf(slot: Slot): Instruction | undefined;
  holdersOf(slot: Slot): readonly Slot[];
}

/** Conditions share their parts, so following them all could take exponential time. */
const MAX_DEPTH = 5;

export function orderingsImplied(
  known: Knowledge,
  condition: Slot,
  outcome: boolean,
  depth = 0,
): Ordering[] {
  const writer = known.writerOf(condition);
  if (writer?.kind !== "apply" || depth > MAX_DEPTH) return [];
  const { primitive, a, b } = writer;
  const implied = (part: Slot, is: boolean): Ordering[] =>
    orderingsImplied(known, part, is, depth + 1);
  const ordering = (lesser: Slot, greater: Slot, isStrict: boolean, orNaN: boolean): Ordering => ({
    lesser: { slot: lesser, holders: known.holdersOf(lesser) },
    greater: { slot: greater, holders: known.holdersOf(greater) },
    isStrict,
    orNaN,
    isFloat: isFloat(primitive.operands[0]),
  });
  switch (primitive.name) {
    case "not":
      return implied(a, !outcome);
    case "and":
    case "or":
      return outcome === (primitive.name === "and")
        ? [...implied(a, outcome), ...implied(b, outcome)]
        : [];
    case "lt":
      return [outcome ? ordering(a, b, true, false) : ordering(b, a, false, true)];
    case "le":
      return [outcome ? ordering(a, b, false, false) : ordering(b, a, true, true)];
    case "eq":
    case "ne":
      if (outcome === (primitive.name === "eq"))
        return [ordering(a, b, false, false), ordering(b, a, false, false)];
      return [ordering(a, b, true, false), ordering(b, a, true, false)]
        .filter((either) => !either.isFloat)
        .map((either) => ({ ...either, onlyIfTouching: true }));
    default:
      return [];
  }
}

/** Narrows the state to the pixels where the orderings hold. False if there can be none. */
export function assume(state: State, orderings: readonly Ordering[]): boolean {
  for (const { lesser, greater, isStrict, orNaN, isFloat, onlyIfTouching } of orderings) {
    const [low, high] = [state.get(lesser.slot), state.get(greater.slot)];
    if (onlyIfTouching && low.hi > high.lo) continue;
    const gap = isStrict && !isFloat ? 1 : 0;
    // The two zeros compare as equal, so a limit of either admits both.
    const most = isFloat && high.hi === 0 ? 0 : high.hi - gap;
    const least = isFloat && low.lo === 0 ? -0 : low.lo + gap;
    if (!(orNaN && high.nan) && !confine(state, lesser, between(-Infinity, most, orNaN)))
      return false;
    if (!(orNaN && low.nan) && !confine(state, greater, between(least, Infinity, orNaN)))
      return false;
  }
  return true;
}

function confine(state: State, { slot, holders }: Side, limits: Interval): boolean {
  const narrowed = meet(state.get(slot), limits);
  if (isEmpty(narrowed)) return false;
  for (const holder of holders) state.set(holder, narrowed);
  return true;
}
