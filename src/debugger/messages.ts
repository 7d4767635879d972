import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Files } from "../assets/file";
import type { GpuColor, Launch, Traced } from "../protocol/debug";
import type { InputChanges } from "../protocol/panel-inputs";
import { withoutControls, withoutLinks } from "../text/plain";
import type { ClientRange } from "./sources";

export const THREAD = 1;

/** The console obeys a terminal's codes, and a refusal or an important line is also a notification. */
export function debugText(text: string): string {
  return withoutLinks(withoutControls(text));
}

export const CAPABILITIES: DebugProtocol.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  supportsHitConditionalBreakpoints: true,
  supportsLogPoints: true,
  supportsBreakpointLocationsRequest: true,
  supportsStepBack: true,
  supportsSteppingGranularity: true,
  supportsRestartRequest: true,
  supportsEvaluateForHovers: true,
  supportsValueFormattingOptions: true,
  supportsExceptionInfoRequest: true,
  exceptionBreakpointFilters: [
    {
      filter: "hazard",
      label: "Hazards",
      description: "A division by zero, an index out of bounds, a NaN in the making and their kin.",
      default: true,
    },
    {
      filter: "assert",
      label: "Failed Assertions",
      description: "An `@assert` that is false.",
      default: true,
    },
  ],
};

export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface InlineValue extends Omit<Position, "column"> {
  readonly text: string;
}

export interface Hovered extends ClientRange {
  readonly expression: string;
}

/** Plain data, since it is answered on another thread. */
export interface ReachQuestion extends Omit<Position, "column"> {
  readonly launch: Launch;
  /** Of the site, in the linked text. */
  readonly start: number;
}

/** The arguments of each request that is answered. Those after `disconnect` are our own. */
export interface Requests {
  initialize: DebugProtocol.InitializeRequestArguments;
  launch: Launch;
  /** With no arguments, the same launch again. */
  restart: { readonly arguments?: Launch };
  configurationDone: unknown;
  setBreakpoints: DebugProtocol.SetBreakpointsArguments;
  setExceptionBreakpoints: DebugProtocol.SetExceptionBreakpointsArguments;
  breakpointLocations: DebugProtocol.BreakpointLocationsArguments;
  threads: unknown;
  stackTrace: DebugProtocol.StackTraceArguments;
  scopes: DebugProtocol.ScopesArguments;
  variables: DebugProtocol.VariablesArguments;
  /** With any file that an assignment names. */
  evaluate: DebugProtocol.EvaluateArguments & { readonly files?: Files };
  exceptionInfo: unknown;
  continue: unknown;
  reverseContinue: unknown;
  next: unknown;
  stepIn: unknown;
  stepOut: unknown;
  /** By `instruction` it goes back into a call, and otherwise over it. */
  stepBack: DebugProtocol.StepBackArguments;
  pause: unknown;
  disconnect: unknown;
  inlineValues: { readonly frameId: number };
  hoveredExpression: { readonly frameId: number } & Position;
  reachQuestion: { readonly frameId: number };
  compareColor: GpuColor;
  toggleHexadecimal: unknown;
  /** One of the shader's files has been edited. */
  outdate: unknown;
}

/** The bodies of our own events. */
export interface Events {
  traced: Traced & {
    /** Each with the text that was traced. */
    readonly files: readonly { readonly file: string; readonly text: string }[];
  };
  /** The console has set an input. */
  assigned: { readonly assignment: string; readonly changes: InputChanges };
}
