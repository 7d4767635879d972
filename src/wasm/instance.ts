import type { Code, Slot } from "../ir/code";
import type { LoopIndex } from "../scene/results";
import { at } from "../text/lists";
import { Uncompilable } from "./assembler/encoding";
import { VECTOR_BYTES } from "./assembler/instructions";
import { laneWord } from "./assembler/module";
import type { Compilation } from "./compile";
import type { Layout } from "./layout";
import type { Tenancy } from "./tenancy";

/** The core is typed without the DOM, which is where TypeScript declares this. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => LinearMemory;
  Instance: new (module: object, imports: object) => { exports: Record<string, Exported> };
};

interface LinearMemory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

type Exported = (...args: number[]) => number;

const PAGE_BYTES = 0x10000;
/** Addresses are then all positive as i32. */
const MAX_BYTES = 2 ** 31;

/** A compiled module with its memory. */
export class Instance {
  readonly code: Code;
  /** Where the memory that the code has laid out ends. It is also the size of a quad's frame. */
  readonly reserved: number;
  /** Whose inputs and memories it holds. */
  tenant?: Tenancy;
  words: Uint32Array;
  doubles: Float64Array;
  private readonly layout: Layout;
  private readonly memory: LinearMemory;
  private readonly exports: Record<string, Exported>;

  constructor({ module, code, layout }: Compilation) {
    const { bytes, reserved, data, tasks } = module.finish();
    [this.code, this.layout, this.reserved] = [code, layout, reserved];
    const memory = (this.memory = new WebAssembly.Memory({
      initial: Math.ceil(reserved / PAGE_BYTES),
    }));
    this.words = new Uint32Array(memory.buffer);
    this.doubles = new Float64Array(memory.buffer);
    for (const [address, words] of data) this.words.set(words, address / 4);
    const call = (task: number): void => {
      at(tasks, task)(this.words);
    };
    const compiled = new WebAssembly.Module(bytes);
    this.exports = new WebAssembly.Instance(compiled, { host: { call, memory } }).exports;
  }

  /** Views of the memory that were taken before this are no longer good. */
  growTo(bytes: number): void {
    if (bytes > MAX_BYTES) throw new Uncompilable();
    const missing = bytes - this.words.byteLength;
    if (missing <= 0) return;
    this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    this.words = new Uint32Array(this.memory.buffer);
    this.doubles = new Float64Array(this.memory.buffer);
  }

  exported(name: string): Exported {
    const found = this.exports[name];
    if (!found) throw new Error(`The module has no function ${name}.`);
    return found;
  }

  /** Gives every lane these values, from a slot onwards. `setup` must then be called. */
  fill(start: Slot, values: readonly number[]): void {
    for (const [index, value] of values.entries()) {
      const first = this.layout.slot(start + index) / 4;
      const word = laneWord(value, at(this.code.scalars, start + index));
      this.words.fill(word, first, first + VECTOR_BYTES / 4);
    }
  }

  placeMemory(memory: number, address: number): void {
    this.words[this.layout.memories / 4 + memory] = address;
  }

  /** Adds the loops that have been stopped since this was last called, and gives how often. */
  moveCappedTo(capped: Set<LoopIndex>): number {
    let stops = 0;
    const first = this.layout.capped / 4;
    for (let loop = 0; loop < this.code.loopCount; loop++) {
      if (!this.words[first + loop]) continue;
      capped.add(loop);
      stops += this.words[first + loop] ?? 0;
      this.words[first + loop] = 0;
    }
    return stops;
  }
}
