import type { LoopIndex } from "../../scene/results";
import { loopBudget } from "../../scene/scene";
import type { Wasm } from "../assembler/encoding";
import type { Local } from "../assembler/function";
import { VECTOR_BYTES, anyLane, fillWithZeros, i32, i32x4, v128 } from "../assembler/instructions";
import type { ModuleWriter, Writing } from "../assembler/module";
import type { Layout } from "../layout";

/** What the guards of all a module's functions keep in memory. */
export class GuardState {
  /** Where the counts wait while a routine is called. */
  readonly totals: number;
  readonly fuel: number;
  /** The calls that only prints make have totals of their own. */
  readonly idleTotals: number;
  readonly muted: number;
  /** The lanes in which a loop has been blamed. */
  readonly blamed: number;
  /** For each loop, the lanes in which it has passed its limit, and so stays stopped. */
  readonly stuck: number;

  constructor(
    module: ModuleWriter,
    readonly loopCount: number,
    readonly limit: number,
  ) {
    const vector = (): number => module.reserve(VECTOR_BYTES);
    [this.totals, this.fuel, this.idleTotals] = [vector(), vector(), vector()];
    [this.muted, this.blamed] = [vector(), vector()];
    this.stuck = module.reserve(loopCount * VECTOR_BYTES);
  }
}

/**
 * Stops each lane at the same pass as `LoopGuards` does. No lane can be due to stop until its quad
 * has made as many passes as one loop may, so until that fuel is spent, passes are only counted.
 */
export class GuardWriter {
  private readonly totals: Local;
  private readonly fuel: Local;

  constructor(
    private readonly writing: Writing,
    private readonly state: GuardState,
    private readonly layout: Layout,
    private readonly frame: Wasm,
  ) {
    this.totals = writing.writer.variable(v128.zero);
    this.fuel = writing.writer.variable(i32.const(state.limit), "i32");
  }

  save(): void {
    const { writing, state, frame } = this;
    writing.writer.emit(
      v128.store(state.totals, this.totals.get, frame),
      i32.store(state.fuel, this.fuel.get, frame),
    );
  }

  restore(): void {
    const { writing, state, frame } = this;
    writing.writer.set(this.totals, v128.load(state.totals, frame));
    writing.writer.set(this.fuel, i32.load(state.fuel, frame));
  }

  /** The lanes in a loop all came in together, so they share one count of its passes. */
  count(loop: LoopIndex, passes: Local, mask: Wasm, stop: (lanes: Wasm) => void): void {
    const { writing, state, layout, frame, totals, fuel } = this;
    const { module, writer } = writing;
    writer.set(totals, i32x4.sub(totals.get, mask));
    writer.set(passes, i32.add(passes.get, i32.const(1)));
    writer.set(fuel, i32.sub(fuel.get, i32.const(1)));
    writer.when(i32.ltS(fuel.get, i32.const(0)), () => {
      writer.set(fuel, i32.const(0));
      const [address, budget] = [state.stuck + loop * VECTOR_BYTES, loopBudget(state.limit)];
      const isOver = i32x4.splat(
        i32.sub(i32.const(0), i32.gtS(passes.get, i32.const(state.limit))),
      );
      const stuck = writer.hold(v128.or(v128.load(address, frame), v128.and(mask, isOver)));
      const isSpent = i32x4.ltS(module.splat(budget), totals.get);
      const stopped = writer.hold(v128.and(mask, v128.or(stuck, isSpent)));
      writer.when(anyLane(stopped), () => {
        // Once the budget is spent, only the first loop is blamed.
        const isFirst = i32x4.leS(totals.get, module.splat(budget + 1));
        const blamed = writer.hold(
          v128.and(v128.and(stopped, isFirst), v128.load(layout.live, frame)),
        );
        const capped = layout.capped + loop * 4;
        writer.emit(
          v128.store(address, stuck, frame),
          v128.store(state.blamed, v128.or(v128.load(state.blamed, frame), blamed), frame),
          i32.store(capped, i32.add(i32.load(capped), i32.ne(anyLane(blamed), i32.const(0)))),
        );
        stop(stopped);
      });
    });
  }

  get blamed(): Wasm {
    return v128.load(this.state.blamed, this.frame);
  }

  mute(by: 1 | -1): void {
    const { writing, state, frame, totals } = this;
    const { writer } = writing;
    const depth = writer.hold(i32.add(i32.load(state.muted, frame), i32.const(by)), "i32");
    writer.emit(i32.store(state.muted, depth, frame));
    writer.when(i32.eq(depth, i32.const(by > 0 ? 1 : 0)), () => {
      const idle = writer.hold(v128.load(state.idleTotals, frame));
      writer.emit(v128.store(state.idleTotals, totals.get, frame));
      writer.set(totals, idle);
    });
  }

  /** Leaves memory as the next quad must find it. */
  clear(hasMutes: boolean): void {
    const { writing, state, frame, fuel } = this;
    const zero = (address: number): Wasm => v128.store(address, v128.zero, frame);
    if (hasMutes) writing.writer.emit(zero(state.idleTotals), zero(state.muted));
    writing.writer.when(i32.eqz(fuel.get), () => {
      const start = i32.add(frame, i32.const(state.stuck));
      writing.writer.emit(
        zero(state.blamed),
        fillWithZeros(start, i32.const(state.loopCount * VECTOR_BYTES)),
      );
    });
  }
}
