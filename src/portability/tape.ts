import type { Machine, Observer } from "../cpu/evaluator/machine";
import type { Instruction, Slot } from "../ir/code";
import { operandsOf } from "../ir/slots";

/** A value that was computed, and what from. Values that nothing uses are left to be collected. */
export interface Step {
  readonly value: number;
  /** Absent for a constant or an input. */
  readonly instruction?: Instruction;
  /** The calls and the passes of loops that it came about in. Two runs name these alike. */
  readonly context: string;
  readonly from: readonly Step[];
  /** How many branches had been passed before it. */
  readonly branches: number;
}

/** Records how each value of one run came about, so that it can be set beside another run. */
export class Tape {
  /** Each has its condition as its value, and as all that it came from. */
  readonly branches: Step[] = [];

  /** Steps that are made by no instruction, such as interpolation, have the empty context. */
  step(value: number, from: readonly Step[] = [], instruction?: Instruction, context = ""): Step {
    return { value, from, instruction, context, branches: this.branches.length };
  }
}

/** Writes one lane of one invocation to a tape. */
export class TapeWriter implements Observer {
  /** What it gives in place of a result, if it has discarded. */
  discard: Step | undefined;
  /** What it last stored in each texel, by memory and texel. */
  readonly stored = new Map<string, Step[]>();
  private readonly steps = new Map<Slot, Step>();
  private readonly passes = new Map<number, number>();
  private context: string | undefined;
  private call: Instruction | undefined;

  /** `label` tells apart the invocations that share a tape. */
  constructor(
    private readonly tape: Tape,
    private readonly machine: Machine,
    readonly lane: number,
    private readonly label = "",
  ) {}

  readonly stepAt = (slot: Slot): Step =>
    this.steps.get(slot) ?? this.tape.step(this.machine.get(slot, this.lane));

  /** Says what a parameter came from. */
  give(slot: Slot, from: readonly Step[]): void {
    this.steps.set(slot, this.tape.step(this.machine.get(slot, this.lane), from));
  }

  saw(own: Instruction): void {
    const { machine, lane } = this;
    const note = (to: Slot, ...from: Slot[]): void => {
      this.steps.set(to, this.stepOf(own, to, from));
    };
    switch (own.kind) {
      case "apply":
        note(own.to, own.a, own.b, own.c);
        break;
      case "copy":
        this.steps.set(own.to, this.stepAt(own.from));
        break;
      case "assign":
      case "derivative":
        note(own.to, own.from);
        break;
      case "load":
        note(own.to, own.address.offset, machine.slotAt(own.address, lane));
        break;
      case "store":
        note(machine.slotAt(own.address, lane), own.from);
        break;
      case "read":
      case "atomic":
        note(own.to, own.offset);
        break;
      case "fetch":
        for (const to of own.into) note(to, own.texel);
        break;
      case "sample":
        for (const to of own.results) note(to, ...operandsOf(machine.code, own));
        break;
      case "put":
        this.stored.set(
          `${own.memory} ${machine.get(own.texel, lane)}`,
          own.words.map((word) => {
            // A word is the bits of a channel, whose own value says more.
            const { instruction } = this.stepAt(word);
            const isBits =
              instruction?.kind === "apply" && instruction.primitive.name.startsWith("bitcast");
            const channel = isBits ? instruction.a : word;
            return this.stepOf(own, channel, [channel]);
          }),
        );
        break;
      case "if":
        this.tape.branches.push(this.stepOf(own, own.condition, [own.condition]));
        break;
      case "discard":
        this.discard = this.tape.step(0, [], own);
        break;
      case "guard":
        this.passes.set(own.loop, (this.passes.get(own.loop) ?? 0) + 1);
        this.context = undefined;
        break;
      case "call":
        this.context = undefined;
        break;
      case "loop":
        this.passes.delete(own.loop);
        this.context = undefined;
        break;
      default:
    }
  }

  private stepOf(instruction: Instruction, slot: Slot, from: readonly Slot[]): Step {
    const { calls } = this.machine;
    // A call is not seen until it returns.
    if (calls.at(-1) !== this.call) this.context = undefined;
    this.call = calls.at(-1);
    this.context ??= [this.label, ...calls.map(({ span }) => span.start), ...this.passes].join(" ");
    const value = this.machine.get(slot, this.lane);
    return this.tape.step(value, from.map(this.stepAt), instruction, this.context);
  }
}
