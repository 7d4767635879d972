import type { HazardKind } from "../ops/builtins/row";
import type { VertexId } from "../scene/results";
import type { InvocationId, Moment, Pixel, Scene } from "../scene/scene";
import { inputValue } from "../scene/values";
import type { ShaderRequest } from "../shader/prepare";
import type { ViewState } from "./state";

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

/** The pixels whose runs come to a statement. */
export interface Reach {
  /** 1 for each, row by row. */
  readonly marks: Uint8Array;
  readonly count: number;
  /** Set if a loop was stopped anywhere in the picture. */
  readonly isCapped: boolean;
}

/** What the panel is told of the debugger. */
export interface Debugging extends Traced {
  readonly uri: string;
  /** Another for each trace. */
  readonly serial: number;
  readonly isShading: boolean;
  /** Set once the text has been edited. */
  readonly isOutdated?: boolean;
  /** Where the frame that is being looked at has stopped, such as `line 4`. */
  readonly place?: string;
  /** Of that place, or else why it is not known. Absent while it is being found. */
  readonly reach?: Reach | string;
}

export type ToDebugPanel =
  /** With nothing, no shader is being debugged. */
  | { readonly kind: "debugging"; readonly debugging?: Debugging }
  /** It is answered with `debugTarget`. */
  | { readonly kind: "askDebugTarget" };

export type FromDebugPanel =
  | {
      readonly kind: "debug";
      readonly uri: string;
      readonly view: ViewState;
      readonly target: DebugTarget;
    }
  /** What the panel shows, if it shows anything. */
  | { readonly kind: "debugTarget"; readonly uri?: string; readonly target?: DebugTarget }
  | { readonly kind: "debugColor"; readonly drawn: GpuColor }
  | { readonly kind: "debugShading"; readonly isShading: boolean };

/** What a right-click in the panel hands to a command. */
export interface DebugMenuContext {
  readonly debugSubject: "pixel" | "vertex" | "invocation";
  readonly debugUri: string;
  readonly debugTarget: DebugTarget;
}
