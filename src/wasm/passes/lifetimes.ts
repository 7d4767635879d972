import { type Step, type Steps, type Value, stepsWithin } from "./steps";

/** Positions count the steps of one function, in the order that they are written. */
export interface Stretch {
  start: number;
  end: number;
}

/** Where each step lies, and over what stretch each value must be kept. */
export class Lifetimes {
  readonly values = new Map<Value, Stretch>();
  private readonly places = new Map<Step | Steps, Stretch>();
  private position = 0;
  /** The loops round the step being visited, outermost first. */
  private loops: readonly Stretch[] = [];
  private readonly ends = new Map<Value, Record<"first" | "last", readonly Stretch[]>>();

  constructor(steps: Steps) {
    this.visit(steps);
    // A value that crosses the edge of a loop is kept through all of it.
    for (const [value, life] of this.values) {
      const { first = [], last = [] } = this.ends.get(value) ?? {};
      const shared = first.filter((loop, depth) => loop === last[depth]).length;
      life.start = first[shared]?.start ?? life.start;
      life.end = last[shared]?.end ?? life.end;
    }
  }

  /** A body, or a step that has one, ends at a position of its own, after all that is in it. */
  of(place: Step | Steps): Stretch {
    return this.places.get(place) ?? { start: 0, end: 0 };
  }

  private visit(steps: Steps): void {
    const first = this.position;
    for (const step of steps) {
      const place = { start: ++this.position, end: 0 };
      this.places.set(step, place);
      for (const value of [...step.from, ...step.to]) this.use(value);
      const outer = this.loops;
      if (step.kind === "loop") this.loops = [...outer, place];
      for (const body of stepsWithin(step)) this.visit(body);
      this.loops = outer;
      place.end = this.position;
    }
    this.places.set(steps, { start: first, end: ++this.position });
  }

  private use(value: Value): void {
    if (value.isSteady) return;
    const start = this.values.get(value)?.start ?? this.position;
    this.values.set(value, { start, end: this.position });
    this.ends.set(value, { first: this.ends.get(value)?.first ?? this.loops, last: this.loops });
  }
}
