import type { Work } from "../cpu/work";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import type { Amplifier, ErrorSource } from "./cause";
import { classify } from "./classify";
import type { ImaginedGpu, Site, Trial } from "./imagined-gpu";
import { type Step, Tape } from "./tape";
import { type Pair, greatest, trailTo } from "./trail";

/** Something to run again and again on an imagined GPU. */
export interface Experiment {
  readonly gpu: ImaginedGpu;
  /** Given a tape, it also says how each value came about. */
  run(tape?: Tape): { readonly values: readonly number[]; readonly steps: readonly Step[] };
  /** How much it matters that a value is one of these and not the other. */
  gap(a: number, b: number): number;
}

/** A trial that moves the result, in which as little as could be found strays. */
export interface Witness {
  readonly trial: Trial;
  readonly source: Site;
}

/** A rounding goes the other way in one trial out of three, so this many seldom miss it. */
const TRIALS = 16;
/** A hash can land near its old value by chance, so one trial does not clear a source. */
const RETRIALS = 3;
/** A source is to blame if it does this much of what all of them together do. */
const FAIR_SHARE = 1 / 4;

/** Looks for errors that move the result by more than `least`. It yields after each run. */
export function* findWitness(
  experiment: Experiment,
  least: number,
  isWild = false,
): Work<Witness | undefined> {
  const { gpu } = experiment;
  gpu.trial = undefined;
  const exact = experiment.run().values;
  function* moves(trial: Trial): Work<number> {
    yield 0;
    gpu.trial = trial;
    const { values } = experiment.run();
    return Math.max(...values.map((value, index) => experiment.gap(at(exact, index), value)));
  }

  let [seed, most, sites] = [0, 0, [] as Site[]];
  for (let own = 0; own < TRIALS && most * FAIR_SHARE <= least; own++) {
    gpu.met.clear();
    const moved = yield* moves({ seed: own, isWild });
    if (moved > most) [seed, most, sites] = [own, moved, [...gpu.met]];
  }
  if (most <= least) return undefined;

  // The latest source that is enough is the one nearest to the amplifier. An earlier one, such as
  // a sine whose result is hashed, is no more to blame than any other arithmetic.
  const enough = most * FAIR_SHARE;
  function* sufficing(some: readonly Site[]): Work<Trial | undefined> {
    for (let own = seed; own < seed + RETRIALS; own++) {
      const trial = { seed: own, isWild, sites: new Set(some) };
      if ((yield* moves(trial)) > enough) return trial;
    }
    return undefined;
  }
  // A binary search, for the last `from` at which the sites from there on suffice.
  let [from, past] = [0, sites.length];
  let trial: Trial = { seed, isWild, sites: new Set(sites) };
  while (past - from > 1) {
    const middle = (from + past) >> 1;
    const fewer = yield* sufficing(sites.slice(middle));
    if (fewer) [from, trial] = [middle, fewer];
    else past = middle;
  }
  const source = at(sites, from);
  return { source, trial: (yield* sufficing([source])) ?? trial };
}

/** Runs the witness beside the reference, and follows its error from the result back to its source. */
export function traceWitness(
  experiment: Experiment,
  witness: Witness,
): { kind: Amplifier; span: Span; source: ErrorSource } | undefined {
  const { gpu } = experiment;
  const tapes = [new Tape(), new Tape()] as const;
  gpu.trial = undefined;
  const exact = experiment.run(tapes[0]);
  gpu.trial = witness.trial;
  const strayed = experiment.run(tapes[1]);
  const worst =
    greatest([...exact.values.keys()], (index) =>
      experiment.gap(at(exact.values, index), at(strayed.values, index)),
    ) ?? 0;
  const end: Pair = [at(exact.steps, worst), at(strayed.steps, worst)];
  const trail = trailTo(end, tapes, (primitive) => gpu.exact.get(primitive) ?? primitive);
  const start = trail[0]?.[0].instruction;
  const origin = start?.kind === "apply" ? start.origin : undefined;
  const source: Site = origin && witness.trial.sites?.has(origin) ? origin : witness.source;
  const amplifier = classify(trail, source);
  return amplifier && { ...amplifier, source: { name: source.name, span: source.span } };
}
