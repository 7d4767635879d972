import type {
  Address,
  Body,
  Code,
  Derivative,
  Instruction,
  InstructionOf,
  Sample,
  Slot,
} from "../../ir/code";
import { effectsOf } from "../../ir/effects";
import type { LoopIndex } from "../../scene/results";
import { type Bindings, LANES, type Mask } from "../shading";
import { LoopGuards } from "./guards";
import type { Memories } from "./memories";

/** Sees each instruction that one lane has just run. It sees a branch before either arm, and nothing within a sample. */
export interface Observer {
  readonly lane: number;
  /** `mask` has the lanes that ran it together. */
  saw(instruction: Instruction, mask: Mask): void;
}

/** How often a long loop is checked for having stopped changing anything. */
const STALL_CHECK_INTERVAL = 64;

/** The reference evaluator: it runs code on numbers, for the four lanes of a quad in lockstep. */
export class Machine {
  readonly guards: LoopGuards;
  /** The lanes whose last derivative lacked a neighbour. */
  stranded: Mask = 0;
  /** The calls that have not returned, outermost first. The first is that of the entry point. */
  readonly calls: InstructionOf<"call">[] = [];
  private readonly cells: Float64Array;
  private readonly exited: Int32Array;
  /** The lanes whose results count. The others are helpers, kept going for derivatives. */
  private live: Mask = 0;
  private observer: Observer | undefined;

  constructor(
    readonly code: Code,
    { inputs, loopLimit }: Bindings,
    private readonly memories: Memories,
    capped: Set<LoopIndex>,
  ) {
    this.cells = new Float64Array(code.scalars.length * LANES);
    this.exited = new Int32Array(code.labelCount);
    this.guards = new LoopGuards(code.loopCount, loopLimit, capped);
    for (const [slot, value] of code.constants) this.fill(slot, [value]);
    for (const { start, values } of inputs) this.fill(start, values);
  }

  get(slot: Slot, lane: number): number {
    return this.cells[slot * LANES + lane] ?? NaN;
  }

  set(slot: Slot, lane: number, value: number): void {
    this.cells[slot * LANES + lane] = value;
  }

  /** Gives every lane these values, from a slot onwards. */
  private fill(start: Slot, values: readonly number[]): void {
    for (const [index, value] of values.entries()) {
      this.cells.fill(value, (start + index) * LANES, (start + index + 1) * LANES);
    }
  }

  slotAt({ base, offset }: Address, lane: number): Slot {
    return base + this.get(offset, lane);
  }

  /** Runs these lanes, and gives those of them that were not discarded. */
  run(lanes: Mask, observer?: Observer): Mask {
    this.begin(lanes, observer);
    this.execute(this.code.body, this.code.derivatives.length > 0 ? 0b1111 : lanes);
    return this.live;
  }

  /** Runs a compute stage, and yields at each barrier. */
  *runBetweenBarriers(lanes: Mask, observer?: Observer): Generator<undefined, Mask> {
    this.begin(lanes, observer);
    return yield* this.executeWaiting(this.code.body, lanes);
  }

  private begin(lanes: Mask, observer: Observer | undefined): void {
    this.live = lanes;
    this.observer = observer;
    this.guards.reset();
  }

  /** Gives the lanes that reach the end of the body. */
  private execute(body: Body, entering: Mask): Mask {
    let mask = entering;
    for (const instruction of body) {
      if (mask === 0) break;
      if (this.observer) mask = this.stepObserved(instruction, mask);
      else mask = this.step(instruction, mask);
    }
    return mask;
  }

  /** As `execute`. Generators are slow, so only what leads to a barrier is run this way. */
  private *executeWaiting(body: Body, entering: Mask): Generator<undefined, Mask> {
    const { waiting } = effectsOf(this.code);
    let mask = entering;
    for (const instruction of body) {
      if (mask === 0) break;
      if (!waiting.has(instruction)) {
        mask = this.stepObserved(instruction, mask);
        continue;
      }
      const observer = this.observerOf(mask);
      if (instruction.kind === "if") observer?.saw(instruction, mask);
      mask = yield* this.stepWaiting(instruction, mask);
      if (instruction.kind !== "if") observer?.saw(instruction, mask);
    }
    return mask;
  }

  private *stepWaiting(instruction: Instruction, entering: Mask): Generator<undefined, Mask> {
    let mask = entering;
    switch (instruction.kind) {
      case "if": {
        const taken = this.lanesWhere(instruction.condition);
        const through = yield* this.executeWaiting(instruction.then, mask & taken);
        return through | (yield* this.executeWaiting(instruction.otherwise, mask & ~taken));
      }
      case "block":
        this.exited[instruction.label] = 0;
        mask = yield* this.executeWaiting(instruction.body, mask);
        return mask | (this.exited[instruction.label] ?? 0);
      case "loop":
        this.guards.enter(instruction.loop, mask);
        while (mask) mask = yield* this.executeWaiting(instruction.body, mask);
        return 0;
      case "call":
        this.calls.push(instruction);
        mask = yield* this.executeWaiting(instruction.routine.body, mask);
        this.calls.pop();
        return mask;
      default:
        yield;
        return mask;
    }
  }

