import type { Instruction, Slot } from "../../ir/code";
import { toWord } from "../../ops/words";
import type { Hazard } from "../../scene/results";
import { at } from "../../text/lists";
import type { Machine, Observer } from "../evaluator/machine";
import type { Memories } from "../evaluator/memories";
import { Recorder } from "../evaluator/recorder";
import { Spots } from "./spots";
import type { TracedCode } from "./traced-code";
import { WordList } from "./word-list";

export interface TraceLimits {
  readonly steps: number;
  /** How many times, over all steps, a scalar may take a new value. */
  readonly changes: number;
}

/** Watches one lane, and logs what each step changes. */
export class Tracer implements Observer {
  readonly recorder: Recorder;
  readonly spots = new Spots();
  /** Two words for each step: its spot, and the length of `changes` once it is reached. */
  readonly steps = new WordList();
  /** Two words for each change: its address, and the bits that flip. It undoes itself. */
  readonly changes = new WordList();
  /** As of the latest step. */
  readonly state: Uint32Array;
  cutBy?: keyof TraceLimits;
  readonly lane: number;
  /** As of now. It differs from `state` only at the addresses in `pending`. */
  private readonly live: Uint32Array;
  private readonly isPending: Uint8Array;
  private readonly pending: number[] = [];
  /** The count of calls at each mute that is in force. */
  private readonly mutedAt: number[] = [];
  private hasBegun = false;

  constructor(
    private readonly traced: TracedCode,
    private readonly machine: Machine,
    private readonly memories: Memories,
    private readonly limits: TraceLimits,
  ) {
    const { lane, setting } = traced.occasion;
    const { prints, assertions } = setting.prints;
    this.lane = lane;
    this.recorder = new Recorder(machine, lane, prints, assertions, this.suspect);
    this.state = new Uint32Array(traced.wordCount);
    this.live = new Uint32Array(traced.wordCount);
    this.isPending = new Uint8Array(traced.wordCount);
  }

  saw(instruction: Instruction): void {
    if (!this.hasBegun) this.begin();
    if (!this.cutBy) this.note(instruction);
    this.recorder.saw(instruction);
  }

  /** Quads that come earlier in the batch have written to memory by now. */
  private begin(): void {
    const { code, memoryStarts } = this.traced;
    const starts = new Map<Uint32Array, number>();
    for (const [slot, scalar] of code.scalars.entries())
      this.live[slot] = toWord(this.machine.get(slot, this.lane), scalar);
    for (const [memory, words] of this.memories.words.entries()) {
      const start = memoryStarts[memory];
      if (start === undefined) continue;
      this.live.set(words, start);
      starts.set(words, start);
    }
    this.state.set(this.live);
    this.memories.onChange = (words, index) => {
      this.write((starts.get(words) ?? NaN) + index, at(words, index));
    };
    this.hasBegun = true;
  }

  private note(instruction: Instruction): void {
    switch (instruction.kind) {
      case "site": {
        if (this.mutedAt.length > 0) break;
        const site = at(this.traced.sites, instruction.site);
        const spot = this.spots.enter(this.machine.calls, site);
        if (site.kind !== "quiet") this.step(spot);
        break;
      }
      case "mute":
        if (instruction.by > 0) this.mutedAt.push(this.machine.calls.length);
        else this.mutedAt.pop();
        break;
      case "print":
        if (this.mutedAt.length === 0) this.print(instruction.print, instruction.slots);
        break;
      case "store":
        this.noteSlot(this.machine.slotAt(instruction.address, this.lane));
        break;
      case "fetch":
        for (const slot of instruction.into) this.noteSlot(slot);
        break;
      case "sample":
        for (const slot of instruction.results) this.noteSlot(slot);
        break;
      default:
        if ("to" in instruction) this.noteSlot(instruction.to);
    }
  }

  private readonly suspect = (hazard: Hazard): void => {
    if (this.cutBy) return;
    // What a print calls is not on the stack, so its hazard is placed at the print.
    this.step(this.spots.atHazard(this.mutedAt[0] ?? this.machine.calls.length, hazard));
  };

  private noteSlot(slot: Slot): void {
    if (this.traced.named[slot]) this.write(slot, this.wordAt(slot));
  }

  private wordAt(slot: Slot): number {
    return toWord(this.machine.get(slot, this.lane), at(this.traced.code.scalars, slot));
  }

  private print(print: number, slots: readonly Slot[]): void {
    const start = this.traced.printStarts[print];
    if (start === undefined) return;
    this.write(start, at(this.live, start) + 1);
    for (const [index, slot] of slots.entries()) this.write(start + 1 + index, this.wordAt(slot));
  }

  private write(address: number, word: number): void {
    this.live[address] = word;
    if (this.isPending[address]) return;
    this.isPending[address] = 1;
    this.pending.push(address);
  }

  private step(spot: number): void {
    const { steps, changes, pending, live, state, limits } = this;
    if (steps.length >= 2 * limits.steps) this.cutBy = "steps";
    else if (steps.length > 0 && changes.length + 2 * pending.length > 2 * limits.changes)
      this.cutBy = "changes";
    if (this.cutBy) return;
    for (const address of pending) {
      const flipped = at(live, address) ^ at(state, address);
      this.isPending[address] = 0;
      if (flipped === 0) continue;
      state[address] = at(live, address);
      changes.push(address);
      changes.push(flipped);
    }
    pending.length = 0;
    steps.push(spot);
    steps.push(changes.length);
  }
}
