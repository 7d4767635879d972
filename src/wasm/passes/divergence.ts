import type { Slot } from "../../ir/code";
import type { Lifetimes } from "./lifetimes";
import type { Label, Step, Steps, Value } from "./steps";

/** A block, or an arm of a branch that lanes disagree on. Lanes may be waiting at its end. */
interface Enclosure {
  readonly step: Step;
  readonly end: number;
  /** Where the outermost loop inside it starts, while that loop is being visited. */
  loopStart?: number;
}

/**
 * Finds where the lanes of a quad can part. Elsewhere a branch is a plain jump, and an assignment
 * needs a mask only if a waiting lane will want the old value.
 */
export class Divergence {
  /** Assignments that must spare waiting lanes, and other steps that may have lanes waiting. */
  readonly masked = new Set<Step>();
  /** Blocks and branches that some lanes leave by an exit, and do not come out of. */
  readonly leaky = new Set<Step>();
  private readonly varying = new Set<Value>();
  /** For a block, the position from which lanes may be waiting at its end. */
  private readonly waitsFrom = new Map<Label, number>();
  private readonly enclosures: Enclosure[] = [];

  /** In a routine that is called, lanes may be waiting from the start. */
  constructor(
    steps: Steps,
    private readonly lifetimes: Lifetimes,
    private readonly resident: ReadonlySet<Slot>,
    private readonly isCalled: boolean,
  ) {
    for (let before = -1; before !== this.findings();) {
      before = this.findings();
      this.visit(steps);
    }
  }

  /** Whether all four lanes always hold the same, even those that are not running. */
  isUniform(value: Value): boolean {
    return !this.varying.has(value) && !this.isResident(value);
  }

  isResident({ slot, isSteady }: Value): boolean {
    return slot !== undefined && !isSteady && this.resident.has(slot);
  }

  /** Whether lanes may be waiting at the end of a block, by this position. */
  hasWaiting(label: Label, position = Infinity): boolean {
    const from = this.waitsFrom.get(label);
    return from !== undefined && from <= position;
  }

  /** It changes whenever a value is found to vary, or lanes to wait at a block, or from earlier on. */
  private findings(): number {
    const positions = [...this.waitsFrom.values()].reduce((sum, from) => sum + 1e9 - from, 0);
    return this.varying.size + positions;
  }

  private visit(steps: Steps): void {
    for (const step of steps) {
      const { start, end } = this.lifetimes.of(step);
      if (step.kind === "if") {
        for (const arm of [step.then, step.otherwise]) {
          if (step.from.every((value) => this.isUniform(value))) this.visit(arm);
          else this.enclose({ step, end: this.lifetimes.of(arm).end }, arm);
        }
      } else if (step.kind === "block") this.enclose({ step, end }, step.body);
      else if (step.kind === "loop") {
        const outside = this.enclosures.filter(({ loopStart }) => loopStart === undefined);
        for (const enclosure of outside) enclosure.loopStart = start;
        this.visit(step.body);
        for (const enclosure of outside) enclosure.loopStart = undefined;
      } else if (step.kind === "exit" || step.kind === "guard") this.leave(step, step.label, start);
      else this.compute(step, start);
    }
  }

  private enclose(enclosure: Enclosure, body: Steps): void {
    this.enclosures.push(enclosure);
    this.visit(body);
    this.enclosures.pop();
  }

  private waitsAt({ step }: Enclosure, position: number): boolean {
    return step.kind !== "block" || this.hasWaiting(step.label, position);
  }

  private leave(exit: Step, label: Label, position: number): void {
    const depth = this.enclosures.findLastIndex(
      ({ step }) => step.kind === "block" && step.label === label,
    );
    const crossed = this.enclosures.slice(depth + 1);
    for (const { step } of crossed) this.leaky.add(step);
    // A guard counts each lane's own passes.
    if (exit.kind === "exit" && !crossed.some((one) => this.waitsAt(one, position))) return;
    this.masked.add(exit);
    const from = this.enclosures[depth]?.loopStart ?? position;
    this.waitsFrom.set(label, Math.min(this.waitsFrom.get(label) ?? from, from));
  }

  private compute(step: Step, position: number): void {
    const nearest = this.enclosures.findLast((one) => this.waitsAt(one, position));
    const [target] = step.to;
    const life = target && !this.isResident(target) && this.lifetimes.values.get(target);
    const isMasked =
      step.kind === "assign" && life
        ? nearest !== undefined && nearest.end <= life.end && life.start < position
        : nearest !== undefined || this.isCalled;
    if (isMasked) this.masked.add(step);
    if (!this.keepsLanesAlike(step) || !step.from.every((value) => this.isUniform(value)))
      for (const value of step.to) this.varying.add(value);
  }

  private keepsLanesAlike(step: Step): boolean {
    if (step.kind === "assign") return !this.masked.has(step);
    if (step.kind === "load") return step.isSteady;
    if (step.kind === "access") return step.access.kind !== "atomic";
    return step.kind === "apply" || step.kind === "copy";
  }
}
