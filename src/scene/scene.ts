import type { ScalarKind } from "../ops/primitive";
import type { Io, Type } from "../ops/types";

/** Everything that a shader runs with, as plain data that either engine can be handed. */
export interface Scene {
  readonly fragment: string;
  /** The fragment stage's parameters, with structs opened, in order. */
  readonly fields: readonly Field[];
  readonly output: ColorOutput;
  /** Absent if a full-screen vertex stage is supplied. */
  readonly geometry?: Geometry;
  /** Those that the entry points and the prints use. */
  readonly variables: readonly Variable[];
  readonly inputs: readonly Input[];
  readonly loopLimit: number;
}

/** What changes from one frame to the next. */
export interface Moment {
  readonly width: number;
  readonly height: number;
  readonly time: number;
  /** In pixels. The middle of the picture if absent. */
  readonly mouse?: Pixel;
}

export type Pixel = readonly [x: number, y: number];

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A parameter or result of an entry point, or a member of one. */
export interface Field {
  readonly name: string;
  readonly type: Type;
  readonly io: Io;
  /** For a `@location` that no vertex stage feeds, each component as a ramp over the picture. */
  readonly supplied?: readonly Ramp[];
}

/** `scale * along + bias`, where `u` and `v` run from 0 to 1, and `x` and `y` are in pixels. */
export interface Ramp {
  readonly along: "u" | "v" | "x" | "y";
  readonly scale: number;
  readonly bias: number;
}

/** The result with the lowest `@location`. */
export interface ColorOutput {
  /** Absent if the entry point returns it directly. */
  readonly member?: string;
  /** Its first scalar among those of the result. */
  readonly start: number;
  readonly size: number;
  readonly scalar: ScalarKind;
}

export interface Geometry {
  readonly vertex: string;
  /** The `@location` parameters, each with a value for every corner. */
  readonly attributes: readonly {
    readonly field: Field;
    readonly values: readonly (readonly number[])[];
  }[];
  /** Three for each triangle. Later triangles cover earlier ones. */
  readonly indices: readonly number[];
}

/** A uniform or an override. */
export interface Variable {
  readonly name: string;
  readonly type: Type;
  readonly binding?: { readonly group: number; readonly binding: number };
  readonly overrideId?: number;
}

export type Live =
  "time" | "frame" | "frameTime" | "width" | "height" | "aspect" | "mouseX" | "mouseY";

/** A part of a variable that is set as one value. */
export interface Input {
  /** Its path in the source, such as `u.lights[1].color`. */
  readonly name: string;
  readonly variable: string;
  readonly type: Type;
  /** In bytes, within a uniform's buffer. */
  readonly offset?: number;
  readonly origin: "set" | "default" | "live" | "guess";
  /** Each scalar's raw bits, which survive JSON as -0 and NaN do not, or what it follows. */
  readonly components: readonly (number | Live)[];
}

/** One loop may make this many passes each time that it is entered. */
export const DEFAULT_LOOP_LIMIT = 65536;
/** What is left to a loop in a picture where running it to the limit everywhere would take too long. */
export const RUNAWAY_LIMIT = 256;
export const MAX_LOOP_LIMIT = 1 << 26;
export const MAX_PICTURE_SIDE = 8192;

/** All the loops of one invocation may make this many passes together. */
export function loopBudget(limit: number): number {
  return limit * 16;
}
