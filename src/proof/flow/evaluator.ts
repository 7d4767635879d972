import type { Code, Derivative, Slot } from "../../ir/code";
import type { Interval } from "../../ops/primitive";
import { EMPTY, join, whole } from "../../ops/scalar/interval";
import { primitive } from "../../ops/scalar/table";
import { at } from "../../text/lists";
import { type CodeRanges, rangeAs } from "../input-ranges";
import type { Ledger } from "../ledger";
import { operationOf } from "../values/operation";
import { type Patch, type Value, exactly, valueOf } from "../values/value";
import type { Effort } from "./effort";
import { boundFiltered, limited } from "./filtering";
import { IntervalGuards } from "./guards";
import type { Supply } from "./supply";
import { Loops } from "./loops";
import { load, store } from "./memory";
import { type Plan, plan } from "./plan";
import { type Slopes, UNKNOWN_SLOPE, noteSlope, slopeOf } from "./slopes";
import { State } from "./state";
import type { Branch, Filter, Read, Step, Steps } from "./steps";
import { HazardWatcher } from "./watcher";

/** What one run is over. */
export interface Run {
  readonly patch: Patch;
  readonly parameters: readonly Value[];
  readonly ranges?: CodeRanges;
  /** Told what observed code reports. */
  readonly ledger?: Ledger;
  /**
   * From an earlier run over whole quads. Without them the patch must be of whole quads itself, if
   * the code takes derivatives, and discarded pixels go on as helpers.
   */
  readonly slopes?: Slopes;
}

export interface Outcome {
  /** The code's result over the pixels that are not discarded. Absent if all of them are. */
  readonly results?: readonly Value[];
  readonly mayDiscard: boolean;
  readonly mayCapLoop: boolean;
  readonly slopes: Slopes;
}

class OutOfWork extends Error {}

/** Runs code on ranges. Each method that runs steps tells whether any path reaches their end. */
export class IntervalEvaluator {
  private readonly state: State;
  private readonly guards: IntervalGuards;
  private readonly loops: Loops;
  private readonly watcher: HazardWatcher;
  private readonly plan: Plan;
  private current?: Run;
  private slopes: Slopes = new Map();
  private mayDiscard = false;
  /** Each channel of all the texels that the present sample has read. */
  private texels: Interval[] = [];

  constructor(
    readonly code: Code,
    { inputs, lookups, loopLimit }: Supply,
    private readonly effort: Effort,
  ) {
    const guards = (this.guards = new IntervalGuards(code, loopLimit));
    const state = (this.state = new State(code.scalars.length + guards.counters.length));
    this.plan = plan(code, guards, lookups);
    this.loops = new Loops(code, state, guards, effort, (steps) => this.execute(steps));
    this.watcher = new HazardWatcher(code, state);
    for (const [slot, value] of code.constants) state.set(slot, exactly(value));
    for (const { start, values } of inputs)
      for (const [index, value] of values.entries()) state.set(start + index, exactly(value));
    state.keep();
  }

  /** The runs that follow share one allowance of work. */
  renewEffort(): void {
    this.state.work = 0;
  }

  run(run: Run): Outcome {
    const { code, state, guards } = this;
    [this.current, this.slopes, this.mayDiscard] = [run, new Map() as Slopes, false];
    state.restart(run.patch);
    for (const [index, slot] of code.parameters.entries())
      state.set(slot, at(run.parameters, index));
    for (const [slot, range] of run.ranges?.slots ?? []) state.set(slot, valueOf(range));
    guards.reset(state);
    try {
      const returns = this.execute(this.plan.steps);
      const results = returns ? code.result.map((slot) => state.get(slot)) : undefined;
      const { mayDiscard, slopes } = this;
      return { results, mayDiscard, mayCapLoop: guards.mayHaveTripped, slopes };
    } catch (error) {
      if (!(error instanceof OutOfWork)) throw error;
      run.ledger?.giveUp();
      const results = code.result.map((slot) => valueOf(whole(at(code.scalars, slot))));
      const slopes: Slopes = new Map();
      return { results, mayDiscard: true, mayCapLoop: code.loopCount > 0, slopes };
    } finally {
      this.watcher.finish(run.ledger);
      state.undoTo(0);
    }
  }

  /** Nothing is reported of a print's own work. */
  private get ledger(): Ledger | undefined {
    return this.guards.muted > 0 ? undefined : this.current?.ledger;
  }

  private execute(steps: Steps): boolean {
    const { state, guards } = this;
    const { muted } = guards;
    state.work += steps.length;
    if (state.work > 2 * this.effort.work) throw new OutOfWork();
    for (const step of steps) {
      if (step.kind === "apply") {
        const { operation, a, b, c } = step;
        state.set(step.to, state.apply(operation, state.get(a), state.get(b), state.get(c)));
        if (this.watcher.isWaiting && this.ledger) this.watcher.saw(step, this.ledger);
      } else if (step.kind === "copy" || step.kind === "assign")
        state.set(step.to, state.get(step.from));
      else if (!this.step(step)) {
        // A path that no pixel takes can die within a print's own work.
        guards.muted = muted;
        return false;
      }
    }
    return true;
  }

