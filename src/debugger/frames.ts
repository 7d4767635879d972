import type { Spot } from "../cpu/trace/spots";
import type { Binding } from "../ir/context";
import type { Site } from "../ir/sites";
import type { Value } from "../language/program";
import type { Span } from "../text/span";

/** One function that is running at a step. */
export interface Frame {
  readonly site: Site;
  /** What it is at: a statement, a hazard, or the call that it is making. */
  readonly span: Span;
}

/** Innermost first. */
export function framesOf(spot: Spot): Frame[] {
  const { site, hazard } = spot;
  const end = { ...site.span, start: site.span.end - 1 };
  const frames = [{ site, span: hazard?.span ?? (site.kind === "return" ? end : site.span) }];
  for (let { caller } = spot.path; caller?.spot.site.owner; caller = caller.spot.path.caller)
    frames.push({ site: caller.spot.site, span: caller.span });
  return frames;
}

/** Whether its name, written at the site, would mean this very declaration. */
export function isVisible(value: Value, { from: { scope, offset } }: Site): boolean {
  return !scope.faultOf(value.name, offset) && scope.find(value.name, offset) === value;
}

/** The parameters and locals that are declared, in scope and not shadowed, in source order. */
export function localsAt(site: Site): [Value, Binding | undefined][] {
  return [...(site.owner?.locals ?? [])].filter(([value]) => isVisible(value, site));
}
