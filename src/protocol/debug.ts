import type { HazardKind } from "../ops/builtins/row";
import type { VertexId } from "../scene/results";
import type { InvocationId, Moment, Pixel, Scene } from "../scene/scene";
import { inputValue } from "../scene/values";
import type { ShaderRequest } from "../shader/prepare";

/** Which invocation is stepped through. */
export type Debugged = { readonly pixel: Pixel } | VertexId | { readonly invocation: InvocationId };

/** What to debug in a shader. It survives JSON. */
export interface DebugTarget {
  readonly moment: Moment;
  /** If absent, the middle pixel, or else the first vertex or invocation. */
  readonly subject?: Debugged;
  /** Each is `NAME=VALUE`, and outranks the moment's values. */
  readonly inputs?: readonly string[];
  readonly stopOnEntry?: boolean;
  /** Starts at the first hazard of this kind on the line of this offset of the linked text. */
  readonly hazard?: { readonly kind?: HazardKind; readonly start?: number };
}

/** The arguments of the adapter's `launch` request. */
export interface Launch extends DebugTarget {
  readonly request: ShaderRequest;
}

/** What has been recorded. */
export interface Traced {
  readonly subject: Debugged;
  readonly moment: Moment;
  readonly fingerprint: string;
}

/** What a GPU drew at a pixel, with each channel as `numberToJson` gives it. */
export interface GpuColor {
  readonly fingerprint: string;
  readonly pixel: Pixel;
  readonly color: readonly (number | string)[] | null;
}

/** Two runs of one text draw the same picture if this is the same, however their inputs were set. */
export function fingerprintOf(scene: Scene, moment: Moment): string {
  return JSON.stringify([
    [scene.entry, moment.width, moment.height, scene.keeps ? (moment.step ?? 0) : 0],
    scene.inputs.map((input) => inputValue(input, moment, scene.camera).join()),
    scene.options.map(({ value }) => value),
    scene.tables.map(({ patches }) => patches),
  ]);
}
