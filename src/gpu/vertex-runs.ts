import type { StageModule } from "../instrument/instrumented";
import { RUNAWAYS_WORD } from "../instrument/mesh";
import { CAPTURE_SLOT, MESH_SLOT } from "../instrument/slots";
import { VERTICES_PER_GROUP } from "../instrument/vertex-entry";
import { type Rooms, VertexLogs } from "../instrument/vertex-logs";
import type { LoopIndex, VertexId, VertexReport } from "../scene/results";
import type { Geometry, Moment } from "../scene/scene";
import { hasManyVertices, requireVertices, vertexData } from "../scene/vertex-data";
import { at, times } from "../text/lists";
import { Bindings } from "./bindings";
import { checked } from "./checked";
import { compileLater } from "./compile";
import { readBuffer } from "./read-back";
import type { Runs } from "./runs";

/** A batch that needs a longer buffer than this is halved. */
const MAX_BATCH_WORDS = 1 << 22;
const SCOUTS = 16;

/** Runs the vertex stage as a compute stage, since only that can write its values down. */
export class VertexRuns {
  private readonly logs: VertexLogs;
  private scouted: { moment: string; loops: LoopIndex[] } | undefined;

  private constructor(
    private readonly runs: Runs,
    private readonly geometry: Geometry,
    private readonly mesh: GPUBuffer,
    private readonly bindings: Bindings,
    private readonly pipeline: GPUComputePipeline,
  ) {
    const { prints, capture } = runs.instrumented;
    this.logs = new VertexLogs(geometry, prints, capture.loopCount);
  }

  static async create(
    runs: Runs,
    geometry: Geometry,
    module: StageModule,
    mesh: GPUBuffer,
  ): Promise<VertexRuns> {
    const [{ device, instrumented }, { COMPUTE }] = [runs, GPUShaderStage];
    const compute = await compileLater(device, instrumented, module);
    return checked(device, async () => {
      const bindings = new Bindings(
        device,
        instrumented.scene,
        [[COMPUTE, module]],
        [
          { binding: CAPTURE_SLOT, visibility: COMPUTE, type: "storage" },
          { binding: MESH_SLOT, visibility: COMPUTE, type: "read-only-storage" },
        ],
      );
      const descriptor = { layout: bindings.layout, compute };
      const pipeline = await device.createComputePipelineAsync(descriptor);
      return new VertexRuns(runs, geometry, mesh, bindings, pipeline);
    });
  }

  async report(moment: Moment, ids: readonly VertexId[]): Promise<VertexReport[]> {
    requireVertices(this.geometry, ids);
    const oneHitEach = this.logs.logs.map(() => 1);
    const rooms = ids.map(() => oneHitEach);
    return ids.length > 0 ? this.batch(moment, ids, rooms) : [];
  }

  /**
   * A draw can neither report a stopped loop nor tell the next vertex of it. So some vertices, spread
   * over it, run first. This gives the loops that they stop, and the draw gives those fewer passes.
   */
  async scout(moment: Moment): Promise<LoopIndex[]> {
    if (this.scouted?.moment === JSON.stringify(moment)) return this.scouted.loops;
    const { geometry, mesh, runs } = this;
    const { indices } = vertexData(geometry);
    const ids = times(indices.length > 0 ? SCOUTS : 0, (scout) => {
      const among = (count: number): number => Math.round((scout / (SCOUTS - 1)) * (count - 1));
      return { vertex: at(indices, among(indices.length)), instance: among(geometry.instances) };
    });
    const reports = await this.report(moment, ids);
    const loops = [...new Set(reports.flatMap(({ cappedLoops }) => cappedLoops))];
    const hurried = hasManyVertices(geometry) ? loops : [];
    const runaways = hurried.reduce((bits, loop) => bits | (1 << (loop % 32)), 0);
    runs.device.queue.writeBuffer(mesh, RUNAWAYS_WORD * 4, Uint32Array.of(runaways));
    this.scouted = { moment: JSON.stringify(moment), loops };
    return loops;
  }

  /** If some log had too little room, the batch runs again with just enough for each. */
  private async batch(
    moment: Moment,
    ids: readonly VertexId[],
    rooms: Rooms,
  ): Promise<VertexReport[]> {
    const length = this.logs.lengthFor(rooms);
    if (length > MAX_BATCH_WORDS && ids.length > 1) {
      const half = ids.length >> 1;
      const first = await this.batch(moment, ids.slice(0, half), rooms.slice(0, half));
      return first.concat(await this.batch(moment, ids.slice(half), rooms.slice(half)));
    }
    const words = await this.run(moment, ids, rooms, length);
    const needs = ids.map((_, index) => this.logs.needs(words, index));
    const fits = needs.every((row, index) =>
      row.every((need, log) => need <= at(at(rooms, index), log)),
    );
    return fits
      ? ids.map((_, index) => this.logs.report(words, index))
      : this.batch(moment, ids, needs);
  }

  private async run(
    moment: Moment,
    ids: readonly VertexId[],
    rooms: Rooms,
    length: number,
  ): Promise<Uint32Array> {
    const { device, resources } = this.runs;
    const bytes = await checked(device, () => {
      const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
      const buffer = device.createBuffer({
        size: length * 4,
        usage: STORAGE | COPY_SRC | COPY_DST,
      });
      device.queue.writeBuffer(buffer, 0, this.logs.rows(ids, rooms));
      this.runs.submit(moment, (encoder) => {
        const pass = encoder.beginComputePass();
        pass.setPipeline(this.pipeline);
        pass.setBindGroup(0, this.bindings.group(resources, [buffer, this.mesh]));
        pass.dispatchWorkgroups(Math.ceil(ids.length / VERTICES_PER_GROUP));
        pass.end();
      });
      const read = readBuffer(device, buffer, buffer.size);
      buffer.destroy();
      return read;
    });
    return new Uint32Array(bytes);
  }
}
