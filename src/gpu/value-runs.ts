import { Captured, captureHeader } from "../instrument/capture";
import { ValuePlanes } from "../instrument/value-planes";
import type { Moment, Pixel } from "../scene/scene";
import type { ValueFrame, ValuePlan } from "../scene/value-frame";
import { checked } from "./checked";
import { atLeast, submit } from "./memory";
import { Staging } from "./read-back";
import type { Runs } from "./runs";

/** What differs between drawing and dispatching, as values.wgsl describes. */
export type Valuing = (moment: Moment, planes: ValuePlanes) => ValueWork;

export interface ValueWork {
  /** In words. */
  readonly spareLength: number;
  /** In a compute scene, the corner beyond the texels that are in the picture. */
  readonly corner?: Pixel;
  /** Only for a mesh: a run that goes first, and finds whose value each pixel is to have. */
  readonly list?: (encoder: GPUCommandEncoder, buffer: GPUBuffer) => void;
  readonly take: (encoder: GPUCommandEncoder, buffer: GPUBuffer) => void;
}

/** Takes a value at every pixel. One pipeline serves every print, part and hit. */
export class ValueRuns {
  private buffer: GPUBuffer | undefined;
  private readonly stagings: readonly [header: Staging, planes: Staging];

  constructor(
    private readonly runs: Runs,
    private readonly valuing: Valuing,
  ) {
    this.stagings = [new Staging(runs.device), new Staging(runs.device)];
  }

  async take(moment: Moment, plan: ValuePlan): Promise<ValueFrame> {
    const { capture, scene, main, passes = [main] } = this.runs.instrumented;
    const planes = new ValuePlanes(capture, plan, moment);
    const first = await this.run(moment, planes, 0);
    const { runaways, cappedLoops } = first.captured;
    if (!runaways) return { ...planes.frameOf(first.bytes), cappedLoops };
    // As in a frame, what ran before a runaway loop was known gave it more passes.
    const { bytes } = await this.run(moment, planes, runaways);
    // Passes may guard a shared function differently, and the most that any gives is what holds.
    const given = cappedLoops.map((loop) => {
      const all = passes.flatMap(({ allowances }) => allowances[loop] ?? []);
      return [loop, all.reduce((most, own) => (own.passes > most.passes ? own : most))] as const;
    });
    const loopLimit = Math.min(...given.map(([, own]) => own.passes));
    return {
      ...planes.frameOf(bytes),
      cappedLoops,
      ...(loopLimit < scene.loopLimit && { loopLimit, allowances: Object.fromEntries(given) }),
    };
  }

  destroy(): void {
    for (const owned of [this.buffer, ...this.stagings]) owned?.destroy();
  }

  private async run(
    moment: Moment,
    planes: ValuePlanes,
    runaways: number,
  ): Promise<{ captured: Captured; bytes: ArrayBuffer }> {
    const { runs, stagings } = this;
    const { device, instrumented } = runs;
    const { spareLength, corner, list, take } = this.valuing(moment, planes);
    const [logs, counts, spare] = [
      planes.byteOf(0),
      planes.byteOf(planes.counts),
      planes.byteOf(planes.spare),
    ];
    const [captured, bytes] = await checked(device, () => {
      const buffer = this.bufferOf(planes.byteOf(planes.spare + spareLength));
      const ask = (isListing: boolean): void => {
        const question = { pixel: corner, value: planes.wanted(isListing) };
        device.queue.writeBuffer(
          buffer,
          0,
          captureHeader(instrumented.capture, moment, runaways, question),
        );
      };
      submit(device, (encoder) => {
        encoder.clearBuffer(buffer, logs, spare - logs);
      });
      if (list) {
        ask(true);
        runs.submit(moment, (encoder) => {
          list(encoder, buffer);
        });
      }
      ask(false);
      const [readHeader, readPlanes] = runs.submit(moment, (encoder) => {
        take(encoder, buffer);
        return [
          stagings[0].copy(
            encoder,
            buffer,
            [0, logs],
            (own) => new Captured(instrumented.capture, new Uint32Array(own)),
          ),
          stagings[1].copy(encoder, buffer, [counts, spare - counts], (own) => own.slice(0)),
        ] as const;
      });
      return Promise.all([readHeader(), readPlanes()]);
    });
    return { captured, bytes };
  }

  private bufferOf(size: number): GPUBuffer {
    const { device } = this.runs;
    const most = Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize);
    if (size > most) {
      const [needed, given] = [Math.ceil(size / 2 ** 20), Math.floor(most / 2 ** 20)];
      throw new RangeError(
        `This value needs a buffer of ${needed} MiB, and the GPU allows ${given}. Make the picture or the dispatch smaller, or use the CPU engine.`,
      );
    }
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return (this.buffer = atLeast(device, this.buffer, size, STORAGE | COPY_SRC | COPY_DST));
  }
}
