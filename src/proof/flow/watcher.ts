import type { Code, Slot } from "../../ir/code";
import { cached } from "../../text/cached";
import type { Ledger } from "../ledger";
import type { Value } from "../values/value";
import { type Exemption, exemptionOf } from "./exemptions";
import type { State } from "./state";
import type { Apply, Check } from "./steps";

/** Decides whether a check's hazard may happen, which may have to wait for a later `select`. */
export class HazardWatcher {
  private readonly exemptions = new Map<Check, (Exemption | undefined)[]>();
  /** The conditions that may be true, and that a `select` has yet to rule on. */
  private waiting: (Exemption & { readonly step: Check; readonly bad: Value })[] = [];

  constructor(
    private readonly code: Code,
    private readonly state: State,
  ) {}

  get isWaiting(): boolean {
    return this.waiting.length > 0;
  }

  check(step: Check, ledger: Ledger): void {
    const { hazard, span, conditions } = step.check;
    for (const [component, slot] of conditions.entries()) {
      if (!this.mayBeTrue(slot)) continue;
      const exemption = this.exemptionsOf(step)[component];
      if (exemption) this.waiting.push({ ...exemption, step, bad: this.state.get(slot) });
      else ledger.hazard(hazard, span, true);
    }
  }

  /** To be told of each operation that has just run, while any condition is waiting. */
  saw({ operation, to }: Apply, ledger: Ledger): void {
    if (operation.primitive.name !== "select") return;
    const { state } = this;
    for (const { select, condition, outcome, step, bad } of this.waiting) {
      if (select === to && state.where(state.get(condition), outcome, bad).hi > 0)
        ledger.hazard(step.check.hazard, step.check.span, true);
    }
    this.waiting = this.waiting.filter(({ select }) => select !== to);
  }

  /** What no `select` ruled on by the end of a run may happen. */
  finish(ledger: Ledger | undefined): void {
    for (const { step } of this.waiting.splice(0))
      ledger?.hazard(step.check.hazard, step.check.span, true);
  }

  /** The condition may have been worked out before the branch that guards it. */
  private mayBeTrue(slot: Slot): boolean {
    const { state } = this;
    const value = state.get(slot);
    return value.hi > 0 && (state.mark === 0 || state.redone(value, state.patch).hi > 0);
  }

  private exemptionsOf(step: Check): (Exemption | undefined)[] {
    return cached(this.exemptions, step, () =>
      step.check.conditions.map((_, component) => exemptionOf(this.code, step, component)),
    );
  }
}
