import type { LoadedFile } from "../assets/file";
import type { Shape } from "../assets/shapes";
import type { ScalarKind } from "../ops/primitive";
import type { Io, Type } from "../ops/types";
import { LIMITS } from "../text/limits";
import type { Option, SettingFault } from "./option";
import type { Sampler, Table, Texture } from "./resources";

/** Everything that a shader runs with, as plain data that either engine can be handed. */
export type Scene = DrawScene | ComputeScene;

/** What a host would bind. A scene holds only what its stages and its prints use. */
export interface Supplies {
  readonly variables: readonly Variable[];
  readonly inputs: readonly Input[];
  readonly tables: readonly Table[];
  readonly textures: readonly Texture[];
  readonly samplers: readonly Sampler[];
}

interface SceneBase extends Supplies {
  /** The user's entry point that the scene was built around. It may be a vertex stage, or a plain function. */
  readonly entry: string;
  /** The parameters of the fragment or compute stage, with structs opened, in order. */
  readonly fields: readonly Field[];
  /** Whether what a frame writes to buffers and storage textures is there for the next. */
  readonly keeps: boolean;
  /** Set if the picture holds linear light, which is encoded as sRGB on its way to the screen. */
  readonly isLinear?: boolean;
  /** Set if the picture's size was written into the text, so that a moment must have this one. */
  readonly size?: { readonly width: number; readonly height: number };
  /** The functions that a dialect supplied. A hazard in one is blamed on its call. */
  readonly helpers?: readonly string[];
  /** Where the camera starts. */
  readonly camera: Camera;
  /** Every choice that was made other than an input's value, and that a setting can change. */
  readonly options: readonly Option[];
  readonly faults: readonly SettingFault[];
  readonly loopLimit: number;
}

export interface DrawScene extends SceneBase {
  readonly kind: "draw";
  readonly fragment: string;
  readonly output: ColorOutput;
  /** Absent if a full-screen vertex stage is supplied. */
  readonly geometry?: Geometry;
  /** Set if `entry` is a plain function, which the fragment stage was added to call. */
  readonly shownFunction?: ShownFunction;
  /** Set if the fragment stage has a picture's size written into it. */
  readonly assumedSize?: { readonly width: number; readonly height: number };
}

export interface ShownFunction {
  /** The parameters, or parts of one, that run over the picture. */
  readonly swept: readonly string[];
  /** How the result is coloured, in words. */
  readonly legend: string;
  /** Whether a picture that is not square would stretch it. */
  readonly isSquare: boolean;
}

export interface ComputeScene extends SceneBase {
  readonly kind: "compute";
  readonly workgroupSize: Triple;
  /** In workgroups. A side of the picture stands for as many as cover it. */
  readonly dispatch: readonly [Extent, Extent, Extent];
  /** The storage texture whose first layer is the picture, texel for pixel from the top left. */
  readonly picture?: string;
  /**
   * All that a frame runs, in order, unless that is one plain dispatch. The members above are then
   * those of the pass that is asked about by default. `turnsOf` gives each dispatch as a scene.
   */
  readonly passes?: readonly Pass[];
}

/** A compute entry point's part in a frame. */
export interface Pass extends Pick<
  ComputeScene,
  "entry" | "fields" | "workgroupSize" | "dispatch"
> {
  /** How many times in a row it is dispatched. */
  readonly repeats: number;
  /** Whether only the first frame runs it. */
  readonly isOnce: boolean;
  /** The buffers and textures that it names. */
  readonly resources: readonly string[];
}

/** A global id. In a frame of several dispatches, `turn` counts those before its own. */
export type InvocationId = readonly [x: number, y: number, z: number, turn?: number];

/** What changes from one frame to the next, with nothing prepared or compiled again. */
export interface Moment {
  readonly width: number;
  readonly height: number;
  readonly time: number;
  /** In pixels. The middle of the picture if absent. */
  readonly mouse?: Pixel;
  /** The scene's own if absent. */
  readonly camera?: Camera;
  /** By input name. They outrank the scene's, but for overrides, which a pipeline fixes. */
  readonly values?: InputValues;
  /**
   * Counts the frames of a scene that keeps. A greater step than the last one run starts from what
   * that one left, the same step starts as that one did, and a lesser one, or 0, starts afresh.
   */
  readonly step?: number;
  /** Within a frame, how many times the running pass has been dispatched already. */
  readonly repeat?: number;
}

