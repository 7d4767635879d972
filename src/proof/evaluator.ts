import type { Code, Slot } from "../ir/code";
import type { Interval } from "../ops/primitive";
import { EMPTY, single, whole } from "../ops/scalar/interval";
import { at } from "../text/lists";
import { IntervalGuards } from "./guards";
import type { Ledger } from "./ledger";
import { load, store } from "./memory";
import { assume } from "./narrowing";
import { type Plan, plan } from "./plan";
import { State } from "./state";
import type { Arm, Branch, Repeat, Steps } from "./steps";
import { widen } from "./widening";

/** How hard a run tries. Less of anything gives wider bounds sooner, and never wrong ones. */
export interface Effort {
  /** Passes of one loop that are followed one by one, before it is widened. */
  readonly passes: number;
  /** The same, counting only the passes in which some pixels may leave and others stay. */
  readonly undecidedPasses: number;
  /** Past this much work every loop is widened, and past twice as much the run knows nothing. */
  readonly work: number;
}

export const DEFAULT_EFFORT: Effort = { passes: 4096, undecidedPasses: 128, work: 1_000_000 };

export interface Outcome {
  /** The wanted slots over the pixels that are not discarded. Absent if all of them are. */
  readonly results?: readonly Interval[];
  readonly mayDiscard: boolean;
  readonly mayCapLoop: boolean;
}

class OutOfWork extends Error {}

/** Runs code on intervals. Each method that runs steps tells whether any path reaches their end. */
export class IntervalEvaluator {
  private readonly state: State;
  private readonly guards: IntervalGuards;
  private readonly plan: Plan;
  private mayDiscard = false;
  private muted = 0;
  ledger?: Ledger;

  /** Throws a SourceError that names any construct with no interval rule. */
  constructor(
    private readonly code: Code,
    loopLimit: number,
    private readonly effort: Effort,
  ) {
    this.guards = new IntervalGuards(code, loopLimit);
    this.plan = plan(code, this.guards);
    this.state = new State(code.scalars.length + this.guards.counters.length);
    for (const [slot, value] of code.constants) this.state.set(slot, single(value));
  }

  /** Sets a uniform or an override, from its first slot onwards. */
  fill(start: Slot, values: readonly Interval[]): void {
    for (const [index, value] of values.entries()) this.state.set(start + index, value);
  }

  /** The runs that follow share one allowance of work. */
  renewEffort(): void {
    this.state.work = 0;
  }

  run(parameters: readonly Interval[], wanted: readonly Slot[]): Outcome {
    const { code, state, guards } = this;
    for (const slot of this.plan.writes) state.set(slot, EMPTY);
    for (const [index, slot] of code.parameters.entries()) state.set(slot, at(parameters, index));
    guards.reset(state);
    this.mayDiscard = false;
    this.muted = 0;
    try {
      const returns = this.execute(this.plan.steps);
      const results = returns ? wanted.map((slot) => state.get(slot)) : undefined;
      return { results, mayDiscard: this.mayDiscard, mayCapLoop: guards.mayHaveTripped };
    } catch (error) {
      if (!(error instanceof OutOfWork)) throw error;
      this.ledger?.giveUp();
      const results = wanted.map((slot) => whole(at(code.scalars, slot)));
      return { results, mayDiscard: true, mayCapLoop: code.loopCount > 0 };
    }
  }

  private execute(steps: Steps): boolean {
    const { state } = this;
    state.work += steps.length;
    if (state.work > 2 * this.effort.work) throw new OutOfWork();
    for (const step of steps) {
      switch (step.kind) {
        case "apply":
          state.set(
            step.to,
            step.primitive.bound(state.get(step.a), state.get(step.b), state.get(step.c)),
          );
          break;
        case "copy":
        case "assign":
          state.set(step.to, state.get(step.from));
          break;
        case "load":
          state.set(step.to, load(this.code, state, step.address));
          break;
        case "store":
          store(this.code, state, step.address, state.get(step.from));
          break;
        case "if":
          if (!this.branch(step)) return false;
          break;
        case "block":
          step.landing.arrivals = 0;
          if (!step.landing.rejoin(state, this.execute(step.body))) return false;
          break;
        case "exit":
          step.landing.arrive(state);
          return false;
        case "guard": {
          const { arrivals } = step.landing;
          const goesOn = this.guards.count(state, step.loop, step.landing);
          this.notes?.hazard("loop-limit", step.span, step.landing.arrivals > arrivals);
          if (!goesOn) return false;
          break;
        }
        case "mute":
          this.muted += step.by;
          break;
        case "print":
          this.notes?.print(
            step.print,
            step.slots.map((slot) => state.get(slot)),
            false,
          );
          break;
        case "clamp":
          this.notes?.clamp(
            step.span,
            step.components.map((slots) => slots.map((slot) => state.get(slot))),
          );
          break;
        case "check":
          this.notes?.hazard(
            step.hazard,
            step.span,
            step.conditions.some((slot) => state.get(slot).hi > 0),
          );
          break;
        case "loop":
          this.repeat(step);
          return false;
        case "call":
          if (!this.execute(step.body)) return false;
          break;
        case "discard":
          this.mayDiscard = true;
          return false;
      }
    }
    return true;
  }

  private get notes(): Ledger | undefined {
    return this.muted > 0 ? undefined : this.ledger;
  }

  private branch({ span, condition, then, otherwise, before, afterThen }: Branch): boolean {
    const { state } = this;
    const { lo, hi } = state.get(condition);
    if (span) this.notes?.branch(span, hi > 0, lo < 1);
    if (lo === hi) return this.execute(lo ? then.body : otherwise.body);
    before.save(state);
    const thenEnds = this.enter(then);
    if (thenEnds) afterThen.save(state);
    before.restore(state);
    const otherwiseEnds = this.enter(otherwise);
    if (thenEnds && otherwiseEnds) afterThen.joinInto(state);
    else if (thenEnds) afterThen.restore(state);
    return thenEnds || otherwiseEnds;
  }

  private enter({ orderings, body }: Arm): boolean {
    return assume(this.state, orderings) && this.execute(body);
  }

  private repeat(loop: Repeat): void {
    this.guards.enter(this.state, loop.loop);
    const totalCeiling = this.guards.totalCeiling(this.state, loop.hasInnerLoop);
    if (this.unroll(loop)) this.findFixedPoint(loop, totalCeiling);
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
      if (checksForStall && variables.equals(state)) break;
      if (departures() > departed) undecided++;
    }
    return true;
  }

  /** Widens the state at the head until a pass stays within it. That pass stands for all the rest. */
  private findFixedPoint({ loop, body, head }: Repeat, totalCeiling: number): void {
    const { state, guards } = this;
    guards.coverLaterPasses(state, loop, totalCeiling);
    for (;;) {
      head.save(state);
      if (!this.execute(body)) return;
      guards.coverLaterPasses(state, loop, totalCeiling);
      if (head.encloses(state)) return;
      for (const [index, slot] of head.slots.entries()) {
        // The guards' counters come after the code's own slots.
        const kind = this.code.scalars[slot] ?? "u32";
        state.set(slot, widen(head.saved(index), state.get(slot), kind));
      }
    }
  }
}
