import type { Debugging } from "../src/protocol/debug";
import type { Job, Revision, ShaderMessage } from "../src/protocol/panel";
import { INITIAL_VIEW, type PreviewSettings, type ViewState } from "../src/protocol/state";
import type { BoundedRegion, Draft } from "../src/protocol/worker";
import type { Outcome, Probed } from "../src/report/at-pixel";
import type { Page } from "../src/report/pages";
import type { LoopIndex, VertexReport } from "../src/scene/results";
import type { Moment, Pixel, Rectangle, InvocationId } from "../src/scene/scene";
import type { Checking, Surveying } from "./check/current";
import type { Engine, Picture, Runner } from "./engine/engine";
import type { Peeking } from "./peek/companions";
import type { Peeked } from "./peek/inquiry";
import type { Size } from "./picture/framing";
import type { TileMap } from "./proof/tile-map";
import type { Store } from "./store";
import type { Colors, ValueAnswer } from "./values/inquiries";
import type { Chart, Spot } from "./views/chart";

/** A job that an engine has accepted. */
export interface Loaded {
  readonly message: ShaderMessage;
  readonly revision: Revision;
  readonly job: Job;
  readonly engine: Engine;
  readonly runner: Runner;
}

/** One shader at one moment. Whatever is computed names its shot, and is shown only beside it. */
export interface Shot {
  readonly loaded: Loaded;
  readonly moment: Moment & Size;
  /** Set if the moment is smaller than was asked for, so that its values are of other pixels. */
  readonly limit?: SizeLimit;
}

export interface Choice {
  readonly pixel: Pixel;
  readonly role: "pinned" | "hovered" | "middle";
}

/** The prints at a pixel, or in a compute invocation, which a pixel may have picked. */
export interface Reading {
  readonly shot: Shot;
  readonly probed?: Choice & Probed;
  readonly invocation?: InvocationId;
  readonly outcomes: readonly Outcome[];
  readonly cappedLoops: readonly LoopIndex[];
}

/** What has been read of a shot, besides its picture. */
export interface Answers {
  readonly reading?: Reading;
  /** For a hover in the editor. */
  readonly peeked?: Peeked;
  readonly vertexPage?: { readonly page: Page; readonly vertices: readonly VertexReport[] };
  /** For each open table of a storage buffer, by its key. */
  readonly sheetPages?: ReadonlyMap<string, { readonly page: Page; readonly cells: string[][] }>;
  readonly value?: ValueAnswer;
  readonly colors?: Colors;
}

/** How a paged table is being looked at. */
export interface TablePlace {
  readonly isOpen?: boolean;
  /** Its page is the one that is shown. */
  readonly row?: number;
  /** Whether the user asked for that very row. */
  readonly isSought?: boolean;
}

/** How far a scene that keeps has been run. Its buffers are lost with its runner or its size. */
export interface Stepping {
  readonly loaded: Loaded;
  readonly width: number;
  readonly height: number;
  readonly step: number;
}

/** What is on the screen. It is replaced as a whole, so its parts always belong together. */
export interface Shown extends Answers {
  readonly shot: Shot;
  readonly picture: Picture;
  readonly draft?: Draft;
  /** The key of the inquiry that each answer is to. */
  readonly asked: Readonly<Partial<Record<keyof Answers, string>>>;
}

/** Why something cannot be done, with its place in the shader if it has one. */
export interface Trouble {
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** Set if the file is not the shader's own. */
  readonly isElsewhere?: boolean;
  /** Set if the engine failed, and the shader may be sound. */
  readonly isFault?: boolean;
}

/** The space that a pane has for its canvas. */
export interface Room {
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
}

/** The longest side at which a shader can be drawn with these inputs. */
export interface SizeLimit {
  readonly loaded: Loaded;
  readonly values: Moment["values"];
  readonly side: number;
  /** The stopped loops that make it so slow. With none, it is the shader's own work. */
  readonly loops: readonly LoopIndex[];
}

export interface Tiling {
  readonly shot: Shot;
  /** Grows while the proof runs. */
  readonly tiles: TileMap;
  readonly status: "running" | "done" | "cancelled" | "refused" | "failed";
  readonly progress: number;
  readonly provenShare: number;
  readonly trouble?: Trouble;
}

export interface Bounds {
  readonly shot: Shot;
  readonly results: readonly BoundedRegion[];
  readonly status: "running" | "cancelled" | "ended" | "failed";
  readonly trouble?: Trouble;
}

export interface PanelState {
  readonly settings?: PreviewSettings;
  readonly view: ViewState;
  readonly room?: Room;
  readonly engine?: Engine;
  /** Counts the times that the user has asked for a new engine. */
  readonly restarts?: number;
  /** The newest message, which may be about a text that cannot be drawn. */
  readonly latest?: ShaderMessage;
  /** The last revision whose text is known to have been edited. */
  readonly outdated?: Revision;
  /** The newest of this file's texts that could be drawn. */
  readonly loaded?: Loaded;
  /** Why `latest` cannot be drawn. */
  readonly problem?: Trouble;
  /** What went wrong in the engine itself. */
  readonly fault?: string;
  readonly shown?: Shown;
  readonly capped?: {
    readonly loaded: Loaded;
    readonly loops: readonly LoopIndex[];
    readonly limit?: number;
  };
  readonly sizeLimit?: SizeLimit;
  readonly hovered?: Pixel;
  readonly hoverPeek?: Peeking;
  readonly cursorPeek?: Peeking;
  /** The row of the vertex whose row or mark is under the pointer. */
  readonly pointedVertex?: number;
  readonly tables: Readonly<Record<string, TablePlace>>;
  readonly stepping?: Stepping;
  /** Single steps that have been asked for and not yet begun. */
  readonly stepsDue: number;
  readonly tiling?: Tiling;
  readonly bounds?: Bounds;
  /** Of the smallest tile under the pointer, if none there has settled. */
  readonly unsettled?: BoundedRegion & { readonly shot: Shot };
  readonly checking?: Checking;
  readonly pictureSurvey?: Surveying;
  readonly draggedSurvey?: Surveying;
  readonly surveyFault?: string;
  readonly chart?: Chart;
  readonly spot?: Spot;
  readonly debugging?: Debugging;
  /** The pixels that the debugger has been sent to and has not yet come to, oldest first. */
  readonly debugQueue?: readonly Pixel[];
  /** The rectangle that was dragged, or is being dragged, over the proof. */
  readonly dragged?: Rectangle;
}

export type PanelStore = Store<PanelState>;

export const INITIAL_STATE: PanelState = { view: INITIAL_VIEW, tables: {}, stepsDue: 0 };
