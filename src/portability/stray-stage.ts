import { bindingsOf } from "../cpu/bindings";
import { Reference } from "../cpu/evaluator/reference";
import type { Batch, Bindings } from "../cpu/shading";
import { type Setting, codeOf } from "../cpu/stage";
import type { Code } from "../ir/code";
import type { ImaginedGpu } from "./imagined-gpu";
import { type Tape, TapeWriter } from "./tape";

/** One entry point on an imagined GPU. Every run starts from the frame's own start. */
export class StrayStage {
  readonly code: Code;
  private readonly bindings: Bindings;

  constructor({ program, scene, moment, start }: Setting, entry: string, gpu: ImaginedGpu) {
    const code = codeOf(program, scene, entry);
    this.code = gpu.straying(code);
    this.bindings = bindingsOf(code, scene, moment, start);
  }

  /** Given a tape, it records this lane of the batch. */
  run(
    batch: Batch,
    lane: number,
    tape: Tape | undefined,
    { label, begin }: { label?: string; begin?: (writer: TapeWriter) => void } = {},
  ): { shading: Reference; writer?: TapeWriter } {
    const shading = new Reference(this.code, this.bindings);
    let writer: TapeWriter | undefined;
    shading.shade(batch, (quad, machine) => {
      if (!tape || quad !== lane >> 2) return undefined;
      writer = new TapeWriter(tape, machine, lane & 3, label);
      begin?.(writer);
      return writer;
    });
    return { shading, writer };
  }
}
