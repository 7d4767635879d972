import type { Bindings } from "../cpu/shading";
import { effectsOf } from "../ir/effects";
import { at } from "../text/lists";
import { VECTOR_BYTES } from "./assembler/instructions";
import type { Instance } from "./instance";

/**
 * One moment's inputs and memories, in an instance that other moments take turns with. Textures
 * that two of them share are copied in only once.
 */
export class Tenancy {
  /** Where the memories end. */
  readonly end: number;
  private readonly addresses: number[] = [];
  /** What each memory holds, unless that is known only to the instance. */
  private readonly contents: (Uint32Array | undefined)[];
  private readonly written: readonly number[];

  constructor(
    private readonly instance: Instance,
    private readonly bindings: Bindings,
  ) {
    let address = instance.reserved;
    for (const { byteLength } of bindings.memories) {
      this.addresses.push(address);
      address += Math.ceil(byteLength / VECTOR_BYTES) * VECTOR_BYTES;
    }
    instance.growTo((this.end = address));
    this.contents = [...bindings.memories];
    this.written = [...effectsOf(instance.code).written];
  }

  /** Call before each run. Gives whether another has had the instance since the last. */
  occupy(): boolean {
    const isMoving = this.instance.tenant !== this;
    if (isMoving) this.moveIn();
    for (const memory of this.written) {
      this.contents[memory] = undefined;
      if (at(this.instance.code.memories, memory).kind === "workgroup") this.viewOf(memory).fill(0);
    }
    return isMoving;
  }

  wordsOf(memory: number): Uint32Array {
    return (this.contents[memory] ??= this.viewOf(memory).slice());
  }

  private moveIn(): void {
    const { instance, bindings } = this;
    const previous = instance.tenant;
    const held = bindings.memories.map((_, memory) => previous?.wordsOf(memory));
    for (const [memory, address] of this.addresses.entries()) {
      const words = this.wordsOf(memory);
      if (words !== held[memory] || address !== previous?.addresses[memory])
        this.viewOf(memory).set(words);
      instance.placeMemory(memory, address);
    }
    for (const { start, values } of bindings.inputs) instance.fill(start, values);
    instance.exported("setup")();
    instance.tenant = this;
  }

  private viewOf(memory: number): Uint32Array {
    const start = at(this.addresses, memory) / 4;
    return this.instance.words.subarray(start, start + at(this.bindings.memories, memory).length);
  }
}
