import type { Code, Slot } from "../../ir/code";
import type { LoopIndex } from "../../scene/results";
import { loopBudget } from "../../scene/scene";
import { times } from "../../text/lists";
import { Value, exactly } from "../values/value";
import type { Landing, State } from "./state";

const ZERO = exactly(0);

const between = (lo: number, hi: number): Value => new Value(lo, hi, false);

/**
 * The renderer's loop guards, on intervals. Their counters live in slots after the code's own, so
 * that they are saved, joined and widened like any variable. Each stops at one past its limit.
 */
export class IntervalGuards {
  readonly counters: readonly Slot[];
  /** The passes of all loops. The calls that only prints make have a budget of their own. */
  readonly totals: readonly [shader: Slot, prints: Slot];
  /** Above 0 within a print's own work. */
  muted = 0;
  /** Whether a guard may have stopped a loop in this run. */
  mayHaveTripped = false;
  private readonly budget: number;

  constructor(
    code: Code,
    private readonly limit: number,
  ) {
    const first = code.scalars.length;
    this.totals = [first, first + 1];
    this.counters = times(code.loopCount + 2, (index) => first + index);
    this.budget = loopBudget(limit);
  }

  private get total(): Slot {
    return this.totals[this.muted > 0 ? 1 : 0];
  }

  passesOf(loop: LoopIndex): Slot {
    return this.totals[1] + 1 + loop;
  }

  reset(state: State): void {
    this.mayHaveTripped = false;
    this.muted = 0;
    for (const slot of this.counters) state.set(slot, ZERO);
  }

  /** A loop that has been stopped stays stopped. */
  enter(state: State, loop: LoopIndex): void {
    const slot = this.passesOf(loop);
    const { lo, hi } = state.get(slot);
    if (lo <= this.limit) state.set(slot, hi <= this.limit ? ZERO : between(0, hi));
  }

  /** Counts a pass, and sends the pixels that may be stopped to `exit`. False if all must be. */
  count(state: State, loop: LoopIndex, exit: Landing): boolean {
    const slot = this.passesOf(loop);
    const passesMayTrip = increment(state, slot, this.limit);
    const totalMayTrip = increment(state, this.total, this.budget);
    if (!passesMayTrip && !totalMayTrip) return true;
    this.mayHaveTripped = true;
    exit.arrive(state);
    return keepWithin(state, slot, this.limit) && keepWithin(state, this.total, this.budget);
  }

  /**
   * The most that the total can be at the head of a loop that is being entered. One with no loop
   * inside cannot spend the whole budget, which spares the loops after it a false exit.
   */
  totalCeiling(state: State, hasInnerLoop: boolean): number {
    const spent = hasInnerLoop ? Infinity : state.get(this.total).hi + this.limit;
    return Math.min(spent, this.budget + 1);
  }

  /** Makes the counters at a loop's head stand for this pass and every later one. */
  coverLaterPasses(state: State, loop: LoopIndex, totalCeiling: number): void {
    const slot = this.passesOf(loop);
    state.set(slot, between(state.get(slot).lo, this.limit + 1));
    state.set(this.total, between(state.get(this.total).lo, totalCeiling));
  }
}

/** Tells whether the counter may now be past its limit. */
function increment(state: State, counter: Slot, limit: number): boolean {
  const { lo, hi } = state.get(counter);
  state.set(counter, between(Math.min(lo, limit) + 1, Math.min(hi, limit) + 1));
  return hi >= limit;
}

function keepWithin(state: State, counter: Slot, limit: number): boolean {
  const { lo, hi } = state.get(counter);
  state.set(counter, between(lo, Math.min(hi, limit)));
  return lo <= limit;
}
