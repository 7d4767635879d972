import type { Body, Code, Instruction, Slot } from "../../ir/code";
import { bodiesOf } from "../../ir/effects";
import { operandsOf, resultsOf } from "../../ir/slots";

/** What may differ between two runs that start alike but for some slots and memories. */
export class Influence {
  readonly slots: Set<Slot>;
  /** Those that may get other operands, or run at other times. */
  readonly swayed = new Set<Instruction>();
  /** Whether other invocations may be discarded. */
  discards = false;
  private readonly memories: Set<number>;
  private readonly all = new Set<Instruction>();
  /** The blocks round this point that may or may not have been left by now. */
  private readonly leaving = new Set<number>();
  /** All loops share one budget, so the passes of one can stop any that follows. */
  private spendsBudget = false;
  private called = new Map<Body, string>();

  constructor(
    private readonly code: Code,
    slots: Iterable<Slot>,
    memories: Iterable<number>,
  ) {
    [this.slots, this.memories] = [new Set(slots), new Set(memories)];
    for (let known = -1; known < this.swayed.size;) {
      known = this.swayed.size;
      [this.discards, this.spendsBudget, this.called] = [false, false, new Map<Body, string>()];
      this.walk(code.body, false);
    }
    this.addExemptions();
  }

  private get course(): string {
    return [this.leaving.size, this.discards, this.spendsBudget].join();
  }

  private walk(body: Body, isForked: boolean): void {
    for (const instruction of body) {
      const isUnsure = isForked || this.discards || this.leaving.size > 0;
      const isSwayed = isUnsure || this.takesIn(instruction);
      this.all.add(instruction);
      if (isSwayed) this.sway(instruction);
      if (instruction.kind === "call") {
        const [{ body: called }, entry] = [instruction.routine, `${isUnsure} ${this.course}`];
        if (this.called.get(called) !== entry) this.walk(called, isUnsure);
        this.called.set(called, entry);
      } else if (instruction.kind === "loop") {
        for (let course; course !== this.course;) {
          course = this.course;
          this.walk(instruction.body, isUnsure);
        }
      } else {
        const forks = instruction.kind === "if" ? isSwayed : isUnsure;
        for (const inner of bodiesOf(instruction)) this.walk(inner, forks);
        if (instruction.kind === "block") this.leaving.delete(instruction.label);
      }
    }
  }

  private takesIn(instruction: Instruction): boolean {
    const { kind } = instruction;
    if (kind === "guard") return this.spendsBudget;
    const reads = kind === "read" || kind === "fetch" || kind === "atomic";
    if (reads && this.memories.has(instruction.memory)) return true;
    return operandsOf(this.code, instruction).some((slot) => this.slots.has(slot));
  }

  private sway(instruction: Instruction): void {
    const { kind } = instruction;
    this.swayed.add(instruction);
    for (const slot of resultsOf(this.code, instruction)) this.slots.add(slot);
    if (kind === "exit" || kind === "guard") this.leaving.add(instruction.label);
    if (kind === "write" || kind === "put" || kind === "atomic")
      this.memories.add(instruction.memory);
    // It decides the order in which invocations take their turns.
    if (kind === "barrier")
      for (const memory of this.code.memories.keys()) this.memories.add(memory);
    this.discards ||= kind === "discard";
    this.spendsBudget ||= kind === "guard";
  }

  /** A hazard is none if a `select` passes its result over and nothing uses it. That too may differ. */
  private addExemptions(): void {
    const { code } = this;
    const selected = this.leadingTo(
      [...this.all].flatMap((own) =>
        own.kind === "apply" && own.primitive.name === "select" ? [own.a, own.b] : [],
      ),
    );
    const mingled = this.leadingTo([
      ...[...this.swayed].flatMap((own) => operandsOf(code, own)),
      ...(this.discards ? code.result : []),
    ]);
    for (const own of this.all) {
      const results =
        own.kind === "check" ? own.results : own.kind === "derivative" ? [own.to] : [];
      if ([selected, mingled].every((slots) => results.some((slot) => slots.has(slot))))
        this.swayed.add(own);
    }
  }

  private leadingTo(ends: readonly Slot[]): Set<Slot> {
    const [slots, backwards] = [new Set(ends), [...this.all].reverse()];
    for (let known = -1; known < slots.size;) {
      known = slots.size;
      for (const own of backwards) {
        const results = own.kind === "sample" ? own.results : resultsOf(this.code, own);
        if (results.some((slot) => slots.has(slot)))
          for (const slot of operandsOf(this.code, own)) slots.add(slot);
      }
    }
    return slots;
  }
}
