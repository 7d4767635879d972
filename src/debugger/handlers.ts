import type { Work } from "../cpu/work";
import { UsageError } from "../headless/errors";
import { subjectText } from "../headless/subject";
import { pointsIn } from "./break-sites";
import { asAssignment } from "./inputs";
import { CAPABILITIES, type Requests, THREAD } from "./messages";
import { gpuNote } from "./notes";
import { OUTDATED, type Session } from "./session";
import { clientRange } from "./sources";
import type { Journey } from "./travel";

/** The body of a response, and any work that follows once it has been sent. */
export interface Answer {
  readonly body?: unknown;
  readonly work?: Work<void>;
}

export type Handlers = {
  readonly [Command in keyof Requests]: (session: Session, args: Requests[Command]) => Answer;
};

const moving =
  (direction: Journey["direction"], extent: Journey["extent"]) =>
  ({ current }: Session): Answer => ({ body: {}, work: current.move({ direction, extent }) });

export const HANDLERS: Handlers = {
  initialize: (session, { linesStartAt1, columnsStartAt1 }) => {
    const [line, column] = [linesStartAt1, columnsStartAt1].map((own) => (own === false ? 0 : 1));
    session.origin = { line: line ?? 1, column: column ?? 1 };
    return { body: CAPABILITIES };
  },
  launch: (session, launch) => ({ work: session.open(launch) }),
  restart: (session, args) => ({
    work: session.open(args.arguments ?? session.current.inspector.debuggee.launch),
  }),
  configurationDone: (session) => ({ work: session.configured() }),
  disconnect: () => ({}),

  setBreakpoints: ({ breakpoints, run }, { source, breakpoints: asked = [] }) => ({
    body: { breakpoints: breakpoints.set(source.path ?? "", asked, run?.inspector) },
  }),
  setExceptionBreakpoints: ({ breakpoints }, { filters }) => {
    breakpoints.filters = filters;
    return {};
  },
  breakpointLocations: ({ run, origin }, { source, line, endLine = line }) => {
    const points = run ? pointsIn(run.inspector.debuggee, source.path ?? "") : [];
    const starts = points
      .map(({ place }) => clientRange(place, origin))
      .filter((own) => line <= own.line && own.line <= endLine);
    return { body: { breakpoints: starts.map((own) => ({ line: own.line, column: own.column })) } };
  },

  continue: moving(1, "all"),
  reverseContinue: moving(-1, "all"),
  next: moving(1, "over"),
  stepIn: moving(1, "into"),
  stepOut: moving(1, "out"),
  stepBack: (session, { granularity }) => {
    const isInto = granularity === "instruction";
    const answer = moving(-1, isInto ? "into" : "over")(session);
    if (isInto) session.announceMove();
    return answer;
  },
  // A run has heard of it already, and by its turn has stopped.
  pause: ({ run }) => {
    if (!run) throw new UsageError(OUTDATED);
    return {};
  },

  threads: ({ run }) => {
    const { subject, shader } = run?.inspector.debuggee ?? {};
    const name = subject ? subjectText(subject, shader?.scene) : "edited: restart to trace it";
    return { body: { threads: [{ id: THREAD, name }] } };
  },
  stackTrace: ({ run }, { startFrame = 0, levels }) => {
    const all = run?.inspector.stackFrames() ?? [];
    const stackFrames = all.slice(startFrame, levels ? startFrame + levels : undefined);
    return { body: { stackFrames, totalFrames: all.length } };
  },
  scopes: ({ current }, { frameId }) => ({ body: { scopes: current.inspector.scopes(frameId) } }),
  variables: ({ current, isHex }, args) => ({
    body: { variables: current.inspector.variables.list(args, args.format?.hex ?? isHex) },
  }),
  evaluate: (session, { expression, frameId, context, format, files }) => {
    const assignment = context === "repl" ? asAssignment(expression) : undefined;
    if (assignment) {
      const { name, work } = session.assign(assignment, files);
      return { work, body: { result: `The input ${name} is set.`, variablesReference: 0 } };
    }
    const isHex = format?.hex ?? session.isHex;
    return { body: session.current.inspector.evaluate(expression, frameId, isHex) };
  },
  exceptionInfo: ({ current, isHex }) => {
    const account = current.inspector.account(isHex);
    if (!account) throw new UsageError("This step is no hazard.");
    const { hazard, text } = account;
    return { body: { exceptionId: hazard.kind, description: text, breakMode: "always" } };
  },

  inlineValues: ({ run, isHex }, { frameId }) => ({
    body: { values: run?.inspector.inlineValues(frameId, isHex) ?? [] },
  }),
  hoveredExpression: ({ run }, { frameId, ...position }) => ({
    body: { hovered: run?.inspector.hovered(frameId, position) },
  }),
  reachQuestion: ({ run }, { frameId }) => ({
    body: { question: run?.inspector.reachQuestion(frameId) },
  }),
  compareColor: (session, drawn) => {
    const debuggee = session.run?.inspector.debuggee;
    const note = debuggee && gpuNote(debuggee, drawn);
    if (!note) return {};
    session.say(note, session.hasWarnedOfGpu ? "console" : "important");
    session.hasWarnedOfGpu = true;
    return {};
  },
  toggleHexadecimal: (session) => {
    session.isHex = !session.isHex;
    session.emit("invalidated", { areas: ["variables"] });
    return {};
  },
  outdate: (session) => {
    session.outdate();
    return {};
  },
};
