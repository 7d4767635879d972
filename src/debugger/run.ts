import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Work } from "../cpu/work";
import { isWritten, placeOf } from "../dialects/places";
import type { Source } from "../dialects/source";
import type { Site } from "../ir/sites";
import type { DebugTarget } from "../protocol/debug";
import type { Hazard } from "../scene/results";
import { counted } from "../text/wording";
import { type Bookmark, findBookmark } from "./bookmark";
import type { Breakpoint } from "./breakpoint";
import type { Breakpoints } from "./breakpoints";
import type { Inspector } from "./inspector";
import { THREAD } from "./messages";
import { cutNote } from "./notes";
import { clientRange, clientSource } from "./sources";
import { type Arrival, type Journey, type Rules, travel } from "./travel";

const MESSAGES_LOGGED = 1000;

/** What a run needs of its session. */
export interface Controls {
  readonly breakpoints: Breakpoints;
  readonly isHex: boolean;
  readonly isPauseWanted: boolean;
  emit(event: string, body?: unknown): void;
  say(text: string): void;
}

/** Moves through one trace, and tells the client where it has stopped. */
export class Run {
  private readonly shown = new Set<Site>();

  constructor(
    readonly inspector: Inspector,
    private readonly controls: Controls,
  ) {
    const { shader, trace } = inspector.debuggee;
    for (const site of trace.traced.sites.values())
      if (isWritten(shader.source, site.span)) this.shown.add(site);
  }

  /** Stops at the hazard that was asked for, or else at the first breakpoint, or else at the entry. */
  *begin(): Work<void> {
    const { launch, shader, trace } = this.inspector.debuggee;
    const { hazard: wanted, stopOnEntry } = launch;
    const all = { direction: 1, extent: "all", includesPresent: true } as const;
    const attempts: Partial<Rules>[] = stopOnEntry ? [] : [{}];
    if (wanted) attempts.unshift({ breakpoints: [], stopsAt: matching(wanted, shader.source) });
    for (const rules of attempts) {
      trace.seek(0);
      const arrival = yield* this.travel(all, rules, true);
      if (arrival.reason !== "end") {
        this.announce(arrival);
        return;
      }
      if (rules.stopsAt)
        this.controls.say(`That hazard does not happen in this trace${this.beforeCut}.`);
      else if (this.controls.breakpoints.placed.some(({ isLog }) => !isLog))
        this.controls.say(
          `No breakpoint is reached${this.beforeCut}, so this is the first statement.`,
        );
    }
    trace.seek(0);
    const breakpoints = this.controls.breakpoints.placed.filter(({ isLog }) => isLog);
    yield* this.travel({ ...all, extent: "into" }, { breakpoints, stopsAt: () => false });
    this.stop({ reason: "entry" });
  }

  *move(journey: Journey): Work<void> {
    this.announce(yield* this.travel(journey));
  }

  /** Stops at the same pass of the same statement, if this trace has one. */
  *resume(bookmark: Bookmark): Work<void> {
    const { debuggee } = this.inspector;
    const step = findBookmark(debuggee, bookmark);
    if (step === undefined) {
      this.controls.say(
        `The run no longer comes to the step that it was at${this.beforeCut}, so it starts again.`,
      );
      yield* this.begin();
      return;
    }
    debuggee.trace.seek(step);
    this.announce({ reason: debuggee.trace.spot.hazard ? "exception" : "step" });
  }

  /** What a cut trace lacks may yet happen. */
  private get beforeCut(): string {
    return this.inspector.debuggee.trace.recording.cut ? " before the cut" : "";
  }

  /** A trial that comes to the end is taken back, so it logs nothing. */
  private *travel(journey: Journey, changed: Partial<Rules> = {}, isTrial = false): Work<Arrival> {
    const { controls, inspector } = this;
    const { placed, filters } = controls.breakpoints;
    const messages: DebugProtocol.OutputEvent["body"][] = [];
    let logged = 0;
    inspector.variables.forget();
    const arrival = yield* travel(inspector.debuggee.trace, journey, {
      breakpoints: placed,
      stopsAt: ({ kind }) => filters.includes(kind === "assert" ? "assert" : "hazard"),
      isShown: (site) => this.shown.has(site),
      isPaused: () => controls.isPauseWanted,
      log: (breakpoint, step) => {
        if (++logged <= MESSAGES_LOGGED) messages.push(this.messageOf(breakpoint, step));
      },
      ...changed,
    });
    if (isTrial && arrival.reason === "end") return arrival;
    for (const message of messages) controls.emit("output", message);
    if (logged > MESSAGES_LOGGED)
      controls.say(`Left out: ${counted(logged - MESSAGES_LOGGED, "more log message")}.`);
    return arrival;
  }

  private messageOf(breakpoint: Breakpoint, step: number): DebugProtocol.OutputEvent["body"] {
    const { place } = breakpoint.point;
    return {
      category: "stdout",
      output: `${breakpoint.messageAt(step, this.controls.isHex)}\n`,
      source: clientSource(place.file),
      line: clientRange(place, this.inspector.origin).line,
    };
  }

  /** The session stays at the end of the trace, so that one can step back from there. */
  private announce(arrival: Arrival): void {
    const { inspector, controls } = this;
    switch (arrival.reason) {
      case "breakpoint":
        for (const own of controls.breakpoints.placed.filter(({ id }) =>
          arrival.ids.includes(id),
        )) {
          const doubt = own.doubtAt(inspector.debuggee.trace.step);
          if (doubt) controls.say(`Stopped at line ${own.point.place.line}: ${doubt}.`);
        }
        this.stop({ reason: "breakpoint", hitBreakpointIds: [...arrival.ids] });
        break;
      case "exception": {
        const account = inspector.account(controls.isHex);
        const what = account?.hazard.kind === "assert" ? "a failed assertion" : "a hazard";
        this.stop({ reason: "exception", description: `Paused on ${what}`, text: account?.text });
        break;
      }
      case "start":
        this.stop({ reason: "entry", description: "Paused at the start" });
        break;
      case "end": {
        const cut = cutNote(inspector.debuggee);
        if (cut) controls.say(cut);
        this.stop({ reason: "step", description: `Paused at the ${cut ? "cut" : "end"}` });
        break;
      }
      default:
        this.stop(arrival);
    }
  }

  private stop(body: Omit<DebugProtocol.StoppedEvent["body"], "threadId">): void {
    this.controls.emit("stopped", { ...body, threadId: THREAD, allThreadsStopped: true });
  }
}

/** Whatever `wanted` leaves out matches any hazard. */
function matching(
  wanted: NonNullable<DebugTarget["hazard"]>,
  source: Source,
): (hazard: Hazard) => boolean {
  const lineAt = (start: number): string => {
    const { file, line } = placeOf(source, { file: source.file, start, end: start });
    return `${line} ${file}`;
  };
  return ({ kind, span: { start } }) =>
    kind === (wanted.kind ?? kind) && lineAt(start) === lineAt(wanted.start ?? start);
}
