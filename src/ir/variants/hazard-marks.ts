import type { HazardKind } from "../../ops/builtins/row";
import { cached } from "../../text/cached";
import { at } from "../../text/lists";
import type { Span } from "../../text/span";
import type {
  Address,
  Body,
  Code,
  Derivative,
  Instruction,
  InstructionOf,
  Routine,
  Slot,
  SlotRange,
} from "../code";
import { bodiesOf, effectsOf } from "../effects";
import { operandsOf } from "../slots";
import { Rewriter } from "./rewriter";

/** Whether an invocation has a hazard. Only a probe can settle one that is `possible`. */
export const MARKS = { none: 0, certain: 1, possible: 2 } as const;

export interface MarkingRules {
  readonly isAllowed: (kind: HazardKind, span: Span) => boolean;
  /** For each of the code's prints, its span if it is an assertion. */
  readonly assertions: readonly (Span | undefined)[];
  /** Where the sample mask is in the result, if it has one. */
  readonly sampleMask?: number;
  /** Whether another fragment may show at the same pixel. */
  readonly overlaps: boolean;
}

/**
 * Observed code that gives its mark as a last result, and is not discarded if it has one. It follows
 * hazards as `Recorder` does, in a shadow of each slot that has one bit for each place of origin. A
 * bit that is raised twice no longer stands for one hazard, which is when a mark can be `possible`.
 */
export function withHazardMark(code: Code, rules: MarkingRules): Code {
  return new Marking(code, rules).finish();
}

class Marking extends Rewriter {
  private readonly count = this.code.scalars.length;
  private readonly shadows = this.code.scalars.map(() => this.slot("u32"));
  private readonly zero = this.constant(0);
  private readonly state = {
    /** These four have a bit for each origin: raised, raised again, on the unchosen side of a `select`, and used. */
    seen: this.slot("u32"),
    repeated: this.slot("u32"),
    passedOver: this.slot("u32"),
    used: this.slot("u32"),
    /** Is nonzero during a guard, and so stays so if that stops its loop. */
    guarded: this.slot("u32"),
    muted: this.slot("u32"),
    /** All ones until the lane is discarded. */
    alive: this.slot("u32"),
    /** As `alive`, but zero within a print's own work. */
    watched: this.slot("u32"),
  };
  private readonly ranges = new Map<SlotRange, SlotRange>();
  private origins = 0;

  constructor(
    code: Code,
    private readonly rules: MarkingRules,
  ) {
    super(code);
  }

  finish(): Code {
    const { code, state, scalars, constants, zero, rules } = this;
    const { written, checked, computed } = surveyed(code.body);
    for (const [slot, shadow] of this.shadows.entries())
      if (!written.has(slot) && !checked.has(slot)) constants.set(shadow, 0);
    const result = [...code.result];
    const body = this.collect(() => {
      for (const slot of Object.values(state))
        this.assign(
          slot,
          slot === state.alive || slot === state.watched ? this.constant(0xffff_ffff) : zero,
        );
      for (const slot of checked) if (!computed.has(slot)) this.assign(this.shadow(slot), zero);
      for (const instruction of code.body) this.rewrite(instruction);
      if (rules.sampleMask !== undefined) {
        const hasSample = this.apply("and", at(result, rules.sampleMask), this.constant(1));
        this.assign(state.watched, this.apply("mul", state.watched, hasSample));
        result[rules.sampleMask] = this.constant(1);
      }
      this.use(...code.result);
      result.push(this.mark());
    });
    const lent = [...code.lent, ...code.lent.map((range) => this.shadowRange(range))];
    return { ...code, scalars, constants, lent, result, body };
  }

  protected override parametersOf({ parameters }: Routine): Routine["parameters"] {
    return [...parameters, parameters.flat().map((slot) => this.shadow(slot))];
  }

