import type { Notation } from "../digits/format";
import type { Camera, InputValues, Pixel, InvocationId } from "../scene/scene";
import type { ValueView } from "../values/view";

export type EngineName = "gpu" | "cpu";

/** The views that mark pixels of the picture. */
export type ChartName = "hazards" | "differences";

/** How one shader is being looked at. The host keeps it, so a webview can be rebuilt at any time. */
export interface ViewState {
  readonly playing: boolean;
  /** In seconds. */
  readonly time: number;
  /** One that `isHeld` is fixed only for a debug session, and is then fitted again. */
  readonly size:
    "fit" | { readonly width: number; readonly height: number; readonly isHeld?: boolean };
  /** CSS pixels for each pixel of the picture, and the point at the middle. Absent to show it all. */
  readonly zoom?: { readonly scale: number; readonly center: Pixel };
  readonly pinned?: Pixel;
  /** What the shader's mouse input is given. */
  readonly mouse?: Pixel;
  /** The entry point. The scene chooses if absent. */
  readonly entry?: string;
  /** Where the user has moved the camera to. */
  readonly camera?: Camera;
  /** The compute invocation that is printed while no pixel picks one. */
  readonly invocation?: InvocationId;
  /** What the Inputs panel has set: values, which cost nothing to change, and settings by name. */
  readonly values?: InputValues;
  readonly options?: Readonly<Record<string, string>>;
  readonly inputsOpen?: boolean;
  /** How much of the height lies under the picture, if the user has dragged the line between. */
  readonly detailsShare?: number;
  /** Absent for the picture alone. */
  readonly chart?: ChartName;
  /** The print that is shown in place of the picture. */
  readonly value?: ValueView;
  /** Whether `value` is kept on the line that the editor's cursor is on. */
  readonly followsCursor?: boolean;
  /** How prints are written. Absent for decimals with every digit that matters. */
  readonly notation?: Notation;
  readonly proofOpen: boolean;
  /** In 8-bit levels. */
  readonly tolerance: number;
}

export const INITIAL_VIEW: ViewState = {
  playing: true,
  time: 0,
  size: "fit",
  proofOpen: false,
  tolerance: 2,
};

/** What VS Code stores for the panel, and hands to its serializer after a reload. */
export interface SavedPanel {
  readonly version: 1;
  readonly uri: string;
  readonly view: ViewState;
}

export interface PreviewSettings {
  /** CSS pixels for each pixel of the font. */
  readonly digitScale: number;
  /** `auto` takes the GPU where there is an adapter. */
  readonly engine: "auto" | "cpu";
}
