import type { Job, PixelValues, Revision } from "./panel";

/** A peek's job is the shown one with one more print, which comes last. It draws no picture. */
export interface PeekMessage {
  readonly kind: "peek";
  /** A hover is answered once. What the cursor is on replaces the picture until the next message. */
  readonly purpose: "hover" | "cursor";
  /** Counts the peeks that a host has sent. */
  readonly id: number;
  /** Of the job that it adds to. */
  readonly revision: Revision;
  /** Absent to take back the one before. */
  readonly job?: Job;
}

export interface PeekAnswer {
  /** Of that one print. */
  readonly values: PixelValues;
  /** Absent where the values are a triangle's corners'. */
  readonly hits?: number;
  /** In seconds, if the shader follows the clock. */
  readonly time?: number;
  /** Counts from 1, in a scene that keeps. */
  readonly frame?: number;
}

export interface PeekedMessage {
  readonly kind: "peeked";
  readonly id: number;
  /** Absent if nothing is chosen, or the picture is stale. */
  readonly answer?: PeekAnswer | { readonly failure: string };
}
