import type { Contents } from "../cpu/bindings";
import type { Start } from "../cpu/history";
import type { RegionBound } from "../proof/prover";
import type { Part, TilingStep } from "../proof/tiling";
import type {
  BufferRange,
  LoopIndex,
  PixelReport,
  Report,
  VertexId,
  VertexReport,
} from "../scene/results";
import type { Moment, Pixel, Rectangle, InvocationId } from "../scene/scene";
import type { ValueFrame, ValueRequest } from "../scene/value-frame";
import type { ShaderRequest } from "../shader/prepare";
import type { Diagnostic } from "../text/diagnostic";
import type { Span } from "../text/span";
import type { ChartTasks } from "./charts";
import type { Revision } from "./panel";
import type { ProofTasks } from "./proofs";

// These messages travel by structured clone, so NaN, -0 and typed arrays arrive as they left.

/** Every task names its shader in full, so a worker can be ended and replaced at any time. */
export interface Subject {
  readonly revision: Revision;
  readonly request: ShaderRequest;
}

/** How far a CPU picture is from being finished. */
export interface Draft {
  /** Each square of this side shows just one of its pixels. */
  readonly block: number;
  /** The share of pixels that are final. */
  readonly progress: number;
}

export interface Share {
  /** Its bands are this one, and every `count`th after it. */
  readonly index: number;
  readonly count: number;
  /** How coarse its first picture is to be. If absent, the worker finds what is worth showing. */
  readonly block?: number;
  /** Whether to give loops few passes, since some worker has found that they cost too much. */
  readonly isHurried?: boolean;
}

/** One worker's share of a picture. A frame that must run in order has just one share. */
export interface RenderedPicture {
  /** RGBA as it is displayed, row by row, with only the rows of the share. */
  readonly bytes: Uint8ClampedArray<ArrayBuffer>;
  readonly cappedLoops: readonly LoopIndex[];
  /** The passes that a loop was given. */
  readonly loopLimit: number;
  /** Absent once every pixel is the shader's own. */
  readonly draft?: Draft;
  /** How long the latest finished pass took, and how coarse it was. */
  readonly pace?: { readonly block: number; readonly milliseconds: number };
  /** What a finished frame of a scene that keeps has written. */
  readonly left?: Contents;
}

/** One frame. The page holds the history, since a worker may be ended at any time. */
export interface Occasion {
  readonly moment: Moment;
  readonly start: Start;
}

export interface BoundedRegion extends RegionBound {
  readonly region: Rectangle;
}

/** What each task is given, and the parts that its answer comes in. */
interface Tasks extends ChartTasks, ProofTasks {
  check: { input: null; part: { diagnostics: readonly Diagnostic[]; isWhole: boolean } };
  /** "impatient" ends a share whose stopped loops cost too much. Every share must then be hurried. */
  render: { input: Occasion & { share: Share }; part: RenderedPicture | "impatient" };
  /** The part has only the rows of the share. */
  valueFrame: {
    input: Occasion & { share: Share; request: ValueRequest };
    part: ValueFrame | "impatient";
  };
  probe: { input: Occasion & { pixel: Pixel }; part: PixelReport };
  colors: { input: Occasion & { region: Rectangle }; part: Float32Array };
  vertices: { input: Occasion & { ids: readonly VertexId[] }; part: VertexReport[] };
  invocation: { input: Occasion & { id: InvocationId }; part: Report };
  readBuffer: { input: Occasion & { range: BufferRange }; part: Uint8Array };
  tile: { input: { moment: Moment; tolerance: number; part: Part }; part: TilingStep };
  bound: { input: { moment: Moment; regions: readonly Rectangle[] }; part: BoundedRegion };
}

export type TaskName = keyof Tasks;
export type InputOf<Name extends TaskName> = Tasks[Name]["input"];
export type PartOf<Name extends TaskName> = Tasks[Name]["part"];

export interface Task<Name extends TaskName = TaskName> {
  readonly name: Name;
  readonly subject: Subject;
  readonly input: InputOf<Name>;
}

/** A worker is sent a task only when the one before it has ended. */
export type ToWorker = { readonly kind: "run"; readonly task: Task } | { readonly kind: "cancel" };

export type FromWorker =
  | { readonly kind: "part"; readonly part: PartOf<TaskName> }
  /** The task has finished, or has stopped as it was told to. */
  | { readonly kind: "ended" }
  /** With a span, the shader was refused. Without one, the fault is ours. */
  | { readonly kind: "failed"; readonly message: string; readonly span?: Span };
