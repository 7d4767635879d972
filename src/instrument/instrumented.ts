import type { Type } from "../ops/types";
import type { StagedPrint } from "../prints/print";
import type { Scene } from "../scene/scene";
import type { EditedText } from "../text/edits";
import type { Span } from "../text/span";

/** All that a GPU needs to draw a shader and report its prints. Plain data. */
export interface Instrumented {
  readonly file: string;
  /** The user's own text, which is the one that compiler messages are taken from. */
  readonly original: string;
  /** The fragment stage's name there, which answers for an error that has no place of its own. */
  readonly entrySpan: Span;
  readonly scene: Scene;
  readonly prints: readonly StagedPrint[];
  /** The fragment or compute stage, with the capture and digit routines after it. */
  readonly main: StageModule;
  /** A module of its own, since a vertex stage may not even mention a write to a buffer. */
  readonly vertex: StageModule;
  readonly capture: CaptureLayout;
}

export interface StageModule extends EditedText {
  readonly entry: string;
  /** For each override that the module has, by name, its key among a pipeline's constants. */
  readonly overrideKeys: readonly (readonly [name: string, key: string])[];
}

/** The one storage buffer that instrumenting adds. Positions are in 32-bit words. */
export interface CaptureLayout {
  readonly group: number;
  readonly binding: number;
  /** The logs start here. */
  readonly headerLength: number;
  /** The output is logged as one more print, which a discarded fragment never reaches. */
  readonly color: Log;
  readonly logs: readonly Log[];
  readonly length: number;
}

/** A count of hits at `start`, and then room for so many values. */
export interface Log {
  readonly start: number;
  readonly capacity: number;
  readonly type: Type;
}
