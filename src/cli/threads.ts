import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker, parentPort, workerData } from "node:worker_threads";
import type { Canvas } from "../cpu/frame";
import { CpuRenderer } from "../cpu/renderer";
import { inOrder } from "../cpu/stage";
import { BandPainter, bandCount } from "../headless/bands";
import type { Spreader } from "../headless/cpu-frame";
import type { Frame, LoopIndex } from "../scene/results";
import type { Moment } from "../scene/scene";
import { type ShaderRequest, prepare } from "../shader/prepare";
import { at, times } from "../text/lists";
import { compiledBackend } from "../wasm/backend";

/** A thread must prepare and compile the shader for itself, so it is started only for more work than this. */
const WORTH_A_THREAD_MS = 400;
/** The first bands run before the engine has optimised the code, and say little of the rest. */
const TRIAL_MS = 50;
/** Each takes some tens of megabytes. */
const MOST_THREADS = 8;

/** One frame. Its arrays are shared between the threads. */
interface Job {
  readonly moment: Moment;
  readonly loopLimit: number;
  readonly patience: number;
  readonly canvas: Canvas;
  /** The next band that nobody has taken. */
  readonly next: Int32Array;
}

interface Done {
  readonly wasted: number;
  readonly capped: ReadonlySet<LoopIndex>;
}

/** Threads that take bands of a frame alongside this one. Each runs this program, which must call `serveAsThread`. */
export class Threads {
  private workers: Worker[] = [];

  constructor(private readonly request: ShaderRequest) {}

  /** Otherwise they are started once a frame has turned out to be slow. */
  start(): void {
    const count = Math.min(availableParallelism(), MOST_THREADS) - 1;
    this.workers = times(
      count,
      () => new Worker(at(process.argv, 1), { workerData: this.request }),
    );
  }

  async stop(): Promise<void> {
    await Promise.all(this.workers.splice(0).map((worker) => worker.terminate()));
  }

  async render(renderer: CpuRenderer, patience: number): Promise<Frame | undefined> {
    const job = jobFor(renderer, patience);
    const total = bandCount(job.moment);
    let answers: Promise<Done>[] = [];
    const ask = (): void => {
      answers = this.workers.map(async (worker) => {
        worker.postMessage(job);
        return at((await once(worker, "message")) as Done[], 0);
      });
    };
    ask();
    let first: number | undefined;
    const own = takeBands(renderer, job, (bands) => {
      const elapsed = performance.now() - (first ??= performance.now());
      if (this.workers.length > 0 || elapsed < TRIAL_MS) return;
      if ((elapsed / (bands - 1)) * (total - bands) < WORTH_A_THREAD_MS) return;
      this.start();
      ask();
    });
    const done = [own, ...(await Promise.all(answers))];
    if (done.reduce((sum, { wasted }) => sum + wasted, 0) > patience) return undefined;
    return { pixels: job.canvas.pixels, cappedLoops: inOrder(...done.map(({ capped }) => capped)) };
  }
}

export function spreadOverThreads(request: ShaderRequest): Spreader {
  return (renderer, patience) => {
    const threads = new Threads(request);
    return threads.render(renderer, patience).finally(() => threads.stop());
  };
}

export function serveAsThread(): void {
  const { shader } = prepare(workerData as ShaderRequest);
  if (!shader) throw new Error("The thread could not prepare the shader.");
  let { scene } = shader;
  parentPort?.on("message", (job: Job) => {
    const { loopLimit, moment } = job;
    if (scene.loopLimit !== loopLimit) scene = { ...scene, loopLimit };
    const renderer = new CpuRenderer(shader.program, scene, moment, undefined, {
      backend: compiledBackend,
    });
    parentPort?.postMessage(takeBands(renderer, job));
  });
}

function jobFor({ moment, scene: { loopLimit } }: CpuRenderer, patience: number): Job {
  const { width, height } = moment;
  const canvas = {
    region: { x: 0, y: 0, width, height },
    pixels: new Float32Array(new SharedArrayBuffer(width * height * 16)),
    drawn: new Uint8Array(new SharedArrayBuffer(width * height)),
  };
  return { moment, loopLimit, patience, canvas, next: new Int32Array(new SharedArrayBuffer(4)) };
}

function takeBands(
  renderer: CpuRenderer,
  { canvas, patience, next, moment }: Job,
  afterBand?: (bands: number) => void,
): Done {
  const painter = new BandPainter(renderer, canvas, patience);
  const total = bandCount(moment);
  let bands = 0;
  for (let band; (band = Atomics.add(next, 0, 1)) < total;) {
    painter.paint(band);
    if (painter.wasted > patience) Atomics.store(next, 0, total);
    else afterBand?.(++bands);
  }
  return { wasted: painter.wasted, capped: painter.capped };
}
