import { MAX_HAZARDS } from "../../cpu/evaluator/recorder";
import type { Report } from "../../scene/results";
import type { Moment } from "../../scene/scene";
import type { Shader } from "../../shader/prepare";
import { at } from "../../text/lists";
import type { Span } from "../../text/span";
import type { Ranged } from "../search/ranged";
import type { Witness } from "../verdict";
import { type Claim, keyOf } from "./claims";

const STOPPED_LOOP = "A loop before it was stopped, so what follows is not the shader's own.";
const CROWDED = `One run has ${MAX_HAZARDS} hazards or more, and those after them are not recorded.`;

/** What the search of one stage is given. */
export interface Brief {
  readonly shader: Shader;
  readonly moment: Moment;
  readonly ranged: readonly Ranged[];
  readonly goals: readonly Goal[];
}

/** One run of a stage, which is a witness if something is found in it. */
export type Run = Omit<Witness, "operands">;

/** The goals that a run leaves undecided, each with the reason. */
export type Doubts = ReadonlyMap<Goal, string>;

/** A search for a run that breaks a claim, or for one that gets to an assertion at all. */
export class Goal {
  witness?: Witness;
  /** The share of all runs that is known to hold no such run. */
  cleared = 0;
  /** Why some runs can never be cleared. */
  doubt?: string;
  /** Whether every run has been accounted for. Only this, and never a sum of shares, proves. */
  isExhausted = false;
  /** Where it was found, or was last suspected. */
  span: Span;

  constructor(
    readonly claim: Claim,
    readonly seeks: "failure" | "arrival",
  ) {
    this.span = claim.span;
  }

  get isOpen(): boolean {
    return !this.witness && !this.isExhausted;
  }

  /** Learns from one run on the CPU engine. Gives the reason if that run leaves it undecided. */
  learn(shader: Shader, report: Report, run: Run): string | undefined {
    const { key, assertion = 0, loopsBefore, isFed } = this.claim;
    const { hazards = [], cappedLoops, prints, followsStop } = report;
    if (!this.isOpen) return undefined;
    if (isFed && followsStop) {
      this.doubt ??= STOPPED_LOOP;
      return STOPPED_LOOP;
    }
    const isAfterStop = cappedLoops.some((loop) => isFed || loopsBefore.has(loop));
    // Intervals can still clear a run that is merely crowded, but never one that is stopped.
    if (isAfterStop) this.doubt ??= STOPPED_LOOP;
    if (this.seeks === "arrival") {
      if (at(prints, assertion).values.length > 0) this.witness = { ...run, operands: [] };
      return isAfterStop ? STOPPED_LOOP : undefined;
    }
    const index = hazards.findIndex((hazard) => keyOf(shader, hazard) === key);
    const firstStop = hazards.findIndex(({ kind }) => kind === "loop-limit");
    const hazard = !isAfterStop || index <= firstStop ? hazards[index] : undefined;
    if (hazard) [this.witness, this.span] = [{ ...run, operands: hazard.operands }, hazard.span];
    if (isAfterStop) return STOPPED_LOOP;
    return hazards.length >= MAX_HAZARDS ? CROWDED : undefined;
  }

  /** Takes what `learn` gave for a run that will not be looked at again. Tells whether it is clear. */
  accountFor(doubt: string | undefined): boolean {
    this.doubt ??= doubt;
    return this.isOpen && doubt === undefined;
  }
}

/** Has every goal learn from one run. */
export function learnFrom({ shader, goals }: Brief, report: Report, run: Run): Doubts {
  const doubts = new Map<Goal, string>();
  for (const goal of goals) {
    const doubt = goal.learn(shader, report, run);
    if (doubt) doubts.set(goal, doubt);
  }
  return doubts;
}

export function goalsOf(claims: readonly Claim[]): Goal[] {
  return claims.flatMap((claim) => [
    new Goal(claim, "failure"),
    ...(claim.kind === "assert" ? [new Goal(claim, "arrival")] : []),
  ]);
}
