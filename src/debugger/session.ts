import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Files } from "../assets/file";
import type { TraceLimits } from "../cpu/trace/tracer";
import type { Work } from "../cpu/work";
import { writtenFiles } from "../dialects/places";
import { UsageError } from "../headless/errors";
import { type Launch, fingerprintOf } from "../protocol/debug";
import { bookmarkOf } from "./bookmark";
import { Breakpoints } from "./breakpoints";
import { openDebuggee } from "./debuggee";
import { changesOf } from "./inputs";
import { Inspector } from "./inspector";
import { type Events, THREAD, debugText } from "./messages";
import { notesOn } from "./notes";
import { type Controls, Run } from "./run";
import type { Origin } from "./sources";

export const OUTDATED = "The shader has been edited. Restart to trace the new text.";

/** What a client has set up, and the trace that it is looking at. */
export class Session implements Controls {
  readonly breakpoints = new Breakpoints();
  origin: Origin = { line: 1, column: 1 };
  isHex = false;
  isPauseWanted = false;
  /** What is important pops up, and a noise function differs at every pixel that is tried. */
  hasWarnedOfGpu = false;
  /** Absent from the moment that one of its files is edited. */
  run?: Run;
  /** Whether the client has yet to send the breakpoints for the present text. */
  private needsBreakpoints = true;
  private lastReference = 0;

  constructor(
    readonly emit: (event: string, body?: unknown) => void,
    private readonly limits?: TraceLimits,
  ) {}

  get current(): Run {
    if (this.run) return this.run;
    throw new UsageError(OUTDATED);
  }

  say(text: string, category: DebugProtocol.OutputEvent["body"]["category"] = "console"): void {
    this.emit("output", { category, output: `${debugText(text)}\n` });
  }

  /** Records a trace, and gives the work of starting on it. If it throws, the old trace stands. */
  open(launch: Launch): Work<void> {
    return this.start(this.record(launch));
  }

  /** Sets an input, and goes back to the same step. */
  assign(assignment: string, files?: Files): { name: string; work: Work<void> } {
    const { current } = this;
    const { launch, subject } = current.inspector.debuggee;
    const inputs = [...(launch.inputs ?? []), assignment];
    const request = { ...launch.request, files: { ...launch.request.files, ...files } };
    const run = this.record({ ...launch, request, subject, inputs, hazard: undefined });
    const changes = changesOf(run.inspector.debuggee.shader, assignment);
    this.emit("assigned", { assignment, changes } satisfies Events["assigned"]);
    const name = Object.keys({ ...changes.values, ...changes.options }).join(", ");
    return { name, work: this.start(run, run.resume(bookmarkOf(current.inspector.debuggee))) };
  }

  /** Nothing is shown against lines that may have moved. */
  outdate(): void {
    if (!this.run) return;
    this.run = undefined;
    this.needsBreakpoints = true;
    this.announceMove();
    this.say(
      "The shader has been edited, so its trace is put away. Restart to trace the new text.",
    );
  }

  /** For when the trace moves, and the client has not asked in a way that tells it so. */
  announceMove(): void {
    this.emit("continued", { threadId: THREAD, allThreadsContinued: true });
  }

  *configured(): Work<void> {
    if (!this.needsBreakpoints || !this.run) return;
    this.needsBreakpoints = false;
    yield* this.run.begin();
  }

  private record(launch: Launch): Run {
    const debuggee = openDebuggee(launch, this.limits);
    return new Run(new Inspector(debuggee, this.origin, () => ++this.lastReference), this);
  }

  private *start(run: Run, first = run.begin()): Work<void> {
    const { inspector } = run;
    const { shader, subject, file } = inspector.debuggee;
    const files = writtenFiles(shader.source).map(({ file: name, text }) => ({ file: name, text }));
    const { moment } = file;
    const fingerprint = fingerprintOf(shader.scene, moment);
    if (this.run) this.announceMove();
    this.run = run;
    this.emit("traced", { subject, moment, files, fingerprint } satisfies Events["traced"]);
    for (const { text, isImportant } of notesOn(inspector.debuggee))
      this.say(text, isImportant ? "important" : "console");
    if (this.needsBreakpoints) {
      this.breakpoints.clear();
      this.emit("initialized");
      return;
    }
    for (const breakpoint of this.breakpoints.moveTo(inspector))
      this.emit("breakpoint", { reason: "changed", breakpoint });
    yield* first;
  }
}
