import type { Code } from "../../ir/code";
import { effectsOf } from "../../ir/effects";
import type { LoopIndex } from "../../scene/results";
import { at, times } from "../../text/lists";
import { type Backend, type Batch, type Bindings, LANES, type Shading } from "../shading";
import { Machine, type Observer } from "./machine";
import { Memories } from "./memories";

/** Gives what is to observe a quad of the batch, if anything is. */
export type Watch = (quad: number, machine: Machine) => Observer | undefined;

export const referenceBackend: Backend = (code, bindings) => new Reference(code, bindings);

/** Shades with the reference evaluator, which alone can be observed. */
export class Reference implements Shading {
  readonly capped = new Set<LoopIndex>();
  readonly memories: Memories;
  /** Quads that meet at barriers need one each. Others take turns with the first. */
  private readonly machines: Machine[] = [];

  constructor(
    private readonly code: Code,
    private readonly bindings: Bindings,
  ) {
    this.memories = new Memories(code, bindings.memories);
  }

  get passes(): number {
    return this.machines.reduce((sum, { guards }) => sum + guards.counted, 0);
  }

  wordsOf(memory: number): Uint32Array {
    return at(this.memories.words, memory).slice();
  }

  shade(batch: Batch, watch?: Watch): void {
    this.memories.startWorkgroup();
    if (effectsOf(this.code).waiting.size > 0) this.shadeTogether(batch, watch);
    else for (let quad = 0; quad < batch.count; quad++) this.shadeAlone(batch, quad, watch);
  }

  private shadeAlone(batch: Batch, quad: number, watch?: Watch): void {
    const machine = this.loaded(0, batch, quad);
    batch.masks[quad] = machine.run(at(batch.masks, quad), watch?.(quad, machine));
    this.unload(machine, batch, quad);
  }

  /** Only a compute stage has barriers, so no lane is discarded. */
  private shadeTogether(batch: Batch, watch?: Watch): void {
    const machines = times(batch.count, (quad) => this.loaded(quad, batch, quad));
    let running = machines.map((machine, quad) =>
      machine.runBetweenBarriers(at(batch.masks, quad), watch?.(quad, machine)),
    );
    while (running.length > 0) running = running.filter((run) => !run.next().done);
    for (const [quad, machine] of machines.entries()) this.unload(machine, batch, quad);
  }

  private unload(machine: Machine, batch: Batch, quad: number): void {
    const { result } = this.code;
    for (let index = 0; index < result.length * LANES; index++) {
      const value = machine.get(at(result, index >> 2), index & 3);
      batch.results[quad * result.length * LANES + index] = value;
    }
  }

  private loaded(own: number, batch: Batch, quad: number): Machine {
    const { code, bindings, memories, capped } = this;
    const machine = (this.machines[own] ??= new Machine(code, bindings, memories, capped));
    const { parameters } = code;
    for (let index = 0; index < parameters.length * LANES; index++) {
      const value = at(batch.parameters, quad * parameters.length * LANES + index);
      machine.set(at(parameters, index >> 2), index & 3, value);
    }
    return machine;
  }
}