  private observerOf(mask: Mask): Observer | undefined {
    const { observer } = this;
    return observer && mask & this.live & (1 << observer.lane) ? observer : undefined;
  }

  private stepObserved(instruction: Instruction, mask: Mask): Mask {
    const observer = this.observerOf(mask);
    if (instruction.kind === "if") observer?.saw(instruction, mask);
    const through = this.step(instruction, mask);
    if (instruction.kind !== "if") observer?.saw(instruction, mask);
    return through;
  }

  private step(instruction: Instruction, mask: Mask): Mask {
    switch (instruction.kind) {
      case "apply": {
        const { to, a, b, c } = instruction;
        const { value } = instruction.primitive;
        for (let lane = 0; lane < LANES; lane++) {
          if (mask & (1 << lane))
            this.set(to, lane, value(this.get(a, lane), this.get(b, lane), this.get(c, lane)));
        }
        return mask;
      }
      case "copy":
      case "assign":
      case "load":
      case "store":
        for (let lane = 0; lane < LANES; lane++) {
          if (!(mask & (1 << lane))) continue;
          const from =
            instruction.kind === "load" ? this.slotAt(instruction.address, lane) : instruction.from;
          const to =
            instruction.kind === "store" ? this.slotAt(instruction.address, lane) : instruction.to;
          this.set(to, lane, this.get(from, lane));
        }
        return mask;
      case "if": {
        const taken = this.lanesWhere(instruction.condition);
        return (
          this.execute(instruction.then, mask & taken) |
          this.execute(instruction.otherwise, mask & ~taken)
        );
      }
      case "block": {
        this.exited[instruction.label] = 0;
        const through = this.execute(instruction.body, mask);
        return through | (this.exited[instruction.label] ?? 0);
      }
      case "exit":
        return this.leave(instruction.label, mask, mask);
      case "guard":
        return this.leave(
          instruction.label,
          mask,
          this.guards.count(instruction.loop, mask, this.live),
        );
      case "loop":
        this.repeat(instruction.loop, instruction.body, mask);
        return 0;
      case "call": {
        this.calls.push(instruction);
        const through = this.execute(instruction.routine.body, mask);
        this.calls.pop();
        return through;
      }
      case "read":
      case "write":
      case "atomic":
      case "fetch":
      case "put":
        for (let lane = 0; lane < LANES; lane++) {
          if (!(mask & (1 << lane))) continue;
          this.memories.access(instruction, this, lane, (this.live & (1 << lane)) !== 0);
        }
        return mask;
      case "sample":
        this.sample(instruction, mask);
        return mask;
      case "discard":
        this.live &= ~mask;
        return this.live && this.code.derivatives.length > 0 ? mask : 0;
      case "derivative":
        this.stranded = this.differentiate(instruction, mask);
        return mask;
      case "mute":
        this.guards.mute(instruction.by);
        return mask;
      default:
        return mask;
    }
  }

  private lanesWhere(condition: Slot): Mask {
    let lanes = 0;
    for (let lane = 0; lane < LANES; lane++) lanes |= this.get(condition, lane) << lane;
    return lanes;
  }

  private sample({ body }: Sample, mask: Mask): void {
    const { observer } = this;
    let stranded = (this.stranded = 0);
    this.observer = undefined;
    for (const instruction of body) {
      this.step(instruction, mask);
      stranded |= this.stranded;
    }
    [this.observer, this.stranded] = [observer, stranded];
  }

  private leave(label: number, mask: Mask, leaving: Mask): Mask {
    this.exited[label] = (this.exited[label] ?? 0) | leaving;
    return mask & ~leaving;
  }

  /** A pass that changes nothing will repeat until its guard stops it, so those passes are skipped. */
  private repeat(loop: number, body: Body, entering: Mask): void {
    this.guards.enter(loop, entering);
    for (let mask = entering, pass = 1, nextCheck = STALL_CHECK_INTERVAL; mask; pass++) {
      if (pass !== nextCheck || this.observer) {
        mask = this.execute(body, mask);
        continue;
      }
      nextCheck *= 2;
      const [cells, lanes, counted] = [this.cells.slice(), mask, this.guards.counted];
      const { changes } = this.memories;
      mask = this.execute(body, mask);
      const isStalled =
        mask === lanes &&
        changes === this.memories.changes &&
        cells.every((value, index) => Object.is(value, this.cells[index]));
      if (isStalled && this.guards.counted === counted + 1) this.guards.skipToLimit(loop, mask);
    }
  }

  /** WGSL promises nothing if a neighbour is on another branch. Here the result is then 0. Gives those lanes. */
  private differentiate({ to, from, axis, fine }: Derivative, mask: Mask): Mask {
    const step = axis === "x" ? 1 : 2;
    let stranded = 0;
    for (let lane = 0; lane < LANES; lane++) {
      const first = fine ? lane & ~step : 0;
      const pair = (1 << first) | (1 << (first + step));
      const hasPair = (mask & pair) === pair;
      const slope = hasPair ? Math.fround(this.get(from, first + step) - this.get(from, first)) : 0;
      if (!hasPair) stranded |= 1 << lane;
      if (mask & (1 << lane)) this.set(to, lane, slope);
    }
    return stranded;
  }
}