  protected rewrite(instruction: Instruction): void {
    const { state, zero } = this;
    switch (instruction.kind) {
      case "check":
        this.check(instruction);
        return;
      case "print": {
        const span = this.rules.assertions[instruction.print];
        if (span)
          this.raise("assert", span, [this.apply("not", at(instruction.slots, 0))], state.watched);
        return;
      }
      case "guard":
        this.add(state.used, state.guarded);
        this.assign(
          state.guarded,
          this.rules.isAllowed("loop-limit", instruction.span) ? zero : state.watched,
        );
        this.emit(instruction);
        this.assign(state.guarded, zero);
        return;
      case "discard":
        this.assign(state.alive, zero);
        this.assign(state.watched, zero);
        return;
      case "mute":
        this.emit(instruction);
        this.assign(
          state.muted,
          this.apply("add", state.muted, this.constant(instruction.by >>> 0)),
        );
        this.assign(
          state.watched,
          this.apply("select", state.alive, zero, this.apply("ne", state.muted, zero)),
        );
        return;
      case "if":
        this.use(instruction.condition);
        break;
      case "write":
      case "put":
      case "atomic":
        this.store(instruction);
        return;
      default:
    }
    this.keep(instruction);
    this.follow(instruction);
  }

  /** With a condition for each result, each bad component is followed by itself. */
  private check({ hazard, span, conditions, results }: InstructionOf<"check">): void {
    const { state, zero } = this;
    const bits = this.raise(hazard, span, conditions, state.watched);
    if (bits === zero) return;
    const isOneEach = conditions.length === results.length;
    for (const [index, slot] of results.entries()) {
      const own = isOneEach ? this.apply("select", zero, bits, at(conditions, index)) : bits;
      this.add(this.shadow(slot), own);
    }
  }

  private follow(instruction: Instruction): void {
    switch (instruction.kind) {
      case "apply": {
        const { to, a, b, c, primitive } = instruction;
        if (primitive.name !== "select") {
          this.assign(this.shadow(to), this.taintOf(a, b, c));
          break;
        }
        const pick = (ifFalse: Slot, ifTrue: Slot): Slot =>
          this.apply("select", this.shadow(ifFalse), this.shadow(ifTrue), c);
        this.add(this.state.passedOver, this.apply("and", pick(b, a), this.state.watched));
        this.assign(this.shadow(to), this.apply("or", pick(a, b), this.shadow(c)));
        break;
      }
      case "copy":
      case "assign":
        this.emit({
          ...instruction,
          to: this.shadow(instruction.to),
          from: this.shadow(instruction.from),
        });
        break;
      case "load": {
        const { to, address } = instruction;
        const held = this.slot("u32");
        this.emit({ kind: "load", to: held, address: this.shadowAddress(address) });
        this.assign(this.shadow(to), this.apply("or", held, this.shadow(address.offset)));
        break;
      }
      case "store":
        this.use(instruction.address.offset);
        this.emit({
          kind: "store",
          from: this.shadow(instruction.from),
          address: this.shadowAddress(instruction.address),
        });
        break;
      case "read":
        this.assign(this.shadow(instruction.to), this.shadow(instruction.offset));
        break;
      case "fetch":
        for (const to of instruction.into)
          this.assign(this.shadow(to), this.shadow(instruction.texel));
        break;
      case "derivative":
        this.differentiate([instruction], instruction.span, [instruction.from], [instruction.to]);
        break;
      case "sample": {
        const { body, span, results } = instruction;
        const derivatives = body.filter((inner) => inner.kind === "derivative");
        this.differentiate(derivatives, span, operandsOf(this.code, instruction), results);
        break;
      }
      default:
    }
  }

  /** Finds a missing neighbour by taking the slope of infinity, which is then 0 and otherwise NaN. */
  private differentiate(
    derivatives: readonly Derivative[],
    span: Span,
    from: readonly Slot[],
    results: readonly Slot[],
  ): void {
    const stranded = derivatives.map((derivative) => {
      const to = this.slot("f32");
      this.emit({ ...derivative, to, from: this.constant(Infinity, "f32") });
      return this.apply("eq", to, to);
    });
    const bits = this.raise("domain", span, stranded, this.state.alive);
    const taint = stranded.reduce(
      (own, isStranded) => this.apply("select", own, bits, isStranded),
      this.taintOf(...from),
    );
    for (const to of results) this.assign(this.shadow(to), taint);
  }

