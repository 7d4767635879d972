import type { Hazard } from "../../scene/results";
import { at } from "../../text/lists";
import type { Machine, Observer } from "../evaluator/machine";
import { Reference } from "../evaluator/reference";
import type { Batch } from "../shading";
import type { Occasion } from "../stage";
import { Trace } from "./trace";
import { type TracedCode, traceableCode } from "./traced-code";
import { type TraceLimits, Tracer } from "./tracer";

/** A step takes 8 bytes and so does a change, which makes 176 MB at most. */
export const TRACE_LIMITS: TraceLimits = { steps: 2_000_000, changes: 20_000_000 };

/** Runs the invocation again, and records it. A hazard that `counts` refuses gets no step. */
export function recordTrace(
  occasion: Occasion,
  counts: (hazard: Hazard) => boolean = () => true,
  limits = TRACE_LIMITS,
): Trace {
  const traced = traceableCode(occasion);
  const tracers: Tracer[] = [];
  const batch = replay(traced, (machine, { memories }) =>
    at(tracers, tracers.push(new Tracer(traced, machine, memories, limits)) - 1),
  );
  const { recorder, spots, steps, changes, state, cutBy } = at(tracers, 0);
  const isKept = at(batch.masks, occasion.quad) & (1 << occasion.lane);
  const hazards = recorder.hazards(isKept ? traced.code.result : []).filter(counts);

  // Whether a hazard counts is known only now. The step after one that does not takes its changes.
  const counted = new Set(hazards);
  let kept = 0;
  for (let index = 0; index < steps.length; index += 2) {
    const { hazard } = at(spots.all, steps.get(index));
    if (hazard && !counted.has(hazard)) continue;
    steps.set(kept++, steps.get(index));
    steps.set(kept++, steps.get(index + 1));
  }
  steps.length = kept;
  const cut = cutBy && { by: cutBy, limit: limits[cutBy] };
  return new Trace(traced, { spots: spots.all, steps, changes, hazards, cut }, state);
}

/** Shades a copy of the occasion's batch, with an observer on its quad. */
export function replay(
  { code, bindings, occasion }: Pick<TracedCode, "code" | "bindings" | "occasion">,
  observe: (machine: Machine, shading: Reference) => Observer,
): Batch {
  const { masks, results } = occasion.batch;
  const batch = { ...occasion.batch, masks: masks.slice(), results: results.slice() };
  const shading = new Reference(code, bindings);
  shading.shade(batch, (quad, machine) =>
    quad === occasion.quad ? observe(machine, shading) : undefined,
  );
  return batch;
}
