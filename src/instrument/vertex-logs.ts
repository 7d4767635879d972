import { scalarCount } from "../ops/types";
import { type PrintInfo, hitCapacity } from "../prints/print";
import type { VertexId, VertexReport } from "../scene/results";
import type { Geometry } from "../scene/scene";
import { at } from "../text/lists";
import type { Log } from "./instrumented";
import { flaggedLoops, logRoutines, loopSlots, readHits, typeOfFields } from "./logs";
import VERTEX_LOGS_WGSL from "./vertex-logs.wgsl";

const [ID_LENGTH, ENTRY_LENGTH] = [2, 3];

/** For each vertex, how many hits of each log there is room for. */
export type Rooms = readonly (readonly number[])[];

/** The buffer of vertex-logs.wgsl. Thousands of vertices cannot each have logs of full size. */
export class VertexLogs {
  /** The prints' logs, and then that of the results. */
  readonly logs: readonly Log[];
  private readonly rowLength: number;
  private readonly widths: readonly number[];

  constructor(
    { results }: Geometry,
    prints: readonly PrintInfo[],
    private readonly loopCount: number,
  ) {
    const first = ID_LENGTH + loopSlots(loopCount);
    this.logs = [...prints.map(({ type }) => type), typeOfFields(results)].map((type, index) => ({
      start: first + index * ENTRY_LENGTH,
      capacity: hitCapacity(type),
      type,
    }));
    this.rowLength = first + this.logs.length * ENTRY_LENGTH;
    this.widths = this.logs.map(({ type }) => scalarCount(type));
  }

  get routines(): string {
    const constant = `const lens_row_length = ${this.rowLength}u;\n`;
    return [VERTEX_LOGS_WGSL, constant, logRoutines(this.loopCount)].join("\n");
  }

  /** In words. */
  lengthFor(rooms: Rooms): number {
    const lengthOf = (row: readonly number[]): number =>
      row.reduce((sum, room, log) => sum + room * at(this.widths, log), this.rowLength);
    return rooms.reduce((sum, row) => sum + lengthOf(row), 1);
  }

  /** What the buffer must start with. The rest is written before it is read. */
  rows(ids: readonly VertexId[], rooms: Rooms): Uint32Array<ArrayBuffer> {
    const words = new Uint32Array(1 + ids.length * this.rowLength);
    words[0] = ids.length;
    let free = ids.length * this.rowLength;
    for (const [index, { vertex, instance }] of ids.entries()) {
      const row = this.row(words, index);
      row.set([vertex, instance]);
      for (const [log, room] of at(rooms, index).entries()) {
        row.set([free, room], at(this.logs, log).start + 1);
        free += room * at(this.widths, log);
      }
    }
    return words;
  }

  /** The room that this vertex's hits turned out to need. */
  needs(words: Uint32Array, index: number): number[] {
    const row = this.row(words, index);
    return this.logs.map(({ start, capacity }) => Math.min(at(row, start), capacity));
  }

  report(words: Uint32Array, index: number): VertexReport {
    const row = this.row(words, index);
    const hits = this.logs.map((log) =>
      readHits(log, at(row, log.start), words.subarray(1 + at(row, log.start + 1))),
    );
    return {
      vertex: at(row, 0),
      instance: at(row, 1),
      results: at(at(hits, hits.length - 1).values, 0),
      prints: hits.slice(0, -1),
      cappedLoops: flaggedLoops(row.subarray(ID_LENGTH, ID_LENGTH + this.loopCount)),
    };
  }

  private row(words: Uint32Array, index: number): Uint32Array {
    return words.subarray(1 + index * this.rowLength, 1 + (index + 1) * this.rowLength);
  }
}
