import type { Access, AtomicOperation, Code, Slot } from "../../ir/code";
import { effectsOf } from "../../ir/effects";
import { at } from "../../text/lists";

/** One lane's slots. */
interface Cells {
  get(slot: Slot, lane: number): number;
  set(slot: Slot, lane: number, value: number): void;
}

const ATOMICS: Record<AtomicOperation, (old: number, given: number) => number> = {
  add: (old, given) => old + given,
  sub: (old, given) => old - given,
  max: Math.max,
  min: Math.min,
  and: (old, given) => old & given,
  or: (old, given) => old | given,
  xor: (old, given) => old ^ given,
  exchange: (_, given) => given,
};

/** The words that all the invocations of one stage share. */
export class Memories {
  readonly words: readonly Uint32Array[];
  /** How many times a word has been given a new value. */
  changes = 0;
  /** Told of each such word. */
  onChange?: (words: Uint32Array, index: number) => void;

  constructor(
    private readonly code: Code,
    initial: readonly Uint32Array[],
  ) {
    const { written } = effectsOf(code);
    this.words = initial.map((words, memory) => (written.has(memory) ? words.slice() : words));
  }

  startWorkgroup(): void {
    for (const [memory, { kind }] of this.code.memories.entries())
      if (kind === "workgroup") at(this.words, memory).fill(0);
  }

  access(access: Access, cells: Cells, lane: number, mayWrite: boolean): void {
    const words = at(this.words, access.memory);
    const start =
      "texel" in access
        ? 4 * cells.get(access.texel, lane)
        : access.base + cells.get(access.offset, lane);
    switch (access.kind) {
      case "read":
        cells.set(access.to, lane, at(words, start));
        break;
      case "fetch":
        for (let channel = 0; channel < 4; channel++)
          cells.set(at(access.into, channel), lane, at(words, start + channel));
        break;
      case "write":
        if (mayWrite) this.write(words, start, cells.get(access.from, lane));
        break;
      case "put":
        for (let channel = 0; mayWrite && channel < 4; channel++)
          this.write(words, start + channel, cells.get(at(access.words, channel), lane));
        break;
      case "atomic": {
        const { operation, to, from, expected } = access;
        const old = this.code.scalars[to] === "i32" ? at(words, start) | 0 : at(words, start);
        if (mayWrite && (expected === undefined || cells.get(expected, lane) === old))
          this.write(words, start, ATOMICS[operation](old, cells.get(from, lane)));
        cells.set(to, lane, old);
      }
    }
  }

  private write(words: Uint32Array, index: number, value: number): void {
    if (words[index] === value >>> 0) return;
    words[index] = value;
    this.changes++;
    this.onChange?.(words, index);
  }
}
