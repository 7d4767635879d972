import { snippetsOf } from "../prints/print";
import { unallowedHazards } from "../shader/hazards";
import type { Shader } from "../shader/prepare";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import { covers } from "../text/span";
import { keyOf } from "./claims/claims";
import type { Goal } from "./claims/goal";
import { asDeclared } from "./claims/overrides";
import type { Choice, Verdict } from "./verdict";

/** What the search of one stage, under one choice of overrides, has made of a goal. */
export interface Finding {
  readonly goal: Goal;
  readonly overrides: readonly Choice[];
  /** Why even a search that is complete proves nothing. */
  readonly limit?: string;
  /** Whether one fragment may hide another, which is then not looked at. */
  readonly skipsHidden: boolean;
  /** Whether the first frame was searched, whichever frame the moment is. */
  readonly isInFirstFrame: boolean;
}

const REASONS = {
  pending: "It is still being checked.",
  time: "The time ran out.",
  unreached: "Nothing reaches it.",
  unwitnessed: "It holds wherever it is reached, but no run that reaches it was found.",
  hidden: "Fragments that are hidden behind others were not checked.",
  unseen: "Nothing that shows reaches it.",
  unread: "It could not be read, so nothing was checked.",
};

/** One verdict for each claim, however many stages have it, in the order of the text. */
export function conclude(
  shaders: readonly Shader[],
  findings: readonly Finding[],
  isOver: boolean,
): Verdict[] {
  const byKey = new Map<string, Finding[]>();
  for (const finding of findings) cached(byKey, finding.goal.claim.key, () => []).push(finding);
  const verdicts = [...byKey.values()].map((own) => verdictOf(shaders, own, isOver));
  return [...verdicts, ...passedOver(shaders, byKey)].sort((a, b) => a.span.start - b.span.start);
}

function verdictOf(
  shaders: readonly Shader[],
  findings: readonly Finding[],
  isOver: boolean,
): Verdict {
  const failures = findings.filter(({ goal }) => goal.seeks === "failure");
  const { kind, span, assertion } = at(failures, 0).goal.claim;
  for (const { goal, overrides, isInFirstFrame } of failures) {
    if (!goal.witness) continue;
    const choices = [...overrides, ...goal.witness.choices.map((own) => asDeclared(shaders, own))];
    const witness = { ...goal.witness, choices, ...(isInFirstFrame && { isInFirstFrame }) };
    return { kind, span: goal.span, verdict: "refuted", witness };
  }
  const unknown = (own: readonly Finding[], reason: string, covered: number): Verdict => {
    const wasCutShort = own.some(({ goal }) => goal.isOpen);
    const isPending = wasCutShort && !isOver;
    const said = isPending ? REASONS.pending : reason;
    const where = at(own, 0).goal.span;
    return { kind, span: where, verdict: "unknown", reason: said, covered, isPending, wasCutShort };
  };
  const unproved = failures.filter((finding) => !isCleared(finding));
  if (unproved.length > 0) {
    const reason = unproved.map(({ goal, limit }) => limit ?? goal.doubt).find(Boolean);
    const shares = unproved.map(({ goal, limit }) => (limit ? 0 : Math.min(goal.cleared, 1)));
    return unknown(unproved, reason ?? REASONS.time, Math.min(...shares));
  }
  const skipsHidden = failures.some((finding) => finding.skipsHidden);
  const unreached = skipsHidden ? REASONS.unseen : REASONS.unreached;
  const arrivals = findings.filter(({ goal }) => goal.seeks === "arrival");
  if (assertion === undefined || arrivals.some(({ goal }) => goal.witness))
    return { kind, span, verdict: "proved", ...(skipsHidden && { reason: REASONS.hidden }) };
  // `@assert false` claims that nothing reaches it.
  const [asserted] = snippetsOf([at(at(shaders, 0).assertions, assertion)]);
  if (asserted?.constant && !asserted.constant[0])
    return { kind, span, verdict: "proved", reason: unreached };
  return unknown(arrivals, arrivals.every(isCleared) ? unreached : REASONS.unwitnessed, 1);
}

function isCleared({ goal, limit }: Finding): boolean {
  return goal.isExhausted && !goal.witness && !goal.doubt && !limit;
}

/** The assertions that no search has: those in code that is not run, and those with an error. */
function passedOver(shaders: readonly Shader[], searched: ReadonlyMap<string, unknown>): Verdict[] {
  const shader = at(shaders, 0);
  const { source, assertions } = shader;
  const entries = shaders.map(({ scene }) => `\`${scene.entry}\``).join(" or ");
  const unrun = assertions
    .filter(({ span }) => !searched.has(keyOf(shader, { kind: "assert", span })))
    .map(({ span }) => ({ span, reason: `It is in no code that ${entries} runs.` }));
  const unread = source.annotations
    .filter(
      ({ kind, span }) => kind === "assert" && !assertions.some((own) => covers(span, own.span)),
    )
    .map(({ span, argument }) => ({
      span: argument.text ? argument.span : span,
      reason: REASONS.unread,
    }));
  const verdicts = [...unrun, ...unread].map(
    (own) => ({ ...own, kind: "assert", verdict: "unknown", covered: 0 }) as const,
  );
  return unallowedHazards(source, verdicts);
}
