import { type Batch, LANES } from "../cpu/shading";
import type { Code } from "../ir/code";
import { at } from "../text/lists";
import { type Wasm, onWords } from "./assembler/encoding";
import type { FunctionWriter, Local } from "./assembler/function";
import { VECTOR_BYTES, i32, i32x4, v128 } from "./assembler/instructions";
import { laneValue, laneWord } from "./assembler/module";
import { Compilation } from "./compile";
import { Instance } from "./instance";
import type { Quad } from "./writers/body";

/** Runs any stage on parameters that have been worked out already. */
export class BatchModule {
  readonly instance: Instance;
  /** A quad's record is a vector for its lanes, then one for each parameter and each result. */
  private readonly recordBytes: number;
  /** A word for each parameter, which in a compute stage is added to it. */
  private readonly shifts: number;
  private readonly hasFrames: boolean;
  loaded: { batch?: Batch; records: number; end: number } = { records: 0, end: 0 };

  constructor(
    private readonly code: Code,
    loopLimit: number,
  ) {
    const { parameters, result } = code;
    const compilation = new Compilation(code, result, loopLimit);
    this.recordBytes = (1 + parameters.length + result.length) * VECTOR_BYTES;
    this.shifts = compilation.module.reserve(parameters.length * 4);
    this.hasFrames = compilation.stoppedAt !== undefined;
    this.defineRound(compilation);
    this.instance = new Instance(compilation);
  }

  bytesFor({ count }: Batch): number {
    return count * (this.recordBytes + (this.hasFrames ? this.instance.reserved : 0));
  }

  /** Copies a batch into the memory from this address on. */
  load(batch: Batch, records: number): void {
    const { instance, code, recordBytes } = this;
    const end = records + batch.count * recordBytes;
    const frames = this.hasFrames ? batch.count : 0;
    instance.growTo(records + this.bytesFor(batch));
    const { words } = instance;
    for (let quad = 0, next = 0; quad < batch.count; quad++) {
      let word = (records + quad * recordBytes) / 4;
      for (let lane = 0; lane < LANES; lane++)
        words[word++] = -((at(batch.masks, quad) >> lane) & 1);
      for (const slot of code.parameters) {
        const scalar = at(code.scalars, slot);
        for (let lane = 0; lane < LANES; lane++)
          words[word++] = laneWord(at(batch.parameters, next++), scalar);
      }
    }
    // A frame starts as the memory does, since a table in it may have constants.
    for (let frame = 0; frame < frames; frame++)
      words.copyWithin((end + frame * instance.reserved) / 4, 0, instance.reserved / 4);
    this.loaded = { batch, records, end };
  }

  run(shifts: readonly number[] = []): void {
    const { instance, loaded } = this;
    const { words, reserved } = instance;
    for (let index = 0; index < this.code.parameters.length; index++)
      words[this.shifts / 4 + index] = shifts[index] ?? 0;
    const round = instance.exported("round");
    let isWaiting =
      loaded.end > loaded.records && round(loaded.records, loaded.end, reserved, 1) !== 0;
    while (isWaiting) isWaiting = round(loaded.records, loaded.end, reserved, 0) !== 0;
  }

  /** Copies out the results, and the lanes that were not discarded. */
  unload(batch: Batch): void {
    const { code, recordBytes } = this;
    const { words } = this.instance;
    for (let quad = 0, next = 0; quad < batch.count; quad++) {
      const record = (this.loaded.records + quad * recordBytes) / 4;
      let mask = 0;
      for (let lane = 0; lane < LANES; lane++) mask |= at(words, record + lane) & (1 << lane);
      batch.masks[quad] = mask;
      let word = record + (1 + code.parameters.length) * LANES;
      for (const slot of code.result) {
        const scalar = at(code.scalars, slot);
        for (let lane = 0; lane < LANES; lane++)
          batch.results[next++] = laneValue(at(words, word++), scalar);
      }
    }
  }

  /**
   * Defines `round(records, end, frameBytes, isFirst)`, which gives each quad a turn, and gives
   * whether any of them is left waiting at a barrier. The frames follow the records.
   */
  private defineRound(compilation: Compilation): void {
    const { module, layout, stoppedAt } = compilation;
    module.define("round", onWords(4), (writer) => {
      const given = (index: number): Local => at(writer.parameters, index);
      const [record, end, frameBytes, isFirst] = [given(0), given(1), given(2), given(3)];
      const frame = writer.variable(end.get, "i32");
      const waiting = writer.variable(i32.const(0), "i32");
      const runQuad = (): void => {
        compilation.runQuad(writer, this.quadAt(writer, record.get));
      };
      writer.loop((again) => {
        if (stoppedAt === undefined) runQuad();
        else {
          writer.emit(i32.store(layout.frame, frame.get));
          writer.when(i32.or(isFirst.get, i32.load(stoppedAt, frame.get)), runQuad);
          writer.set(waiting, i32.or(waiting.get, i32.load(stoppedAt, frame.get)));
          writer.set(frame, i32.add(frame.get, frameBytes.get));
        }
        writer.set(record, i32.add(record.get, i32.const(this.recordBytes)));
        writer.jump(again, i32.ltU(record.get, end.get));
      });
      writer.emit(waiting.get);
    });
  }

  private quadAt(writer: FunctionWriter, record: Wasm): Quad {
    const field = (index: number): Wasm => v128.load(index * VECTOR_BYTES, record);
    const firstResult = 1 + this.code.parameters.length;
    return {
      lanes: field(0),
      argument: (index) => i32x4.add(field(1 + index), v128.load32Splat(this.shifts + index * 4)),
      finish: ({ results, live }) => {
        writer.emit(v128.store(0, live, record));
        for (const [index, value] of results.entries())
          writer.emit(v128.store((firstResult + index) * VECTOR_BYTES, value, record));
      },
    };
  }
}
