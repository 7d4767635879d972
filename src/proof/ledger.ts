import type { Body, Code, Instruction } from "../ir/code";
import { bodiesOf } from "../ir/effects";
import type { HazardKind } from "../ops/builtins/row";
import type { Interval } from "../ops/primitive";
import { EMPTY, join, whole } from "../ops/scalar/interval";
import { concreteScalar, scalarsOf } from "../ops/types";
import type { Prints } from "../prints/collect";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import type { BranchFinding, ClampFinding, Findings, HazardFinding } from "./findings";

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

interface Hits {
  readonly value: Interval[];
  isReached: boolean;
}

/** The places of one code that are reported on, and what runs have shown of each. */
export class Ledger {
  private readonly hazards = new Map<Span, Map<HazardKind, Writable<HazardFinding>>>();
  private readonly branches = new Map<Span, Writable<BranchFinding>>();
  private readonly clamps = new Map<Span, Writable<ClampFinding>>();
  private readonly wholes: readonly (readonly Interval[])[];
  private hits: Hits[] = [];

  constructor(
    code: Code,
    private readonly prints: Prints,
  ) {
    this.wholes = [...prints.prints, ...prints.assertions].map(({ type }) =>
      scalarsOf(type).map((scalar) => whole(concreteScalar(scalar))),
    );
    const seen = new Set<Body>();
    const visit = (body: Body): void => {
      if (seen.has(body)) return;
      seen.add(body);
      for (const instruction of body) {
        this.enlist(instruction);
        bodiesOf(instruction).forEach(visit);
      }
    };
    visit(code.body);
    this.clear();
  }

  clear(): void {
    this.setAll(false);
  }

  /** Takes everything to be possible. */
  giveUp(): void {
    this.setAll(true);
  }

  print(index: number, value: readonly Interval[]): void {
    const hits = at(this.hits, index);
    hits.isReached = true;
    for (const [scalar, { lo, hi, nan }] of value.entries())
      hits.value[scalar] = join(at(hits.value, scalar), { lo, hi, nan });
  }

  hazard(kind: HazardKind, span: Span, mayHappen: boolean): void {
    const finding = this.hazards.get(span)?.get(kind);
    if (finding) finding.mayHappen ||= mayHappen;
  }

  branch(span: Span, mayBeTrue: boolean, mayBeFalse: boolean): void {
    const finding = this.branches.get(span);
    if (!finding) return;
    finding.mayBeTrue ||= mayBeTrue;
    finding.mayBeFalse ||= mayBeFalse;
  }

  clamp(span: Span, components: readonly (readonly Interval[])[]): void {
    const finding = this.clamps.get(span);
    if (!finding) return;
    for (const operands of components) {
      const [value, low, high] = [at(operands, 0), at(operands, 1), at(operands, 2)];
      finding.mayBeLow ||= value.lo <= low.hi;
      // Limits that are the wrong way round give the high one.
      finding.mayBeHigh ||= value.hi >= high.lo || low.hi > high.lo;
      finding.mayPass ||=
        (value.hi > low.lo && value.lo < high.hi) || operands.some(({ nan }) => nan);
    }
  }

  findings(): Findings {
    const { hits } = this;
    const { length } = this.prints.prints;
    return {
      prints: hits.slice(0, length),
      assertions: hits.slice(length),
      hazards: [...this.hazards.values()].flatMap(copies),
      branches: copies(this.branches),
      clamps: copies(this.clamps),
    };
  }

  private enlist(instruction: Instruction): void {
    const { kind } = instruction;
    const span = "span" in instruction && instruction.span;
    if (!span) return;
    const hazard = (kind: HazardKind): void => {
      cached(this.hazards, span, () => new Map()).set(kind, { kind, span, mayHappen: false });
    };
    if (kind === "check") hazard(instruction.hazard);
    if (kind === "guard") hazard("loop-limit");
    if (kind === "derivative") hazard("domain");
    if (kind === "if") this.branches.set(span, { span, mayBeTrue: false, mayBeFalse: false });
    if (kind === "clamp")
      this.clamps.set(span, { span, mayBeLow: false, mayBeHigh: false, mayPass: false });
  }

  private setAll(may: boolean): void {
    this.hits = this.wholes.map((wholes) => ({
      value: wholes.map((all) => (may ? all : EMPTY)),
      isReached: may,
    }));
    for (const kinds of this.hazards.values())
      for (const hazard of kinds.values()) hazard.mayHappen = may;
    for (const branch of this.branches.values()) branch.mayBeTrue = branch.mayBeFalse = may;
    for (const clamp of this.clamps.values())
      clamp.mayBeLow = clamp.mayBeHigh = clamp.mayPass = may;
  }
}

function copies<Finding>(findings: ReadonlyMap<unknown, Finding>): Finding[] {
  return [...findings.values()].map((finding) => ({ ...finding }));
}
