import type { CallPath, Spot } from "../cpu/trace/spots";
import type { Trace } from "../cpu/trace/trace";
import type { Work } from "../cpu/work";
import type { Site } from "../ir/sites";
import type { Hazard } from "../scene/results";
import { cached } from "../text/cached";
import { type Breakpoint, STRIDE } from "./breakpoint";

/** How far a move goes if nothing stops it sooner. */
export type Extent = "into" | "over" | "out" | "all";

export interface Journey {
  readonly direction: 1 | -1;
  readonly extent: Extent;
  /** Set at the start, where the first step is yet to be tried. */
  readonly includesPresent?: boolean;
}

export interface Rules {
  readonly breakpoints: readonly Breakpoint[];
  stopsAt(hazard: Hazard): boolean;
  /** Whether a site is the user's own code. Steps pass through what was generated. */
  isShown(site: Site): boolean;
  log(breakpoint: Breakpoint, step: number): void;
  isPaused(): boolean;
}

export type Arrival =
  | { readonly reason: "step" | "exception" | "pause" | "start" | "end" }
  | { readonly reason: "breakpoint"; readonly ids: readonly number[] };

/** Moves the trace to the next place to stop, in either direction. */
export function* travel(trace: Trace, journey: Journey, rules: Rules): Work<Arrival> {
  const { direction, extent, includesPresent } = journey;
  const from = trace.step;
  const isGoal = goalOf(trace.spot, extent);
  const bySite = new Map<Site, Breakpoint[]>();
  for (const breakpoint of rules.breakpoints) {
    for (const progress of breakpoint.count()) {
      if (rules.isPaused()) return arrive(trace, from, { reason: "pause" });
      yield progress;
    }
    for (const site of breakpoint.point.sites) cached(bySite, site, () => []).push(breakpoint);
  }

  let latest = from;
  const first = includesPresent ? from : from + direction;
  for (let step = first; step >= 0 && step < trace.length; step += direction) {
    if ((step - first) % STRIDE === direction * (STRIDE - 1)) {
      yield step / trace.length;
      if (rules.isPaused()) return arrive(trace, latest, { reason: "pause" });
    }
    const { site, hazard, path } = trace.spotAt(step);
    if (hazard && rules.stopsAt(hazard)) return arrive(trace, step, { reason: "exception" });
    if (hazard || !rules.isShown(site)) continue;
    latest = step;
    const ids = firedAt(step, bySite.get(site), direction, rules);
    if (ids) return arrive(trace, step, { reason: "breakpoint", ids });
    if (isGoal(path)) return arrive(trace, step, { reason: "step" });
  }
  return arrive(trace, latest, { reason: direction > 0 ? "end" : "start" });
}

/** Two calls in one statement have different paths, so stepping over the first skips the second. */
function goalOf({ path }: Spot, extent: Extent): (path: CallPath) => boolean {
  if (extent === "into" || extent === "all") return () => extent === "into";
  const goals = new Set(extent === "over" ? [path] : []);
  for (let { caller } = path; caller; caller = caller.spot.path.caller) goals.add(caller.spot.path);
  return (own) => goals.has(own);
}

/** Messages are logged only on the way forwards, so that they read in the order of the run. */
function firedAt(
  step: number,
  breakpoints: readonly Breakpoint[] | undefined,
  direction: 1 | -1,
  rules: Rules,
): number[] | undefined {
  if (!breakpoints) return undefined;
  const fired = breakpoints.filter((own) => (direction > 0 || !own.isLog) && own.firesAt(step));
  for (const breakpoint of fired) if (breakpoint.isLog) rules.log(breakpoint, step);
  const ids = fired.flatMap(({ id, isLog }) => (isLog ? [] : id));
  return ids.length > 0 ? ids : undefined;
}

function arrive(trace: Trace, step: number, arrival: Arrival): Arrival {
  trace.seek(step);
  return arrival;
}
