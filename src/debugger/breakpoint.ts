import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Trace } from "../cpu/trace/trace";
import type { Work } from "../cpu/work";
import { UsageError } from "../headless/errors";
import type { Site } from "../ir/sites";
import { SourceError } from "../text/diagnostic";
import type { Point } from "./break-sites";
import { datumText } from "./datum-text";
import type { Expressions, Probe } from "./expressions";

const HIT_TESTS: Record<string, (hit: number, count: number) => boolean> = {
  "": (hit, count) => hit === count,
  "=": (hit, count) => hit === count,
  "==": (hit, count) => hit === count,
  ">": (hit, count) => hit > count,
  ">=": (hit, count) => hit >= count,
  "<": (hit, count) => hit < count,
  "<=": (hit, count) => hit <= count,
  "%": (hit, count) => hit % count === 0,
};

/** Steps between chances for the caller to give up. */
export const STRIDE = 4096;

/** A breakpoint that has been placed in a trace. Its hits count from the start, whichever way one runs. */
export class Breakpoint {
  private readonly conditions = new Map<Site, Probe>();
  private readonly messages = new Map<Site, (string | Probe)[]>();
  private readonly isWanted?: (hit: number) => boolean;
  /** With a hit count, 1 for each step at which it fires. */
  private firings?: Uint8Array;

  /** Throws if its condition, hit count or message is wrong. */
  constructor(
    readonly id: number,
    readonly point: Point,
    { condition, hitCondition, logMessage }: DebugProtocol.SourceBreakpoint,
    private readonly trace: Trace,
    expressions: Expressions,
  ) {
    if (hitCondition?.trim()) this.isWanted = hitTest(hitCondition);
    for (const site of point.sites) {
      if (condition?.trim())
        this.conditions.set(site, requireQuick(expressions.condition(condition, site)));
      const parts = logMessage
        ?.split(/\{([^{}]*)\}/)
        .map((part, index) =>
          index % 2 ? requireQuick(expressions.probe(expressions.check(part, site), site)) : part,
        );
      if (logMessage && parts) this.messages.set(site, parts);
    }
  }

  get isLog(): boolean {
    return this.messages.size > 0;
  }

  /** Must run before `firesAt`. It may move the trace. */
  *count(): Work<void> {
    const { trace, isWanted, point } = this;
    if (!isWanted || this.firings) return;
    const firings = new Uint8Array(trace.length);
    for (let step = 0, hit = 0; step < trace.length; step++) {
      const { site, hazard } = trace.spotAt(step);
      if (!hazard && point.sites.includes(site) && this.holdsAt(step))
        firings[step] = Number(isWanted(++hit));
      if (step % STRIDE === STRIDE - 1) yield step / trace.length;
    }
    this.firings = firings;
  }

  /** The step must be at one of its sites. It may move the trace there. */
  firesAt(step: number): boolean {
    return this.firings ? this.firings[step] === 1 : this.holdsAt(step);
  }

  messageAt(step: number, isHex: boolean): string {
    this.trace.seek(step);
    const parts = this.messages.get(this.trace.spot.site) ?? [];
    const textOf = (probe: Probe): string => {
      const { datum, note } = probe.evaluate();
      return datumText(datum, isHex) + (note ? ` (${note})` : "");
    };
    const doubt = this.doubtAt(step);
    return [...parts, doubt ? ` (${doubt})` : ""]
      .map((part) =>
        typeof part === "string" ? part : orElse(() => textOf(part), "(a loop was stopped)"),
      )
      .join("");
  }

  /** Why its condition has no answer at this step, if it has none. It may move the trace there. */
  doubtAt(step: number): string | undefined {
    const answer = this.answerAt(step);
    return typeof answer === "string" ? `the condition has no answer, since ${answer}` : undefined;
  }

  /** A condition that cannot be worked out stops the run, and is not passed over in silence. */
  private holdsAt(step: number): boolean {
    return this.answerAt(step) !== false;
  }

  private answerAt(step: number): boolean | string {
    const condition = this.conditions.get(this.trace.spotAt(step).site);
    if (!condition) return true;
    this.trace.seek(step);
    return orElse(() => {
      const { datum, note } = condition.evaluate();
      return note ?? (datum.kind === "scalar" && datum.value !== 0);
    }, "a loop was stopped");
  }
}

/** Hits count from 1, so 0 makes sense only as a lower bound. */
function hitTest(text: string): (hit: number) => boolean {
  const [, operator = "?", count = ""] =
    /^\s*([<>=%]*)\s*([1-9]\d*|(?<=>.*)0)\s*$/.exec(text) ?? [];
  const test = HIT_TESTS[operator];
  if (test) return (hit) => test(hit, Number(count));
  throw new UsageError(`\`${text}\` is not a hit count. Write one such as 3, >= 3 or % 3.`);
}

function requireQuick(probe: Probe): Probe {
  if (!probe.isSlow) return probe;
  throw new UsageError("A breakpoint cannot take a derivative. Put it in a `let`, or watch it.");
}

function orElse<T>(work: () => T, refused: T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof SourceError) return refused;
    throw error;
  }
}
