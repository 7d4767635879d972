import type { Slot } from "../../ir/code";
import { scalarsOf } from "../../ops/types";
import { fromWord } from "../../ops/words";
import type { Hazard } from "../../scene/results";
import { at } from "../../text/lists";
import type { Spot } from "./spots";
import type { TracedCode } from "./traced-code";
import type { TraceLimits } from "./tracer";
import type { WordList } from "./word-list";

/** What a `Tracer` leaves. */
export interface Recording {
  readonly spots: readonly Spot[];
  readonly steps: WordList;
  readonly changes: WordList;
  /** Those after a cut too, which have no step. */
  readonly hazards: readonly Hazard[];
  readonly cut?: { readonly by: keyof TraceLimits; readonly limit: number };
}

/** One invocation's run, and its state at one step. Moving costs only what changes on the way. */
export class Trace {
  readonly length: number;
  /** Each of the code's memories, as it is at the present step. */
  readonly memories: readonly Uint32Array[];
  step = 0;
  /** How much of the log of changes is in the state. */
  private applied: number;

  /** The state is that after every change. */
  constructor(
    readonly traced: TracedCode,
    readonly recording: Recording,
    readonly state: Uint32Array,
  ) {
    this.length = recording.steps.length / 2;
    this.applied = recording.changes.length;
    this.memories = traced.bindings.memories.map((words, memory) => {
      const start = traced.memoryStarts[memory];
      return start === undefined ? words : state.subarray(start, start + words.length);
    });
    this.seek(0);
  }

  get bytes(): number {
    return this.recording.steps.bytes + this.recording.changes.bytes + this.state.byteLength;
  }

  get spot(): Spot {
    return this.spotAt(this.step);
  }

  spotAt(step: number): Spot {
    return at(this.recording.spots, this.recording.steps.get(2 * step));
  }

  seek(step: number): void {
    const { state, applied } = this;
    const { steps, changes } = this.recording;
    const wanted = steps.get(2 * step + 1);
    const end = Math.max(applied, wanted);
    for (let index = Math.min(applied, wanted); index < end; index += 2) {
      const address = changes.get(index);
      state[address] = (state[address] ?? 0) ^ changes.get(index + 1);
    }
    this.applied = wanted;
    this.step = step;
  }

  /** Only of a slot that a name in scope stands for. */
  valueOf(slot: Slot): number {
    return fromWord(at(this.state, slot), at(this.traced.code.scalars, slot));
  }

  /** How often a print has been hit so far, and its latest flat value. */
  printed(print: number): { readonly count: number; readonly latest: readonly number[] } {
    const { printStarts, occasion } = this.traced;
    const start = at(printStarts, print);
    const latest = scalarsOf(at(occasion.setting.prints.prints, print).type).map((scalar, index) =>
      fromWord(at(this.state, start + 1 + index), scalar),
    );
    return { count: at(this.state, start), latest };
  }
}
