import type { HazardKind } from "../ops/builtins/row";
import type { Type } from "../ops/types";
import type { Span } from "../text/span";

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
  readonly dropped: number;
}

export interface Hazard {
  readonly kind: HazardKind;
  readonly span: Span;
  readonly operands: readonly { readonly type: Type; readonly value: readonly number[] }[];
}

/** What happened at one pixel. Both engines give this shape. */
export interface PixelReport {
  /** Null if the pixel was discarded or no triangle covers it. */
  readonly color: readonly number[] | null;
  readonly prints: readonly Hits[];
  readonly cappedLoops: readonly LoopIndex[];
  /** Only the CPU engine sees these. */
  readonly hazards?: readonly Hazard[];
}

/** A missing channel is 0, and a missing alpha 1. */
export function toRgba(channels: readonly number[]): number[] {
  return [0, 0, 0, 1].map((missing, index) => channels[index] ?? missing);
}
