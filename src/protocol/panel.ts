import type { PortableLink } from "../dialects/portable";
import type { Instrumented } from "../instrument/instrumented";
import type { Stage } from "../language/program";
import type { Option } from "../scene/option";
import type { LoopIndex } from "../scene/results";
import type { Pixel, Triple } from "../scene/scene";
import type { ShaderRequest } from "../shader/prepare";
import type { Diagnostic, Problem } from "../text/diagnostic";
import type { FromDebugPanel, ToDebugPanel } from "./debug";
import type { InputChanges } from "./panel-inputs";
import type { Parcel } from "./parcel";
import type { PeekMessage, PeekedMessage } from "./peeks";
import type { ProofReport } from "./proofs";
import type { SaveMessage, SaveRequest } from "./saving";
import type { ChartName, EngineName, PreviewSettings, ViewState } from "./state";

// These messages travel as JSON, which has no NaN and no -0. Only a parcel or an offer can hold bytes.

/** Counts the `shader` messages that a host has sent. An answer to an earlier one is dropped. */
export type Revision = number;

/** One shader for both engines. A worker prepares the request again, to the same scene and prints. */
export interface Job {
  readonly request: ShaderRequest;
  readonly instrumented: Instrumented;
  /** Absent if the shader is one file as it stands. */
  readonly linked?: PortableLink;
}

export interface ShaderMessage {
  readonly kind: "shader";
  readonly revision: Revision;
  readonly uri: string;
  /** The file's name, for people. */
  readonly name: string;
  /** The entry points of all three stages, with the one that runs by default first. */
  readonly entries: readonly string[];
  /** The stage of each. Empty while the text has an error. */
  readonly stages: readonly (Stage | "function")[];
  /** The functions of a file that has no entry point, until one is chosen. */
  readonly offered?: readonly string[];
  /** Absent if the text cannot be drawn. The last picture of the same file then stays, as stale. */
  readonly job?: Job;
  /** Known even if there is no job. */
  readonly conditions?: readonly Option[];
  /** What linking has to say, such as that stand-ins are used. */
  readonly notes?: readonly string[];
  /** Why there is no job. */
  readonly problem?: Problem | Pick<Problem, "message">;
  /** Sent with the first message about a file, and the first after `ready`. */
  readonly view?: ViewState;
}

export type ToPanel =
  | ShaderMessage
  | ToDebugPanel
  | { readonly kind: "settings"; readonly settings: PreviewSettings }
  | { readonly kind: "showProof" }
  | SaveRequest
  | PeekMessage
  | { readonly kind: "followCursor"; readonly isOn: boolean }
  | { readonly kind: "chooseEntry"; readonly uri: string; readonly entry: string }
  /** The text of this revision has been edited. The next one follows when typing pauses. */
  | { readonly kind: "outdated"; readonly revision: Revision }
  | { readonly kind: "showChart"; readonly chart: ChartName }
  /** A file has been picked, or the file has taken settings over from the panel. */
  | InputsMessage;

export interface InputsMessage {
  readonly kind: "inputs";
  readonly uri: string;
  readonly changes: InputChanges;
}

/** As it travels. */
export type Posted =
  | Exclude<ToPanel, ShaderMessage | PeekMessage>
  | ((Omit<ShaderMessage, "job"> | Omit<PeekMessage, "job">) & { readonly job?: Parcel });

/** What a print's values are of, where that is not the pixel. */
export type Printed =
  /** One vertex, or several, such as a triangle's corners, whose values the text gives in turn. */
  | { readonly kind: "vertices"; readonly vertices: readonly number[]; readonly instance: number }
  | { readonly kind: "invocation"; readonly id: Triple; readonly pass?: string };

/** One print's hits as text: cut short for a line's end, and at length. */
export interface PrintText {
  readonly brief: string;
  readonly full: string;
  readonly of?: Printed;
}

/** The printed values at the chosen pixel, vertices or invocation. */
export interface PixelValues {
  /** Absent if no pixel is chosen. Every print must then say what it is of. */
  readonly pixel?: Pixel;
  readonly engine: EngineName;
  /** Set if a loop was stopped there, so the values may not be the shader's own. */
  readonly capped: boolean;
  /** The picture's size, if it had to be made smaller than was asked for. */
  readonly shrunkTo?: Pixel;
  /** One for each print of the job. Null if nothing that could run it is chosen. */
  readonly prints: readonly (PrintText | null)[];
}

/** Both count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

export type FromPanel =
  | FromDebugPanel
  /** The page has loaded, and knows nothing yet. */
  | { readonly kind: "ready" }
  | { readonly kind: "view"; readonly uri: string; readonly view: ViewState }
  /** What the engine made of a job. With an error among the diagnostics, it is not drawn. */
  | {
      readonly kind: "compiled";
      readonly revision: Revision;
      readonly engine: EngineName;
      readonly diagnostics: readonly Diagnostic[];
    }
  /** Sent whenever the set of loops that a frame had to stop changes. */
  | {
      readonly kind: "capped";
      readonly revision: Revision;
      readonly loops: readonly LoopIndex[];
      readonly limit?: number;
    }
  | { readonly kind: "values"; readonly revision: Revision; readonly values?: PixelValues }
  | { readonly kind: "proofs"; readonly revision: Revision; readonly report: ProofReport }
  /** Asks to see a place in the shader. With an end it is selected, and the panel keeps the focus. */
  | ({ readonly kind: "reveal"; readonly file?: string; readonly through?: Place } & Place)
  | { readonly kind: "chooseEngine" | "explainWebGpu" }
  | SaveMessage
  | PeekedMessage
  | { readonly kind: "copy"; readonly text: string }
  | { readonly kind: "pickFile"; readonly uri: string; readonly option: Option }
  /** With the newest view, since `view` messages are spaced out. */
  | { readonly kind: "saveInputs"; readonly uri: string; readonly view: ViewState };
