import type { PlacedLabel } from "../../src/digits/label";
import type { Framing, Marker } from "../../src/gpu/present-pass";
import type { Job, Revision } from "../../src/protocol/panel";
import type { EngineName } from "../../src/protocol/state";
import type { Draft } from "../../src/protocol/worker";
import type {
  BufferRange,
  LoopIndex,
  PixelReport,
  Report,
  VertexId,
  VertexReport,
} from "../../src/scene/results";
import type { Moment, Pixel, Rectangle, InvocationId } from "../../src/scene/scene";
import type { ValueFrame, ValueRequest } from "../../src/scene/value-frame";
import type { Diagnostic } from "../../src/text/diagnostic";

/** What the panel needs of the GPU or the CPU. */
export interface Engine {
  readonly name: EngineName;
  /** Why this is not the GPU. */
  readonly reason?: string;
  /** A canvas keeps its kind of context for life, so each engine has its own. */
  readonly canvas: HTMLCanvasElement;
  /**
   * No runner if the diagnostics hold an error. With a `lender`, which runs the same scene, the
   * runner only answers questions, and starts from what that one's frames have kept.
   */
  load(job: Job, revision: Revision, lender?: Runner): Promise<Loading>;
  destroy(): void;
}

export interface Loading {
  readonly runner?: Runner;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Runner {
  /**
   * Resolves when another frame may be asked for, which is after the first `show`. A slow engine
   * goes on to show better pictures until `signal` is aborted.
   */
  draw(moment: Moment, audience: Audience, signal: AbortSignal): Promise<void>;
  /** May give nothing if `signal` is aborted. */
  probe(moment: Moment, pixel: Pixel, signal: AbortSignal): Promise<PixelReport | undefined>;
  /** Unclamped RGBA of a part of the picture. The picture that is shown stays as it is. */
  colors(moment: Moment, region: Rectangle, signal: AbortSignal): Promise<Float32Array | undefined>;
  /** Runs the vertex stage for each of these. */
  vertices(
    moment: Moment,
    ids: readonly VertexId[],
    signal: AbortSignal,
  ): Promise<VertexReport[] | undefined>;
  /** Dispatches a compute scene, and reports on the invocation with this global id. */
  invocation(moment: Moment, id: InvocationId, signal: AbortSignal): Promise<Report | undefined>;
  /** As this moment's frame leaves it. */
  readBuffer(
    moment: Moment,
    range: BufferRange,
    signal: AbortSignal,
  ): Promise<Uint8Array | undefined>;
  /** One print's value at every pixel. It rejects with the reason where `whyNoFrame` has one. */
  valueFrame(
    moment: Moment,
    request: ValueRequest,
    signal: AbortSignal,
  ): Promise<ValueFrame | undefined>;
  /** Only a GPU's. It draws again, so ask only about the newest frame. Gives unclamped RGBA. */
  readPicture?(moment: Moment): Promise<Float32Array>;
  /** Only a GPU's. Runs a frame that is not shown, and gives the loops that it had to stop. */
  trial?(moment: Moment): Promise<readonly LoopIndex[]>;
  destroy(): void;
}

export interface Audience {
  /** The runner's earlier pictures must not be painted after this. */
  show(picture: Picture, draft?: Draft): void;
  /** The limit is the scene's unless it is given. */
  reportCapped(loops: readonly LoopIndex[], limit?: number): void;
  fail(error: unknown): void;
}

export interface Picture {
  /** Onto the engine's canvas. The label goes last, so that nothing covers it. */
  paint(framing: Framing, marker?: Marker, label?: PlacedLabel): void;
}
