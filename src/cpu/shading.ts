import type { Code, Slot } from "../ir/code";
import type { LoopIndex } from "../scene/results";
import type { DrawScene, Rectangle } from "../scene/scene";
import { at } from "../text/lists";
import type { Facet } from "./draw/facets";
import type { Canvas } from "./frame";

/** Lanes 0 to 3 are a quad's top left, top right, bottom left and bottom right. */
export const LANES = 4;
export const EACH_LANE: readonly number[] = [0, 1, 2, 3];
/** A set of lanes, one bit each. */
export type Mask = number;

/** What code is given at one moment. None of it may be written to. */
export interface Bindings {
  /** Values for the slots from each start onwards. */
  readonly inputs: readonly { readonly start: Slot; readonly values: readonly number[] }[];
  /** What each of the code's memories starts with. */
  readonly memories: readonly Uint32Array[];
  readonly loopLimit: number;
}

/**
 * Quads of fragments, or vertices or compute invocations four at a time. They run in order, each to
 * its end or its next barrier. In a compute stage a batch is one workgroup.
 */
export interface Batch {
  count: number;
  /** Each quad's lanes whose results count. Shading takes out those that are discarded. */
  readonly masks: Uint8Array;
  /** By quad, then by slot of `Code.parameters`, then by lane. Each is exact in its slot's type. */
  readonly parameters: Float64Array;
  /** The same for `Code.result`. */
  readonly results: Float64Array;
}

/** Runs one stage's code, and knows nothing of triangles or dispatches. */
export interface Shading {
  shade(batch: Batch): void;
  /** The loops that have been stopped in a lane whose result counts. The caller may clear it. */
  readonly capped: Set<LoopIndex>;
  /** The work done in loops so far, in passes of a quad. */
  readonly passes: number;
  /** What one of the code's memories holds now. Later shading leaves the array alone. */
  wordsOf(memory: number): Uint32Array;
  /**
   * A quicker way to shade many workgroups. It gives a function that shades the batch with a whole
   * number added to each of its parameters.
   */
  repeat?(batch: Batch): ((shifts: readonly number[]) => void) | undefined;
  /** A quicker way to draw, for a stage whose hidden fragments make no difference. */
  painter?(scene: DrawScene, sampleMask: number | undefined, valued?: Valued): Painter | undefined;
}

/**
 * Says that a stage's output is not a colour, but four raw words and a count. A pixel gets those of
 * the fragment that shows, or else those of any that ran, whether or not it was discarded.
 */
export type Valued = "shown" | "ran";

/** Draws an area of up to `PAINTED_SIDE` each way, given the facets near it in order. */
export type Painter = (
  facets: readonly Facet[],
  area: Rectangle,
  canvas: Canvas,
  spacing?: Spacing,
) => void;

/** For a coarse picture: how many pixels lie from one quad to the next, and between a quad's lanes. */
export interface Spacing {
  readonly quad: number;
  readonly lane: number;
}

export const PAINTED_SIDE = 128;

/** Workers take the picture's bands of this many rows in turn. */
export const BAND_ROWS = 16;

/** Every backend gives the bits that the reference evaluator gives. */
export type Backend = (code: Code, bindings: Bindings) => Shading;

/** The lane that a pixel has in its quad. */
export function laneAt(x: number, y: number): number {
  return (x & 1) + 2 * (y & 1);
}

export function emptyBatch({ parameters, result }: Code, capacity: number): Batch {
  return {
    count: 0,
    masks: new Uint8Array(capacity),
    parameters: new Float64Array(capacity * parameters.length * LANES),
    results: new Float64Array(capacity * result.length * LANES),
  };
}

/** Gives the next lane its parameters. Lanes are counted through the whole batch. */
export function setParameters(batch: Batch, lane: number, values: readonly number[]): void {
  const quad = lane >> 2;
  for (let index = 0; index < values.length; index++)
    batch.parameters[(quad * values.length + index) * LANES + (lane & 3)] = at(values, index);
  batch.masks[quad] = at(batch.masks, quad) | (1 << (lane & 3));
  batch.count = quad + 1;
}

/** One scalar of a lane's result, which has `size` of them. */
export function resultOf({ results }: Batch, size: number, lane: number, index: number): number {
  return at(results, ((lane >> 2) * size + index) * LANES + (lane & 3));
}
