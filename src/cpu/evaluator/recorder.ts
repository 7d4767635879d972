import type { Instruction, InstructionOf, Slot } from "../../ir/code";
import { operandsOf } from "../../ir/slots";
import { type Print, hitCapacity } from "../../prints/print";
import type { Hazard, Hits, LoopIndex } from "../../scene/results";
import { at } from "../../text/lists";
import type { Machine, Observer } from "./machine";

export const MAX_HAZARDS = 256;
/** Each time that there are this many suspects, those that a `select` has cleared are forgotten. */
const MAX_SUSPECTS = 4 * MAX_HAZARDS;

/** A hazard, and what has become of its result. */
interface Suspect {
  readonly hazard: Hazard;
  wasPassedOver?: boolean;
  wasUsed?: boolean;
}

const counts = ({ wasUsed, wasPassedOver }: Suspect): boolean => wasUsed ?? !wasPassedOver;

const CLEAN: readonly Suspect[] = [];

/**
 * Records one lane's hits and hazards. It follows each hazard's result from slot to slot, since one
 * that reaches only the unchosen side of a `select` is no hazard.
 */
export class Recorder implements Observer {
  readonly hits: { values: number[][]; dropped: number }[];
  readonly cappedLoops = new Set<LoopIndex>();
  private suspects: Suspect[] = [];
  private isFull = false;
  private readonly tainted = new Map<Slot, readonly Suspect[]>();
  /** The capped loops that were not just running for a print. */
  private readonly blamedLoops = new Set<LoopIndex>();
  private muted = 0;

  /** The code's print numbers run through the prints and then the assertions. */
  constructor(
    private readonly machine: Machine,
    readonly lane: number,
    private readonly prints: readonly Print[],
    private readonly assertions: readonly Print[],
    /** Told of each hazard as it happens, before it is known whether it counts. */
    private readonly onSuspect?: (hazard: Hazard) => void,
  ) {
    this.hits = prints.map(() => ({ values: [], dropped: 0 }) satisfies Hits);
  }

  /** In the order that they happened, given the slots that left the shader. */
  hazards(outputs: readonly Slot[]): Hazard[] {
    this.use(...outputs);
    return this.suspects
      .filter(counts)
      .slice(0, MAX_HAZARDS)
      .map(({ hazard }) => hazard);
  }

  saw(instruction: Instruction): void {
    if (instruction.kind === "mute") this.muted += instruction.by;
    const differentiates = instruction.kind === "derivative" || instruction.kind === "sample";
    // Even in a print, whose value is then made up.
    if (differentiates && this.machine.stranded & (1 << this.lane)) {
      const suspect = this.suspect({ kind: "domain", span: instruction.span, operands: [] });
      for (const slot of "to" in instruction ? [instruction.to] : instruction.results)
        this.tainted.set(slot, suspect ? [suspect] : CLEAN);
      return;
    }
    if (instruction.kind === "guard") this.guard(instruction);
    if (this.muted > 0) return;
    switch (instruction.kind) {
      case "print":
        this.record(instruction.print, instruction.slots.map(this.valueAt));
        break;
      case "check":
        this.check(instruction);
        break;
      default:
        if (this.suspects.length > 0) this.follow(instruction);
    }
  }

  private readonly valueAt = (slot: Slot): number => this.machine.get(slot, this.lane);

  private guard({ loop, span }: InstructionOf<"guard">): void {
    if (!(this.machine.guards.blamed & (1 << this.lane))) return;
    this.cappedLoops.add(loop);
    if (this.muted > 0 || this.blamedLoops.has(loop)) return;
    this.blamedLoops.add(loop);
    this.suspect({ kind: "loop-limit", span, operands: [] });
  }

  private record(index: number, value: number[]): void {
    const print = this.prints[index];
    if (print) {
      const hits = at(this.hits, index);
      if (hits.values.length < hitCapacity(print.type)) hits.values.push(value);
      else hits.dropped++;
    } else if (!value[0]) {
      this.suspect({
        kind: "assert",
        span: at(this.assertions, index - this.prints.length).span,
        operands: [],
      });
    }
  }

  /** With a condition for each result, each bad component is followed by itself. */
  private check({ hazard, conditions, results, operands, span }: InstructionOf<"check">): void {
    if (!conditions.some(this.valueAt)) return;
    const values = operands.map(({ type, slots }) => ({ type, value: slots.map(this.valueAt) }));
    const suspect = this.suspect({ kind: hazard, span, operands: values });
    for (const [index, slot] of results.entries()) {
      const isBad = conditions.length !== results.length || this.valueAt(at(conditions, index));
      if (suspect && isBad) this.tainted.set(slot, [...this.taintOf(slot), suspect]);
    }
  }

  private suspect(fault: Omit<Hazard, "stack">): Suspect | undefined {
    if (!this.isFull && this.suspects.length >= MAX_SUSPECTS) {
      const held = new Set([...this.tainted.values()].flat());
      this.suspects = this.suspects.filter((suspect) => counts(suspect) || held.has(suspect));
      this.isFull = this.suspects.length > MAX_SUSPECTS / 2;
    }
    if (this.isFull) return undefined;
    const { calls } = this.machine;
    const stack = calls.map(({ routine }, depth) => ({
      name: routine.name,
      span: calls[depth + 1]?.span ?? fault.span,
    }));
    const hazard = { ...fault, stack: stack.reverse() };
    this.onSuspect?.(hazard);
    return at(this.suspects, this.suspects.push({ hazard }) - 1);
  }

  private follow(instruction: Instruction): void {
    const { code } = this.machine;
    switch (instruction.kind) {
      case "apply": {
        const { to, a, b, c, primitive } = instruction;
        if (primitive.name !== "select") {
          this.flow(to, a, b, c);
          break;
        }
        const [chosen, other] = this.valueAt(c) ? [b, a] : [a, b];
        for (const suspect of this.taintOf(other)) suspect.wasPassedOver = true;
        this.flow(to, chosen, c);
        break;
      }
      case "copy":
      case "assign":
      case "derivative":
        this.flow(instruction.to, instruction.from);
        break;
      case "load":
        this.flow(
          instruction.to,
          this.machine.slotAt(instruction.address, this.lane),
          instruction.address.offset,
        );
        break;
      case "store":
        this.use(instruction.address.offset);
        this.flow(this.machine.slotAt(instruction.address, this.lane), instruction.from);
        break;
      case "read":
        this.flow(instruction.to, instruction.offset);
        break;
      case "fetch":
        for (const to of instruction.into) this.flow(to, instruction.texel);
        break;
      case "sample":
        for (const to of instruction.results) this.flow(to, ...operandsOf(code, instruction));
        break;
      case "write":
      case "atomic":
      case "put":
      case "if":
        this.use(...operandsOf(code, instruction));
        break;
      default:
    }
  }

  private flow(to: Slot, ...from: Slot[]): void {
    this.tainted.set(to, [...new Set(from.flatMap((slot) => this.taintOf(slot)))]);
  }

  private use(...slots: Slot[]): void {
    for (const suspect of slots.flatMap((slot) => this.taintOf(slot))) suspect.wasUsed = true;
  }

  private taintOf(slot: Slot): readonly Suspect[] {
    return this.tainted.get(slot) ?? CLEAN;
  }
}
