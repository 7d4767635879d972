import type { Wasm } from "../assembler/encoding";
import type { Local, Target } from "../assembler/function";
import { VECTOR_BYTES, i32, v128 } from "../assembler/instructions";
import type { Writing } from "../assembler/module";
import type { Lifetimes } from "../passes/lifetimes";
import { type Step, type Steps, anyStep } from "../passes/steps";

export const isBarrier = (step: Step): boolean => step.kind === "barrier";

/**
 * At a barrier a quad saves its locals in its frame, notes where it is and gives way. To go on, it
 * runs its function again, passing over every step before that place.
 */
export class Barriers {
  /** The position being sought, or 0. */
  private readonly sought: Local;
  private readonly drivers: ReadonlySet<Local>;

  constructor(
    private readonly writing: Writing,
    private readonly lifetimes: Lifetimes,
    private readonly frame: Wasm,
    /** The word in the frame that holds the position, which is 0 when the quad has ended. */
    private readonly stoppedAt: number,
    private readonly giveWay: Target,
  ) {
    const { writer } = writing;
    this.sought = writer.variable(i32.load(stoppedAt, frame), "i32");
    this.drivers = new Set(writer.inUse);
  }

  /** Writes steps so that those before the sought position are passed over. */
  seekThrough(steps: Steps, write: (step: Step) => void): void {
    const stops = steps.flatMap((step, index) =>
      anyStep([step], isBarrier) ? [index, index + 1] : [],
    );
    let start = 0;
    for (const end of stops) {
      const run = steps.slice(start, end);
      const last = run.at(-1);
      if (last) {
        this.writing.writer.when(this.liesBy(this.lifetimes.of(last).end), () => {
          run.forEach(write);
        });
      }
      start = end;
    }
    steps.slice(start).forEach(write);
  }

  testFor(arm: Steps, test: Wasm): Wasm {
    const { get } = this.sought;
    return i32.select(get, this.liesBy(this.lifetimes.of(arm).end), test);
  }

  wait(position: number): void {
    const { writing, frame, sought, stoppedAt } = this;
    const { module, writer } = writing;
    const saved = [...writer.inUse]
      .filter((local) => !this.drivers.has(local))
      .map((local) => ({ local, address: module.reserve(VECTOR_BYTES) }));
    const access = ({ type }: Local) => (type === "i32" ? i32 : v128);
    writer.when(i32.eqz(sought.get), () => {
      writer.emit(
        saved.map(({ local, address }) => access(local).store(address, local.get, frame)),
        i32.store(stoppedAt, i32.const(position), frame),
      );
      writer.jump(this.giveWay);
    });
    for (const { local, address } of saved) writer.set(local, access(local).load(address, frame));
    writer.set(sought, i32.const(0));
    writer.emit(i32.store(stoppedAt, i32.const(0), frame));
  }

  private liesBy(position: number): Wasm {
    return i32.geS(i32.const(position), this.sought.get);
  }
}
