import type { Cause } from "../portability/cause";
import type { Finding } from "../portability/survey";
import type { Hazard, VertexId } from "../scene/results";
import type { Moment, Pixel } from "../scene/scene";
import type { HazardLine } from "../shader/hazard-lines";

// A chart marks some of the pixels of one frame. Every frame that is charted starts afresh.

export const MARKS = { unseen: 0, clear: 1, marked: 2 } as const;

/** Each part of an answer replaces the same fields of those before it. */
export interface ChartPart {
  /** One of `MARKS` for each pixel, row by row. */
  readonly marks?: Uint8Array;
  readonly count?: number;
  /** Marked pixels that lie too far from others to be noticed. */
  readonly specks?: readonly Pixel[];
  /** The share of the pixels that have been seen. At 1 the marks are final. */
  readonly progress?: number;
}

/** The hazards of one kind on one line of the vertex stage, where they have no pixel. */
export interface VertexHazardLine {
  readonly hazard: Hazard;
  readonly count: number;
  readonly first: VertexId;
}

export interface HazardsPart extends ChartPart {
  /** In the order of the text. */
  readonly lines?: readonly HazardLine[];
  readonly vertices?: {
    readonly lines: readonly VertexHazardLine[];
    readonly checked: number;
    readonly total: number;
  };
}

export interface DifferencesPart extends ChartPart {
  /** The CPU's picture. */
  readonly cpu?: Float32Array;
  /** Why a sample of the marked pixels differ. */
  readonly findings?: readonly Finding[];
}

export interface ChartTasks {
  hazards: { input: { moment: Moment }; part: HazardsPart };
  /** Gives those that no `@allow` excuses, in the order that they happened. */
  hazardsAt: { input: { moment: Moment; pixel: Pixel }; part: { hazards: readonly Hazard[] } };
  differences: { input: { moment: Moment; gpu: Float32Array }; part: DifferencesPart };
  causeAt: { input: { moment: Moment; pixel: Pixel; gap: number }; part: { cause?: Cause } };
}
