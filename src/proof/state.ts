import type { Slot } from "../ir/code";
import type { Interval } from "../ops/primitive";
import { EMPTY, encloses, join } from "../ops/scalar/interval";

/** An interval for each slot, which holds its value at every pixel that is on the present path. */
export class State {
  /** Instructions run and slots touched, which stands in for time and is the same on any machine. */
  work = 0;
  private readonly values: Interval[];

  constructor(slotCount: number) {
    this.values = Array.from({ length: slotCount }, () => EMPTY);
  }

  get(slot: Slot): Interval {
    return this.values[slot] ?? EMPTY;
  }

  set(slot: Slot, value: Interval): void {
    this.values[slot] = value;
  }
}

/** Room for some slots of a state. WGSL has no recursion, so each construct can own its room. */
export class Snapshot {
  private readonly values: Interval[];

  constructor(readonly slots: readonly Slot[]) {
    this.values = slots.map(() => EMPTY);
  }

  save(state: State): void {
    let index = 0;
    for (const slot of this.visit(state)) this.values[index++] = state.get(slot);
  }

  restore(state: State): void {
    let index = 0;
    for (const slot of this.visit(state)) state.set(slot, this.saved(index++));
  }

  /** Makes the snapshot hold the state as well. */
  absorb(state: State): void {
    let index = 0;
    for (const slot of this.visit(state)) {
      this.values[index] = joinUnlessSame(this.saved(index), state.get(slot));
      index++;
    }
  }

  /** Makes the state hold the snapshot as well. */
  joinInto(state: State): void {
    let index = 0;
    for (const slot of this.visit(state))
      state.set(slot, joinUnlessSame(this.saved(index++), state.get(slot)));
  }

  encloses(state: State): boolean {
    return this.visit(state).every((slot, index) => encloses(this.saved(index), state.get(slot)));
  }

  equals(state: State): boolean {
    return (
      this.encloses(state) &&
      this.slots.every((slot, index) => encloses(state.get(slot), this.saved(index)))
    );
  }

  saved(index: number): Interval {
    return this.values[index] ?? EMPTY;
  }

  private visit(state: State): readonly Slot[] {
    state.work += this.slots.length;
    return this.slots;
  }
}

/** Where the paths that exit to one block wait for its end. */
export class Landing {
  arrivals = 0;
  /** The slots that the block can write and that outlive it. */
  waiting = new Snapshot([]);

  arrive(state: State): void {
    if (this.arrivals++ === 0) this.waiting.save(state);
    else this.waiting.absorb(state);
  }

  /** Merges them with the path that fell through, if one did. Tells whether any path goes on. */
  rejoin(state: State, fellThrough: boolean): boolean {
    if (this.arrivals === 0) return fellThrough;
    if (fellThrough) this.waiting.joinInto(state);
    else this.waiting.restore(state);
    return true;
  }
}

function joinUnlessSame(a: Interval, b: Interval): Interval {
  return a === b ? a : join(a, b);
}
