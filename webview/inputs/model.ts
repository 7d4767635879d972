import type { PanelInputs } from "../../src/protocol/panel-inputs";
import type { Moment, Scene } from "../../src/scene/scene";

/** All that the Inputs panel shows. */
export interface Model {
  readonly scene: Scene;
  readonly panel: PanelInputs;
  /** The options that the scene was built with. The panel's are ahead until the host answers. */
  readonly applied: PanelInputs["options"];
  /** That of the picture. Absent while there is no room for one. */
  readonly moment?: Moment;
}

/** Where a value came from, in a few words. */
export interface Origin {
  readonly text: string;
  readonly tone: "guess" | "panel" | "plain";
}

export const ORIGINS = {
  guess: { text: "guessed", tone: "guess" },
  set: { text: "set in file", tone: "plain" },
  default: { text: "default", tone: "plain" },
  live: { text: "", tone: "plain" },
  panel: { text: "set in panel", tone: "panel" },
  pending: { text: "not applied yet", tone: "guess" },
} as const satisfies Record<string, Origin>;