export type Pixel = readonly [x: number, y: number];
export type Triple = readonly [x: number, y: number, z: number];
/** A count, or a side of the picture. */
export type Extent = number | "width" | "height";

/** It looks at the target from this far away. Angles are in radians, and at 0 it is on +z. */
export interface Camera {
  readonly yaw: number;
  readonly pitch: number;
  readonly distance: number;
  readonly target: Triple;
}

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

/** The fragment stage's result that is the picture. Its size is 0 if there is none. */
export interface ColorOutput {
  /** Absent if the entry point returns it directly. */
  readonly member?: string;
  /** Its first scalar among those of the result. */
  readonly start: number;
  readonly size: number;
  readonly scalar: ScalarKind;
}

/** A draw call. `vertexData` turns it into triangles and attribute values. */
export interface Geometry {
  readonly vertex: string;
  /** The vertex stage's parameters and its results, with structs opened, in order. */
  readonly parameters: readonly Field[];
  readonly results: readonly Field[];
  readonly vertices:
    | { readonly kind: "shape"; readonly shape: Shape }
    | { readonly kind: "obj"; readonly file: LoadedFile }
    /** For a stage that builds its own. */
    | { readonly kind: "counted"; readonly count: number; readonly topology: Topology };
  /** One for each `@location` parameter. */
  readonly attributes: readonly { readonly field: Field; readonly feed: Feed }[];
  readonly instances: number;
  /** Depth starts at 0 for `greater-equal`, and otherwise at 1. */
  readonly depth: "less-equal" | "greater-equal" | "always";
  /** Counter-clockwise triangles face front. */
  readonly cull: "none" | "back" | "front";
}

export type Topology = "list" | "strip" | "fan";

/** The name of a row in `FEEDS`, or one value for every vertex. */
export type Feed = string | readonly number[];

/** A uniform, override, immediate or storage buffer. An atomic in it is typed as its scalar. */
export interface Variable {
  readonly name: string;
  readonly type: Type;
  readonly space: "uniform" | "override" | "immediate" | "storage";
  /** Whether it is `read_write` storage. */
  readonly isWritable: boolean;
  readonly binding?: Binding;
  readonly overrideId?: number;
}

export interface Binding {
  readonly group: number;
  readonly binding: number;
}

export type Signal =
  | "time"
  | "frame"
  | "frameTime"
  | "step"
  | "repeat"
  | "width"
  | "height"
  | "aspect"
  | "mouseX"
  | "mouseY"
  | "eyeX"
  | "eyeY"
  | "eyeZ";

export type CameraMatrix =
  | "view"
  | "projection"
  | "viewProjection"
  | "inverseView"
  | "inverseProjection"
  | "inverseViewProjection"
  | "reversedProjection"
  | "reversedViewProjection"
  | "inverseReversedProjection"
  | "inverseReversedViewProjection";

/** What one scalar of an input can follow. A matrix's 16 are counted by column. */
export type Live = Signal | `${CameraMatrix}[${number}]`;

/** A scalar's raw bits, which survive JSON as -0 and NaN do not, or what it follows. */
export type Component = number | Live;

/** A part of a variable that is set as one value. */
export interface Input {
  /** Its path in the source, such as `u.lights[1].color`. */
  readonly name: string;
  readonly variable: string;
  readonly type: Type;
  /** In bytes, within the variable. Absent for an override. */
  readonly offset?: number;
  readonly origin: "set" | "default" | "live" | "guess";
  readonly components: readonly Component[];
  /** From `@range`: the least and greatest value of each component that has one. */
  readonly ranges?: readonly (readonly [low: number, high: number] | null)[];
}

/** A value is ignored unless `type` is the name of the input's type, as it may not be after an edit. */
export type InputValues = Readonly<
  Record<string, { readonly type: string; readonly components: readonly Component[] }>
>;

/** One loop may make this many passes each time that it is entered. */
export const DEFAULT_LOOP_LIMIT = 65536;
/** What is left to a loop in a picture where running it to the limit everywhere would take too long. */
export const RUNAWAY_LIMIT = 256;
export const MAX_LOOP_LIMIT = 1 << 26;
export const MAX_PICTURE_SIDE = LIMITS.pictureSide.most;
/** Of a picture that no panel or option gives a size. */
export const DEFAULT_SIZE = { width: 512, height: 512 };

/** All the loops of one invocation may make this many passes together. */
export function loopBudget(limit: number): number {
  return limit * 16;
}
