import type { Code, Slot } from "../ir/code";
import { cached } from "../text/cached";
import { VECTOR_BYTES } from "./assembler/instructions";
import type { ModuleWriter } from "./assembler/module";
import type { Value } from "./passes/steps";

/**
 * Where things lie in memory. In code with barriers, each quad of a workgroup has a frame of its
 * own, and the addresses of what changes as a quad runs are counted from that.
 */
export class Layout {
  /** A word for each of the code's memories: the address of its contents. */
  readonly memories: number;
  /** A word for each loop, counting the times that it has been stopped in a lane that counts. */
  readonly capped: number;
  /** A word: the running quad's frame. */
  readonly frame: number;
  /** The lanes that count: not helpers, and not discarded. */
  readonly live: number;
  private readonly slots: number;
  private readonly steady = new Map<Value, number>();

  constructor(
    private readonly module: ModuleWriter,
    code: Code,
  ) {
    this.memories = module.reserve(code.memories.length * 4);
    this.capped = module.reserve(code.loopCount * 4);
    this.frame = module.reserve(4);
    this.live = module.reserve(VECTOR_BYTES);
    this.slots = module.reserve(code.scalars.length * VECTOR_BYTES);
  }

  slot(slot: Slot): number {
    return this.slots + slot * VECTOR_BYTES;
  }

  /** Of an input, a resident variable or a steady value. */
  addressOf(value: Value): number {
    if (value.slot !== undefined) return this.slot(value.slot);
    return cached(this.steady, value, () => this.module.reserve(VECTOR_BYTES));
  }
}
