import type { Type } from "../ops/types";
import type { StagedPrint } from "../prints/print";
import type { Allowance, LoopIndex } from "../scene/results";
import type { Scene } from "../scene/scene";
import type { EditedText } from "../text/edits";
import type { Span } from "../text/span";

/** All that a GPU needs to run a shader and report its prints. Plain data. */
export interface Instrumented {
  readonly file: string;
  /** The user's own text, which is the one that compiler messages are taken from. */
  readonly original: string;
  /** The main stage's name there, which answers for an error that has no place of its own. */
  readonly entrySpan: Span;
  /** What its `enable` directives ask of a device. */
  readonly extensions: readonly string[];
  /** Of the stage that has most, once every call is inlined. */
  readonly calls: number;
  readonly scene: Scene;
  readonly prints: readonly StagedPrint[];
  /** The fragment or compute stage, with the capture and digit routines after it. */
  readonly main: StageModule;
  /** In a scene that has passes, a module for each in turn. The last stands as `main` too. */
  readonly passes?: readonly StageModule[];
  /** A module of its own, since a vertex stage may not even mention a write to a buffer. */
  readonly vertex?: StageModule;
  /** The geometry's vertex stage as a compute stage, which can log. */
  readonly loggedVertex?: StageModule;
  /** Whether the vertex stage has a loop that may be stopped. */
  readonly hasVertexLoops?: boolean;
  readonly capture: CaptureLayout;
}

export interface StageModule extends EditedText {
  readonly entry: string;
  /** In a vertex stage whose fragments never ask for their triangle, one that takes an index buffer. */
  readonly indexedEntry?: string;
  /** For each override that the module has, by name, its key among a pipeline's constants. */
  readonly overrideKeys: readonly (readonly [name: string, key: string])[];
  /** The buffers, textures and samplers of the scene that it uses. */
  readonly resources: readonly string[];
  readonly guarding: Guarding;
  readonly allowances: Allowances;
  /** In a main stage, how much of the text is the same in every role. */
  readonly sharedLength?: number;
}

/** What each guarded loop is left with, in a frame that has found it to be a runaway. */
export type Allowances = Readonly<Record<LoopIndex, Allowance>>;

/** A stage has no guards if its loops are proved to end within their limits. Only frames have quick ones. */
export type Guarding = "none" | "quick" | "exact";

/** The storage buffer that the main stage logs to. Positions are in 32-bit words. */
export interface CaptureLayout {
  readonly loopCount: number;
  /** The logs start here. */
  readonly headerLength: number;
  /** What a fragment was given, logged as one more print. */
  readonly inputs: Log;
  readonly logs: readonly Log[];
  readonly length: number;
}

/** Found at `start`, with room for so many values. */
export interface Log {
  readonly start: number;
  readonly capacity: number;
  readonly type: Type;
}