  private step(step: Step): boolean {
    const { code, state, guards } = this;
    switch (step.kind) {
      case "if":
        return this.branch(step);
      case "block": {
        const { mark } = state;
        step.landing.arrivals = 0;
        return step.landing.rejoin(state, this.execute(step.body), mark);
      }
      case "exit":
        step.landing.arrive(state);
        return false;
      case "guard": {
        const { arrivals } = step.landing;
        const goesOn = guards.count(state, step.loop, step.landing);
        this.ledger?.hazard("loop-limit", step.span, step.landing.arrivals > arrivals);
        return goesOn;
      }
      case "loop":
        this.loops.run(step);
        return false;
      case "call":
        return this.execute(step.body);
      case "discard": {
        // Discarded pixels go on as helpers, unless none is left to need them.
        const isOfAll = state.forks === 0;
        this.mayDiscard = true;
        return !isOfAll && code.derivatives.length > 0 && !this.current?.slopes;
      }
      case "sample":
        return this.sample(step);
      case "load":
        state.set(step.to, load(code, state, step.address));
        break;
      case "store":
        store(code, state, step.address, state.get(step.from));
        break;
      case "read":
        state.set(step.to, this.read(step));
        break;
      case "unknown": {
        const any = valueOf(whole(step.operation.primitive.result));
        any.operation = step.operation;
        state.set(step.to, any);
        this.texels.fill(whole("f32"));
        break;
      }
      case "derivative":
        state.set(step.to, this.differentiate(step));
        break;
      case "mute":
        guards.muted += step.by;
        break;
      default:
        if (this.ledger) this.observe(step, this.ledger);
    }
    return true;
  }

  private observe(step: Step, ledger: Ledger): void {
    const { state } = this;
    const valuesAt = (slots: readonly Slot[]): Value[] => slots.map((slot) => state.get(slot));
    if (step.kind === "check") this.watcher.check(step, ledger);
    if (step.kind === "clamp") ledger.clamp(step.span, step.components.map(valuesAt));
    if (step.kind === "print") ledger.print(step.print, valuesAt(step.slots));
  }

  private branch({ span, condition: slot, then, otherwise, before, afterThen }: Branch): boolean {
    const { state } = this;
    const condition = state.get(slot);
    const { lo, hi } = condition;
    if (lo === hi) {
      if (span) this.ledger?.branch(span, lo === 1, lo === 0);
      return this.execute(lo ? then : otherwise);
    }
    const { mark } = state;
    const enter = (body: Steps, outcome: boolean): boolean => {
      if (!state.assume(condition, outcome)) return false;
      if (span) this.ledger?.branch(span, outcome, !outcome);
      return this.execute(body);
    };
    before.save(state);
    state.forks++;
    const thenEnds = enter(then, true);
    if (thenEnds) afterThen.save(state);
    state.undoTo(mark);
    before.restore(state);
    const otherwiseEnds = enter(otherwise, false);
    state.forks--;
    if (!thenEnds) return otherwiseEnds;
    if (otherwiseEnds) afterThen.absorb(state, condition);
    state.undoTo(mark);
    afterThen.restore(state);
    return otherwiseEnds || state.assume(condition, true);
  }

  private read({ operation, a, b, c, memory, base }: Read): Value {
    const { state, texels } = this;
    const offset = state.get(a);
    let value = state.apply(operation, offset, state.get(b), state.get(c));
    for (const own of this.current?.ranges?.words ?? []) {
      if (own.memory !== memory || own.word < base + offset.lo || own.word > base + offset.hi)
        continue;
      const { result } = operation.primitive;
      const range = rangeAs(result, own);
      value = valueOf(offset.isSingle ? range : join(value, range));
    }
    if (base < texels.length) texels[base] = join(at(texels, base), value);
    return value;
  }

  private sample({ sample, body }: Filter): boolean {
    const { state } = this;
    const texels = (this.texels = [EMPTY, EMPTY, EMPTY, EMPTY]);
    const ends = this.execute(body);
    this.texels = [];
    for (const [channel, slot] of sample.results.entries()) {
      const limits = boundFiltered(sample, at(texels, channel));
      if (limits) state.set(slot, limited(state.get(slot), limits));
    }
    return ends;
  }

  private differentiate(derivative: Derivative): Value {
    const { state, current } = this;
    const from = state.get(derivative.from);
    const slope = current?.slopes
      ? (current.slopes.get(derivative) ?? UNKNOWN_SLOPE)
      : slopeOf(from, derivative.axis, state.patch, state.forks > 0);
    noteSlope(this.slopes, derivative, slope);
    // Even in a print, whose value is then made up.
    current?.ledger?.hazard("domain", derivative.span, slope.mayStrand);
    const value = valueOf(slope.range);
    [value.operation, value.a] = [operationOf(primitive("sub", "f32"), derivative), from];
    return value;
  }
}
