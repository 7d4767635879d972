import type { Derivative } from "../../ir/code";
import { at } from "../../text/lists";
import type { Machine } from "../evaluator/machine";
import { replay } from "./record";
import type { Trace } from "./trace";

const WHOLE_QUAD = 0b1111;

/** Unwinds a replay that has come far enough. */
class Arrival extends Error {
  constructor(
    readonly machine: Machine,
    readonly mask: number,
  ) {
    super();
  }
}

/**
 * All four lanes as they were at the present step, which takes a replay: a trace keeps only one.
 * Undefined if they were not all there, or if the step is in the midst of a statement.
 */
export function quadAtStep(trace: Trace, derivative: Derivative): Machine | undefined {
  const { traced, step } = trace;
  if (trace.spot.hazard) return undefined;
  let [left, muted] = [0, 0];
  for (let earlier = 0; earlier < step; earlier++) if (!trace.spotAt(earlier).hazard) left++;
  // Helper lanes run only in code that has a derivative.
  const code = { ...traced.code, derivatives: [derivative] };
  try {
    replay({ ...traced, code }, (machine) => ({
      lane: traced.occasion.lane,
      saw: (instruction, mask) => {
        if (instruction.kind === "mute") muted += instruction.by;
        if (instruction.kind !== "site" || muted > 0) return;
        const { kind } = at(traced.sites, instruction.site);
        if (kind !== "quiet" && left-- === 0) throw new Arrival(machine, mask);
      },
    }));
  } catch (error) {
    if (!(error instanceof Arrival)) throw error;
    if (error.mask === WHOLE_QUAD) return error.machine;
  }
  return undefined;
}
