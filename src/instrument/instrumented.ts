import type { PrintInfo } from "../prints/print";
import type { Scene } from "../scene/scene";
import type { EditedText } from "../text/edits";

/** All that a GPU needs to draw a shader and report its prints. Plain data. */
export interface Instrumented {
  readonly file: string;
  /** The user's own text, which is the one that compiler messages are taken from. */
  readonly original: string;
  readonly scene: Scene;
  readonly prints: readonly PrintInfo[];
  /** The edited shader, with the capture and digit routines after it. */
  readonly fragment: StageModule;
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
  readonly loopCount: number;
  /** For each print, where its count of hits is. The hits follow that word. */
  readonly logs: readonly number[];
  readonly length: number;
}
