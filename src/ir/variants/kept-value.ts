import type { ScalarKind } from "../../ops/primitive";
import { conversion, reinterpretation } from "../../ops/scalar/convert";
import type { ValuePart, ValuePlan } from "../../scene/value-frame";
import { at, times } from "../../text/lists";
import type { Code, Instruction, Slot } from "../code";
import { effectsOf } from "../effects";
import { Rewriter } from "./rewriter";

/** Four words of a value, and then the count of hits. */
export const KEPT_WORDS = 5;
const LAST_HIT = 0xffff_ffff;

export interface KeepingCode {
  readonly code: Code;
  /** The values of the code's added inputs that choose this print, part and hit. */
  inputsFor(plan: ValuePlan): { start: Slot; values: number[] };
}

/**
 * Observed code that keeps one hit of one print, and gives `KEPT_WORDS` more results. These are good
 * in a discarded lane too. `parts` has, for each print, those of its parts that can be chosen.
 */
export function withKeptValue(code: Code, parts: readonly (readonly ValuePart[])[]): KeepingCode {
  return new Keeping(code, parts).finish();
}

class Keeping extends Rewriter {
  private readonly wanted = {
    print: this.slot("u32"),
    start: this.slot("u32"),
    hit: this.slot("u32"),
  };
  private readonly words = times(KEPT_WORDS - 1, () => this.slot("u32"));
  private readonly hits = this.slot("u32");
  private readonly muted = this.slot("u32");
  private readonly discarded = this.slot("u32");

  constructor(
    code: Code,
    private readonly parts: readonly (readonly ValuePart[])[],
  ) {
    super(code);
  }

  finish(): KeepingCode {
    const { code, words, hits, scalars, constants, wanted } = this;
    const body = this.collect(() => {
      for (const slot of [...words, hits, this.muted, this.discarded])
        this.assign(slot, this.constant(0));
      for (const instruction of code.body) this.rewrite(instruction);
    });
    return {
      code: { ...code, scalars, constants, body, result: [...code.result, ...words, hits] },
      inputsFor: ({ print, start, hit }) => ({
        start: wanted.print,
        values: [print, start, hit === "last" ? LAST_HIT : hit],
      }),
    };
  }

  protected rewrite(instruction: Instruction): void {
    const { code, muted, discarded } = this;
    switch (instruction.kind) {
      case "print":
        this.onlyIf(this.equals(this.wanted.print, instruction.print), () => {
          this.take(instruction.slots, this.parts[instruction.print] ?? []);
        });
        return;
      case "mute":
        this.assign(muted, this.apply("add", muted, this.constant(instruction.by >>> 0)));
        break;
      case "discard":
        this.assign(discarded, this.constant(1));
        break;
      case "guard":
        // Compiled code lets a discarded lane run on, and `discard` may be this loop's only way out.
        if (effectsOf(code).discards && code.derivatives.length === 0)
          this.when(this.equals(discarded, 1), { kind: "exit", label: instruction.label });
        break;
      default:
    }
    this.keep(instruction);
  }

  private take(slots: readonly Slot[], parts: readonly ValuePart[]): void {
    const { wanted, hits } = this;
    const counts = this.equals(this.apply("or", this.muted, this.discarded), 0);
    const isWanted = this.apply(
      "or",
      this.apply("eq", wanted.hit, hits),
      this.equals(wanted.hit, LAST_HIT),
    );
    const isTaken = this.apply("and", counts, isWanted);
    for (const { start, size } of parts) {
      this.onlyIf(this.equals(wanted.start, start), () => {
        for (const [index, word] of this.words.slice(0, size).entries())
          this.assign(
            word,
            this.apply("select", word, this.bitsOf(at(slots, start + index)), isTaken),
          );
      });
    }
    this.assign(hits, this.apply("add", hits, this.converted(conversion, counts, "u32")));
  }

  private bitsOf(slot: Slot): Slot {
    const scalar = at(this.scalars, slot);
    if (scalar === "bool") return this.converted(conversion, slot, "u32");
    const wide = scalar === "f16" ? this.converted(conversion, slot, "f32") : slot;
    return scalar === "u32" ? slot : this.converted(reinterpretation, wide, "u32");
  }

  private converted(by: typeof conversion, a: Slot, scalar: ScalarKind): Slot {
    return this.applyPrimitive(by(at(this.scalars, a), scalar), a);
  }

  private equals(slot: Slot, value: number): Slot {
    return this.apply("eq", slot, this.constant(value));
  }

  private onlyIf(condition: Slot, build: () => void): void {
    this.emit({ kind: "if", condition, then: this.collect(build), otherwise: [] });
  }
}
