import type { Slot } from "../../ir/code";
import { Arithmetic } from "../values/arithmetic";
import { joined } from "../values/joining";
import { NOTHING, type Patch, type Value, present } from "../values/value";

/** A value for each slot, which holds at every pixel that is on the present path. */
export class State extends Arithmetic {
  /** Instructions run and slots touched, which stands in for time and is the same on any machine. */
  work = 0;
  /** Above 0 while some pixels may be on another path. */
  forks = 0;
  private values: Value[];
  private kept: readonly Value[] = [];

  constructor(slotCount: number) {
    super();
    this.values = Array.from({ length: slotCount }, () => NOTHING);
  }

  /** Makes the present values those that each run starts with. */
  keep(): void {
    this.kept = this.values;
  }

  restart(patch: Patch): void {
    [this.values, this.patch, this.forks] = [this.kept.slice(), patch, 0];
  }

  get(slot: Slot): Value {
    return present(this.values[slot] ?? NOTHING);
  }

  set(slot: Slot, value: Value): void {
    this.values[slot] = value;
  }
}

/** Room for some slots of a state. WGSL has no recursion, so each construct can own its room. */
export class Snapshot {
  private readonly values: Value[];

  constructor(readonly slots: readonly Slot[]) {
    this.values = slots.map(() => NOTHING);
  }

  save(state: State): void {
    let index = 0;
    for (const slot of this.visit(state)) this.values[index++] = state.get(slot);
  }

  restore(state: State): void {
    let index = 0;
    for (const slot of this.visit(state)) state.set(slot, this.saved(index++));
  }

  /** Makes the snapshot hold the state as well. `condition` is true on the snapshot's path alone. */
  absorb(state: State, condition?: Value): void {
    let index = 0;
    for (const slot of this.visit(state)) {
      this.values[index] = joined(state.get(slot), this.saved(index), state.patch, condition);
      index++;
    }
  }

  saved(index: number): Value {
    return this.values[index] ?? NOTHING;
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
    if (this.arrivals++ > 0) this.waiting.absorb(state);
    else {
      this.waiting.save(state);
      state.forks++;
    }
  }

  /**
   * Merges them with the path that fell through, if one did, and forgets what was assumed since the
   * mark. Tells whether any path goes on.
   */
  rejoin(state: State, fellThrough: boolean, mark: number): boolean {
    if (this.arrivals === 0) return fellThrough;
    if (fellThrough) this.waiting.absorb(state);
    state.undoTo(mark);
    this.waiting.restore(state);
    state.forks--;
    return true;
  }
}
