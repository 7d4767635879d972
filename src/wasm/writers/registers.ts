import type { Wasm } from "../assembler/encoding";
import type { Local } from "../assembler/function";
import { v128 } from "../assembler/instructions";
import type { Writing } from "../assembler/module";
import type { Operand } from "../forms/primitives";
import type { Layout } from "../layout";
import type { Divergence } from "../passes/divergence";
import type { Lifetimes, Stretch } from "../passes/lifetimes";
import type { Value } from "../passes/steps";

/** Gives each of a function's values a home: a local for as long as it lives, or a place in memory. */
export class Registers {
  private readonly locals = new Map<Value, Local>();
  /** The lives that have yet to start, and to end. Each is sorted with the soonest last. */
  private readonly starting: [Value, Stretch][];
  private readonly ending: [Value, Stretch][];

  constructor(
    private readonly writing: Writing,
    private readonly layout: Layout,
    private readonly frame: Wasm,
    lifetimes: Lifetimes,
    private readonly divergence: Divergence,
  ) {
    const lives = [...lifetimes.values].filter(([value]) => !divergence.isResident(value));
    this.starting = lives.toSorted(([, a], [, b]) => b.start - a.start);
    this.ending = lives.toSorted(([, a], [, b]) => b.end - a.end);
  }

  advanceTo(position: number): void {
    const { starting, ending, locals } = this;
    const { writer } = this.writing;
    for (let next; (next = ending.at(-1)) && next[1].end < position; ending.pop()) {
      const local = locals.get(next[0]);
      if (local) writer.release(local);
    }
    for (let next; (next = starting.at(-1)) && next[1].start <= position; starting.pop())
      locals.set(next[0], writer.take());
  }

  readonly get = (value: Value): Wasm => {
    if (value.constant !== undefined)
      return this.writing.module.splat(value.constant, value.scalar);
    return (
      this.locals.get(value)?.get ?? v128.load(this.layout.addressOf(value), this.frameOf(value))
    );
  };

  readonly operand = (value: Value): Operand => ({
    code: this.get(value),
    constant: value.constant,
    isUniform: this.divergence.isUniform(value),
  });

  set(value: Value, code: Wasm): void {
    const { writer } = this.writing;
    const local = this.locals.get(value);
    if (local) writer.set(local, code);
    else writer.emit(v128.store(this.layout.addressOf(value), code, this.frameOf(value)));
  }

  private frameOf({ isSteady }: Value): Wasm | undefined {
    return isSteady ? undefined : this.frame;
  }
}
