import type { HazardKind } from "../ops/builtins/row";
import type { Hazard, VertexId } from "../scene/results";
import type { Component, Input, InvocationId, Pixel } from "../scene/scene";
import type { Span } from "../text/span";

export const DEFAULT_BUDGET_SECONDS = 10;
const LISTED_UNKNOWNS = 5;

/** Where a stage runs once. */
export type Place = { readonly pixel: Pixel } | VertexId | { readonly invocation: InvocationId };

/** An input with a `@range`, set to one of its values. The rest of it may still follow a signal. */
export interface Choice {
  readonly input: Input;
  readonly components: readonly Component[];
}

/** A run in which the CPU engine saw the hazard happen. */
export interface Witness {
  readonly entry: string;
  readonly at: Place;
  readonly choices: readonly Choice[];
  readonly operands: Hazard["operands"];
  /** Set if the scene keeps, and only its first frame is sure to have this run. */
  readonly isInFirstFrame?: boolean;
}

/** About one assertion, or about all the hazards of one kind on one line. */
export type Verdict = { readonly kind: HazardKind; readonly span: Span } & (
  | { readonly verdict: "proved"; readonly reason?: string }
  | { readonly verdict: "refuted"; readonly witness: Witness }
  | {
      readonly verdict: "unknown";
      readonly reason: string;
      /** The share of all runs, over pixels and ranges, in which it is known to hold. */
      readonly covered: number;
      /** Set while the search for it goes on. */
      readonly isPending?: boolean;
      /** Set if more time might decide it. */
      readonly wasCutShort?: boolean;
    }
);

/** When the time runs out on a long shader, its unknown hazards could bury all else. These are the rest. */
export function surplusUnknowns(verdicts: readonly Verdict[]): Verdict[] {
  return verdicts
    .filter(({ kind, verdict }) => verdict === "unknown" && kind !== "assert")
    .slice(LISTED_UNKNOWNS);
}

export function countVerdicts(verdicts: readonly Verdict[]): Record<Verdict["verdict"], number> {
  const counts = { proved: 0, refuted: 0, unknown: 0 };
  for (const { verdict } of verdicts) counts[verdict]++;
  return counts;
}
