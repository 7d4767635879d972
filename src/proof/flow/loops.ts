import type { Code } from "../../ir/code";
import { encloses } from "../../ops/scalar/interval";
import { type Value, valueOf } from "../values/value";
import type { Effort } from "./effort";
import type { IntervalGuards } from "./guards";
import type { Snapshot, State } from "./state";
import type { Repeat, Steps } from "./steps";
import { widen } from "./widening";

/** Runs loops. Every path leaves one by an exit, so none of this has a result. */
export class Loops {
  constructor(
    private readonly code: Code,
    private readonly state: State,
    private readonly guards: IntervalGuards,
    private readonly effort: Effort,
    /** Tells whether any path reaches the end of the steps. */
    private readonly execute: (steps: Steps) => boolean,
  ) {}

  run(loop: Repeat): void {
    this.guards.enter(this.state, loop.loop);
    const totalCeiling = this.guards.totalCeiling(this.state, loop.hasInnerLoop);
    if (!this.unroll(loop)) return;
    // A pass now stands for many, and pixels may have left in any earlier one.
    this.state.forks++;
    this.findFixedPoint(loop, totalCeiling);
    this.state.forks--;
  }

  /** Follows passes one by one while that pays. Tells whether some path is still in the loop. */
  private unroll({ body, ways, variables }: Repeat): boolean {
    const { state, effort } = this;
    const departures = (): number => ways.reduce((sum, { arrivals }) => sum + arrivals, 0);
    let undecided = 0;
    for (let pass = 1; pass <= effort.passes; pass++) {
      if (undecided >= effort.undecidedPasses || state.work > effort.work) break;
      const departed = departures();
      const checksForStall = pass > 1 && (pass & (pass - 1)) === 0;
      if (checksForStall) variables.save(state);
      if (!this.execute(body)) return false;
      if (checksForStall && hasStalled(variables, state)) break;
      if (departures() > departed) undecided++;
    }
    return true;
  }

  /**
   * Widens the state at the head until a pass stays within it. That pass stands for all the rest.
   * A variable that changes gets a plain interval of its own, which claims nothing of any other.
   */
  private findFixedPoint({ loop, body, head }: Repeat, totalCeiling: number): void {
    const { state, guards } = this;
    const { mark } = state;
    const widened = new Map<number, Value>();
    guards.coverLaterPasses(state, loop, totalCeiling);
    for (let isStable = false; !isStable;) {
      head.save(state);
      if (!this.execute(body)) return;
      guards.coverLaterPasses(state, loop, totalCeiling);
      const ends = head.slots.map((slot) => state.get(slot));
      state.undoTo(mark);
      isStable = true;
      for (const [index, slot] of head.slots.entries()) {
        const [before, after = before] = [head.saved(index), ends[index]];
        const isPlain = before.isSingle || widened.get(slot) === before;
        if ((isPlain || after.root === before.root) && encloses(before, after)) {
          state.set(slot, before);
          continue;
        }
        // The guards' counters come after the code's own slots.
        const wider = valueOf(widen(before, after, this.code.scalars[slot] ?? "u32"));
        wider.a = after;
        widened.set(slot, wider);
        state.set(slot, wider);
        isStable = false;
      }
    }
  }
}

function hasStalled(variables: Snapshot, state: State): boolean {
  return variables.slots.every((slot, index) => {
    const [before, after] = [variables.saved(index), state.get(slot)];
    return encloses(before, after) && encloses(after, before);
  });
}
