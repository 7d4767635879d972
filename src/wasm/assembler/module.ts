import type { Primitive, ScalarKind } from "../../ops/primitive";
import { fromWord, toWord } from "../../ops/words";
import { cached } from "../../text/cached";
import { type FunctionCode, type Signature, type Wasm, encodeModule } from "./encoding";
import { FunctionWriter } from "./function";
import { VECTOR_BYTES, call, i32, v128 } from "./instructions";

/** What the compiled code leaves to JavaScript. It is given the memory, and works in place. */
export type HostTask = (words: Uint32Array) => void;

export interface Assembly {
  readonly bytes: Uint8Array;
  /** How much memory the code has laid out. What follows is free for buffers and pictures. */
  readonly reserved: number;
  /** The words that memory starts with, by address. */
  readonly data: ReadonlyMap<number, readonly number[]>;
  readonly tasks: readonly HostTask[];
}

/** In a vector, true is a lane of ones. */
export function laneWord(value: number, scalar: ScalarKind): number {
  return scalar === "bool" ? -value >>> 0 : toWord(value, scalar);
}

export function laneValue(word: number, scalar: ScalarKind): number {
  return scalar === "bool" ? word & 1 : fromWord(word, scalar);
}

/** Collects a module's functions, and lays out its memory. */
export class ModuleWriter {
  /** How many more kernels may be written in place. */
  kernelsToInline = 48;
  private reserved = 0;
  private readonly functions: FunctionCode[] = [];
  private readonly indices = new Map<unknown, number>();
  private readonly data = new Map<number, readonly number[]>();
  private readonly constants = new Map<string, Wasm>();
  private readonly tasks: HostTask[] = [];
  private readonly primitiveTasks = new Map<Primitive, Wasm>();
  private readonly scratch = this.reserve(3 * VECTOR_BYTES);

  /** Gives the address of this many bytes of zeros. */
  reserve(bytes: number): number {
    const address = this.reserved;
    this.reserved += Math.ceil(bytes / VECTOR_BYTES) * VECTOR_BYTES;
    return address;
  }

  initialize(address: number, words: readonly number[]): void {
    this.data.set(address, words);
  }

  /** It is read from memory: an engine builds a literal vector from several instructions. */
  vector(words: readonly number[]): Wasm {
    return cached(this.constants, words.join(), () => {
      const address = this.reserve(VECTOR_BYTES);
      this.initialize(address, words);
      return v128.load(address);
    });
  }

  splat(value: number, scalar: ScalarKind = "u32"): Wasm {
    const word = laneWord(value, scalar);
    return word === 0 ? v128.zero : this.vector([word, word, word, word]);
  }

  doubles(first: number, second = first): Wasm {
    return this.vector([...new Uint32Array(Float64Array.of(first, second).buffer)]);
  }

  /** Writes a function the first time that its key is seen, and gives its index. A text key exports it. */
  define(key: unknown, signature: Signature, write: (writer: FunctionWriter) => void): number {
    return cached(this.indices, key, () => {
      const writer = new FunctionWriter(signature);
      write(writer);
      return this.functions.push(writer.finish(typeof key === "string" ? key : undefined));
    });
  }

  /** Has the primitive's own definition work out each lane. */
  applyOnHost(primitive: Primitive, operands: readonly Wasm[]): Wasm {
    const run = cached(this.primitiveTasks, primitive, () =>
      call(0, i32.const(this.tasks.push(hostTask(primitive, this.scratch / 4)) - 1)),
    );
    return [
      operands.map((operand, index) => v128.store(this.scratch + index * VECTOR_BYTES, operand)),
      run,
      v128.load(this.scratch),
    ];
  }

  finish(): Assembly {
    const { reserved, data, tasks } = this;
    const bytes = encodeModule({ parameters: ["i32"], results: [] }, this.functions);
    return { bytes, reserved, data, tasks };
  }
}

/** The operands lie side by side from the word `first`, and the result takes the first one's place. */
function hostTask({ operands, result, value }: Primitive, first: number): HostTask {
  const [a = "u32", b = a, c = a] = operands;
  return (words) => {
    for (let word = first; word < first + 4; word++) {
      const own = value(
        laneValue(words[word] ?? 0, a),
        laneValue(words[word + 4] ?? 0, b),
        laneValue(words[word + 8] ?? 0, c),
      );
      words[word] = laneWord(own, result);
    }
  };
}

/** Where code is being written. */
export interface Writing {
  readonly module: ModuleWriter;
  readonly writer: FunctionWriter;
}
