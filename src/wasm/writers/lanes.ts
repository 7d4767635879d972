import type { Wasm } from "../assembler/encoding";
import type { FunctionWriter, Local, Target } from "../assembler/function";
import { anyLane, i32x4, noLane, v128 } from "../assembler/instructions";
import type { Divergence } from "../passes/divergence";
import { type Label, type Step, type StepOf, type Steps, anyStep } from "../passes/steps";
import { type Barriers, isBarrier } from "./barriers";

/** An arm this short costs less to run for no lanes than a jump costs to foresee wrongly. */
const SHORT_ARM = 10;
const SLOW_PRIMITIVES = /^(a?(sin|cos|tan)h?|atan2|exp2?|log2?|pow|.*[sS]qrt|div|rem)$/;

interface Open {
  /** Absent for the arm of a branch. */
  readonly label?: Label;
  readonly end: Target;
  /** Gathers the lanes that have left for its end, unless they are sure to be all that came in. */
  readonly arrived?: Local;
}

/** Writes control flow for lanes that can part. Steps run only while some lane is on. */
export class Lanes {
  readonly mask: Local;
  private readonly open: Open[] = [];

  constructor(
    private readonly writer: FunctionWriter,
    private readonly divergence: Divergence,
    entering: Wasm,
    private readonly write: (steps: Steps) => void,
    private readonly barriers?: Barriers,
  ) {
    this.mask = writer.variable(entering);
  }

  block(step: StepOf<"block">, end: number): void {
    const { writer, divergence, mask } = this;
    const { label, body } = step;
    const [gathers, isLeaky] = [divergence.hasWaiting(label), divergence.leaky.has(step)];
    const kept = gathers ? writer.variable(isLeaky ? v128.zero : mask.get) : undefined;
    writer.block((target) => {
      this.within({ label, end: target, arrived: isLeaky ? kept : undefined }, body);
    });
    if (!kept) return;
    writer.set(mask, isLeaky ? v128.or(mask.get, kept.get) : kept.get);
    if (isLeaky) this.skipIfIdle(end);
  }

  branch(step: StepOf<"if">, condition: Wasm, end: number): void {
    const { writer, mask } = this;
    const { then, otherwise } = step;
    if (step.from.every((value) => this.divergence.isUniform(value))) {
      const arm = (steps: Steps) => (): void => {
        this.write(steps);
      };
      writer.when(this.testFor(then, i32x4.lane(condition, 0)), arm(then), arm(otherwise));
      return;
    }
    const isLeaky = this.divergence.leaky.has(step);
    const waits = !!this.barriers && anyStep([step], isBarrier);
    const entering = writer.hold(mask.get);
    const others = writer.hold(v128.andNot(entering, condition));
    const through = writer.variable(otherwise.length > 0 ? v128.zero : others);
    for (const [arm, lanes] of [
      [then, v128.and(entering, condition)],
      [otherwise, others],
    ] as const) {
      if (arm === otherwise && arm.length === 0) continue;
      writer.set(mask, lanes);
      this.arm(arm, waits);
      if (isLeaky && arm.at(-1)?.kind !== "exit")
        writer.set(through, v128.or(through.get, mask.get));
    }
    writer.set(mask, isLeaky ? through.get : entering);
    if (isLeaky) this.skipIfIdle(end);
  }

  exit(step: StepOf<"exit">, position: number): void {
    const { writer, mask } = this;
    if (!this.divergence.masked.has(step)) {
      writer.jump(this.blockAt(step.label).end);
      return;
    }
    this.send(step.label, mask.get);
    writer.jump(this.nearestWaiting(position).end);
  }

  /** Has some of the running lanes wait at the end of a block. */
  send(label: Label, lanes: Wasm): void {
    const { writer, mask } = this;
    const { arrived } = this.blockAt(label);
    if (arrived) writer.set(arrived, v128.or(arrived.get, lanes));
    writer.set(mask, lanes === mask.get ? v128.zero : v128.andNot(mask.get, lanes));
  }

  skipIfIdle(position: number): void {
    this.writer.jump(this.nearestWaiting(position).end, noLane(this.mask.get));
  }

  private arm(steps: Steps, waits: boolean): void {
    const last = steps.at(-1);
    const work = last?.kind === "exit" ? steps.slice(0, -1) : steps;
    if (!waits && work.length <= SHORT_ARM && work.every(isQuick)) {
      this.write(work);
      if (last?.kind === "exit") this.send(last.label, this.mask.get);
      return;
    }
    this.writer.when(this.testFor(steps, anyLane(this.mask.get)), (end) => {
      this.within({ end }, steps);
    });
  }

  private testFor(arm: Steps, test: Wasm): Wasm {
    return this.barriers?.testFor(arm, test) ?? test;
  }

  private within(open: Open, steps: Steps): void {
    this.open.push(open);
    this.write(steps);
    this.open.pop();
  }

  private blockAt(label: Label): Open {
    return this.innermost((open) => open.label === label);
  }

  private nearestWaiting(position: number): Open {
    return this.innermost(({ label }) => !label || this.divergence.hasWaiting(label, position));
  }

  private innermost(test: (open: Open) => boolean): Open {
    const found = this.open.findLast(test);
    if (!found) throw new Error("Lanes have left for a block that is not open.");
    return found;
  }
}

function isQuick(step: Step): boolean {
  if (step.kind === "apply") return !SLOW_PRIMITIVES.test(step.primitive.name);
  return step.kind === "copy" || step.kind === "assign";
}
