import type { Address, Body, Code, Derivative, Instruction, Slot } from "../ir/code";
import { LoopGuards } from "./guards";

/** Lanes 0 to 3 are a quad's top left, top right, bottom left and bottom right. */
export const LANES = 4;
/** A set of lanes, one bit each. */
export type Mask = number;

/** Sees each instruction that one lane has just run. It sees a branch before either arm. */
export interface Observer {
  readonly lane: number;
  saw(instruction: Instruction): void;
}

/** How often a long loop is checked for having stopped changing anything. */
const STALL_CHECK_INTERVAL = 64;

/** The reference evaluator: it runs code on numbers, for the four lanes of a quad in lockstep. */
export class Machine {
  readonly guards: LoopGuards;
  /** The lanes whose last derivative lacked a neighbour. */
  stranded: Mask = 0;
  private readonly cells: Float64Array;
  private readonly exited: Int32Array;
  /** The lanes whose results count. The others are helpers, kept going for derivatives. */
  private live: Mask = 0;
  private observer: Observer | undefined;

  constructor(
    readonly code: Code,
    loopLimit: number,
  ) {
    this.cells = new Float64Array(code.scalars.length * LANES);
    this.exited = new Int32Array(code.labelCount);
    this.guards = new LoopGuards(code.loopCount, loopLimit);
    for (const [slot, value] of code.constants) this.fill(slot, [value]);
  }

  get(slot: Slot, lane: number): number {
    return this.cells[slot * LANES + lane] ?? NaN;
  }

  set(slot: Slot, lane: number, value: number): void {
    this.cells[slot * LANES + lane] = value;
  }

  /** Gives every lane these values, from a slot onwards. */
  fill(start: Slot, values: readonly number[]): void {
    for (const [index, value] of values.entries()) {
      this.cells.fill(value, (start + index) * LANES, (start + index + 1) * LANES);
    }
  }

  slotAt({ base, offset }: Address, lane: number): Slot {
    return base + this.get(offset, lane);
  }

  /** Runs these lanes, and gives those of them that were not discarded. */
  run(lanes: Mask, observer?: Observer): Mask {
    this.live = lanes;
    this.observer = observer;
    this.guards.reset();
    this.execute(this.code.body, this.code.derivatives.length > 0 ? 0b1111 : lanes);
    return this.live;
  }

  /** Gives the lanes that reach the end of the body. */
  private execute(body: Body, entering: Mask): Mask {
    let mask = entering;
    for (const instruction of body) {
      if (mask === 0) break;
      const observer =
        this.observer && (mask & this.live) >> this.observer.lane ? this.observer : undefined;
      if (instruction.kind === "if") observer?.saw(instruction);
      mask = this.step(instruction, mask);
      if (instruction.kind !== "if") observer?.saw(instruction);
    }
    return mask;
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
        let taken = 0;
        for (let lane = 0; lane < LANES; lane++)
          taken |= this.get(instruction.condition, lane) << lane;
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
      case "call":
        return this.execute(instruction.routine.body, mask);
      case "discard":
        this.live &= ~mask;
        return this.live && this.code.derivatives.length > 0 ? mask : 0;
      case "derivative":
        this.differentiate(instruction, mask);
        return mask;
      case "mute":
        this.guards.mute(instruction.by);
        return mask;
      default:
        return mask;
    }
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
      mask = this.execute(body, mask);
      const isStalled =
        mask === lanes && cells.every((value, index) => Object.is(value, this.cells[index]));
      if (isStalled && this.guards.counted === counted + 1) this.guards.skipToLimit(loop, mask);
    }
  }

  /** WGSL promises nothing if a neighbour is on another branch. Here the result is then 0. */
  private differentiate({ to, from, axis, fine }: Derivative, mask: Mask): void {
    const step = axis === "x" ? 1 : 2;
    this.stranded = 0;
    for (let lane = 0; lane < LANES; lane++) {
      const first = fine ? lane & ~step : 0;
      const pair = (1 << first) | (1 << (first + step));
      const hasPair = (mask & pair) === pair;
      const slope = hasPair ? Math.fround(this.get(from, first + step) - this.get(from, first)) : 0;
      if (!hasPair) this.stranded |= 1 << lane;
      if (mask & (1 << lane)) this.set(to, lane, slope);
    }
  }
}