  /** A lane that has been discarded is still running here, and must not write. */
  private store(access: InstructionOf<"write" | "put" | "atomic">): void {
    this.use(...operandsOf(this.code, access));
    if (!effectsOf(this.code).discards) {
      this.emit(access);
      return;
    }
    const isAlive = this.apply("ne", this.state.alive, this.zero);
    if (access.kind !== "atomic") {
      this.when(isAlive, access);
      return;
    }
    const old = this.slot(at(this.scalars, access.to));
    this.assign(access.to, access.from);
    this.when(isAlive, { ...access, to: old }, { kind: "assign", to: access.to, from: old });
  }

  /** Gives a new origin's bit where any of the conditions holds, and else 0. */
  private raise(kind: HazardKind, span: Span, conditions: readonly Slot[], gate: Slot): Slot {
    const { state, zero } = this;
    if (conditions.length === 0 || this.rules.isAllowed(kind, span)) return zero;
    const happens = conditions.reduce((a, b) => this.apply("or", a, b));
    const bit = this.constant(2 ** (this.origins++ % 32));
    const bits = this.apply("and", this.apply("select", zero, bit, happens), gate);
    this.add(state.repeated, this.apply("and", state.seen, bits));
    this.add(state.seen, bits);
    return bits;
  }

  private mark(): Slot {
    const { state, zero } = this;
    const kept = this.apply("and", state.seen, this.apply("not", state.passedOver));
    const counted = this.apply("or", this.apply("or", kept, state.used), state.guarded);
    const isDiscarded = this.apply("eq", state.watched, zero);
    const [certain, possible] = [this.constant(MARKS.certain), this.constant(MARKS.possible)];
    const sure = this.rules.overlaps
      ? this.apply("select", certain, possible, isDiscarded)
      : certain;
    const unsure = this.apply("select", zero, possible, this.apply("ne", state.repeated, zero));
    const mark = this.apply("select", unsure, sure, this.apply("ne", counted, zero));
    if (this.rules.overlaps)
      this.when(this.apply("and", isDiscarded, this.apply("eq", mark, zero)), { kind: "discard" });
    return mark;
  }

  private use(...slots: Slot[]): void {
    this.add(this.state.used, this.apply("and", this.taintOf(...slots), this.state.watched));
  }

  private add(variable: Slot, bits: Slot): void {
    this.assign(variable, this.apply("or", variable, bits));
  }

  private taintOf(...slots: Slot[]): Slot {
    const [first = this.zero, ...others] = [...new Set(slots)].map((slot) => this.shadow(slot));
    return others.reduce((a, b) => this.apply("or", a, b), first);
  }

  private shadow(slot: Slot): Slot {
    return slot + this.count;
  }

  private shadowAddress(address: Address): Address {
    const within = address.within && this.shadowRange(address.within);
    return { ...address, base: this.shadow(address.base), scalar: "u32", within };
  }

  private shadowRange(range: SlotRange): SlotRange {
    return cached(this.ranges, range, () => ({ ...range, start: this.shadow(range.start) }));
  }
}

/** The slots whose shadows are written at all, by a check, and by the work that makes their value. */
function surveyed(top: Body): Record<"written" | "checked" | "computed", Set<Slot>> {
  const [written, checked, computed] = [new Set<Slot>(), new Set<Slot>(), new Set<Slot>()];
  const bodies = new Set([top]);
  for (const body of bodies) {
    for (const instruction of body) {
      const { kind } = instruction;
      if (kind === "check") for (const slot of instruction.results) checked.add(slot);
      for (const slot of taintedBy(instruction)) {
        written.add(slot);
        if (kind !== "copy") computed.add(slot);
      }
      if (kind !== "sample") for (const inner of bodiesOf(instruction)) bodies.add(inner);
    }
  }
  return { written, checked, computed };
}

/** What an atomic gives comes from memory, where no hazard is followed. */
function taintedBy(instruction: Instruction): readonly Slot[] {
  if (instruction.kind === "fetch") return instruction.into;
  if (instruction.kind === "sample") return instruction.results;
  return "to" in instruction && instruction.kind !== "atomic" ? [instruction.to] : [];
}
