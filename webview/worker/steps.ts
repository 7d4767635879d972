import type { Work } from "../../src/cpu/work";

/** A task's work. Each step may give a part of the answer, and is a chance to be cancelled. */
export type Steps<Part> = Iterable<Part | undefined>;

/** Says when it is time to send another part. The page repaints for each. */
export class Pace {
  private last = performance.now();

  isDue(milliseconds: number): boolean {
    const now = performance.now();
    if (now - this.last < milliseconds) return false;
    this.last = now;
    return true;
  }
}

/** Each step of the work is a chance to be cancelled, and gives no part. */
export function* quietly<Result>(work: Work<Result>): Generator<undefined, Result> {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    yield;
  }
}
