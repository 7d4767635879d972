import type { HazardKind } from "../ops/builtins/row";
import type { Type } from "../ops/types";
import type { Span } from "../text/span";
import type { InvocationId } from "./scene";

/** Loops are numbered in source order. */
export type LoopIndex = number;

export interface Frame {
  /** Unclamped RGBA, row by row, with zeros where nothing was drawn. */
  readonly pixels: Float32Array;
  readonly cappedLoops: readonly LoopIndex[];
}

export interface Hits {
  /** One flat value for each time that control passed the print, up to its capacity. */
  readonly values: readonly (readonly number[])[];
  /** The bits of those values, where a GPU gave a NaN. A JavaScript number may not keep its bits. */
  readonly bits?: readonly (readonly number[])[];
  readonly dropped: number;
}

export interface Hazard {
  readonly kind: HazardKind;
  readonly span: Span;
  readonly operands: readonly { readonly type: Type; readonly value: readonly number[] }[];
  /** Each function that was running and where it had got to, from the hazard's own outwards. */
  readonly stack: readonly { readonly name: string; readonly span: Span }[];
}

/** The passes that one loop may make, and all the loops of an invocation together. */
export interface Allowance {
  readonly passes: number;
  readonly together: number;
}

/** What one invocation did, in any stage. Both engines give these shapes. */
export interface Report {
  /** One for each of the shader's prints, with no hits if it is in another stage. */
  readonly prints: readonly Hits[];
  readonly cappedLoops: readonly LoopIndex[];
  /** Only the CPU engine sees these. */
  readonly hazards?: readonly Hazard[];
  /** Set by the CPU engine if it may have read what another invocation wrote after a stopped loop. */
  readonly followsStop?: true;
}

/**
 * Of the fragment that shows, or else of the last one that ran. In a compute scene, of the
 * invocation that stored the texel.
 */
export interface PixelReport extends Report {
  /** Null if nothing shows. In a compute scene it is the texel, whoever stored it. */
  readonly color: readonly number[] | null;
  /** Only with geometry, and only where a triangle covers the pixel. */
  readonly coverage?: Coverage;
  /** Only in a compute scene, and only where the texel was stored. */
  readonly writer?: Writer;
}

export interface Coverage {
  /** The one that is reported on, and then the others from the last drawn to the first. */
  readonly fragments: readonly Fragment[];
  /** How many more there were than `MAX_FRAGMENTS`. */
  readonly dropped: number;
  /** What the reported one was given: the flat values of the scene's fields. */
  readonly inputs: readonly number[];
}

export const MAX_FRAGMENTS = 16;

export interface Fragment {
  readonly instance: number;
  /** Its corners are at three times this, and on, among the geometry's indices. */
  readonly triangle: number;
  /** What the depth test was given. */
  readonly depth: number;
  /** Null if it was discarded. */
  readonly color: readonly number[] | null;
}

export interface Writer {
  /** Its `global_invocation_id`. */
  readonly invocation: InvocationId;
  /** Whether others of its dispatch stored the same texel, in which case the colour may be one of theirs. */
  readonly hasRivals: boolean;
}

export interface VertexId {
  readonly vertex: number;
  readonly instance: number;
}

export interface VertexReport extends Report, VertexId {
  /** The flat values of the geometry's `results`. */
  readonly results: readonly number[];
}

/** A stretch of a storage buffer, in bytes. Both figures are multiples of 4. */
export interface BufferRange {
  readonly variable: string;
  readonly offset: number;
  readonly size: number;
}

/** A missing channel is 0, and a missing alpha 1. */
export function toRgba(channels: readonly number[]): number[] {
  return [0, 0, 0, 1].map((missing, index) => channels[index] ?? missing);
}
