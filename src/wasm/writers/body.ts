import { EACH_LANE } from "../../cpu/shading";
import type { Derivative } from "../../ir/code";
import { at } from "../../text/lists";
import type { Wasm } from "../assembler/encoding";
import type { FunctionWriter, Local, Target } from "../assembler/function";
import { call, f32x4, i32, noLane, v128 } from "../assembler/instructions";
import type { Compilation } from "../compile";
import { primitiveWriter } from "../forms/primitives";
import { Divergence } from "../passes/divergence";
import { Lifetimes } from "../passes/lifetimes";
import type { Step, StepOf, Steps } from "../passes/steps";
import { loadSlots, storeSlots, writeAccess } from "./accesses";
import { Barriers } from "./barriers";
import { GuardWriter } from "./guards";
import { Lanes } from "./lanes";
import { Registers } from "./registers";

/** How one quad's run of an entry point is joined to the code round it. */
export interface Quad {
  /** The lanes that count. */
  readonly lanes: Wasm;
  /** Whether to stop, and not finish, once every lane has been discarded. */
  readonly canAbandon?: boolean;
  /** Asked only for the scalars of the parameters that are used. */
  argument(index: number): Wasm;
  /** Not reached if the quad is waiting at a barrier. */
  finish(outcome: Outcome): void;
}

export interface Outcome {
  /** Good only in the lanes that are still live. */
  readonly results: readonly Wasm[];
  readonly live: Wasm;
  /** The lanes in which a loop was stopped. */
  readonly capped: Wasm;
}

/** Writes the steps of one function: an entry point, a routine that is called, or the setup. */
export class BodyWriter {
  readonly guards: GuardWriter;
  private readonly lifetimes: Lifetimes;
  private readonly divergence: Divergence;
  private readonly registers: Registers;
  private readonly lanes: Lanes;
  private readonly barriers?: Barriers;
  private readonly apply: ReturnType<typeof primitiveWriter>;
  private readonly frame: Wasm;
  /** The counts of the loops being written. */
  private readonly passes: Local[] = [];

  constructor(
    private readonly compilation: Compilation,
    private readonly writer: FunctionWriter,
    private readonly steps: Steps,
    entering: Wasm,
    private readonly entry?: { readonly quad: Quad; readonly end: Target },
  ) {
    const { module, layout, flat, guards, stoppedAt } = compilation;
    const writing = { module, writer };
    const frame = (this.frame = stoppedAt
      ? writer.hold(i32.load(layout.frame), "i32")
      : i32.const(0));
    const lifetimes = (this.lifetimes = new Lifetimes(steps));
    this.divergence = new Divergence(steps, lifetimes, flat.resident, !entry);
    this.registers = new Registers(writing, layout, frame, lifetimes, this.divergence);
    if (entry && stoppedAt)
      this.barriers = new Barriers(writing, lifetimes, frame, stoppedAt, entry.end);
    this.guards = new GuardWriter(writing, guards, layout, frame);
    this.lanes = new Lanes(writer, this.divergence, entering, this.writeSteps, this.barriers);
    this.apply = primitiveWriter(writing);
  }

  write(): void {
    this.writeSteps(this.steps);
    this.registers.advanceTo(Infinity);
  }

  private get live(): Wasm {
    return v128.load(this.compilation.layout.live, this.frame);
  }

  private readonly writeSteps = (steps: Steps): void => {
    const write = (step: Step): void => {
      this.registers.advanceTo(this.lifetimes.of(step).start);
      this.writer.scope(() => {
        const results = this.compute(step);
        for (const [index, code] of results.entries()) this.registers.set(at(step.to, index), code);
      });
    };
    if (this.barriers) this.barriers.seekThrough(steps, write);
    else steps.forEach(write);
  };

  /** Gives the code for each value that the step writes. */
  private compute(step: Step): Wasm[] {
    const { compilation, writer, registers, frame } = this;
    const { layout } = compilation;
    const mask = this.lanes.mask.get;
    const maskIfNeeded = this.divergence.masked.has(step) ? mask : undefined;
    const operands = step.from.map(registers.operand);
    const first = operands[0]?.code ?? [];
    const table = (base: number, start: Wasm) => ({
      base: layout.slot(base),
      start,
      offset: at(operands, 0),
      shift: 4,
    });
    switch (step.kind) {
      case "apply":
        return [this.apply(step.primitive, operands)];
      case "copy":
        return [first];
      case "assign":
        return [maskIfNeeded ? v128.select(mask, first, registers.get(at(step.to, 0))) : first];
      case "load":
        return [loadSlots(table(step.base, step.isSteady ? i32.const(0) : frame))];
      case "store":
        storeSlots(writer, table(step.base, frame), at(operands, 1).code, maskIfNeeded);
        return [];
      case "access": {
        const start = i32.load(layout.memories + step.access.memory * 4);
        return writeAccess({ writer, start, mask, live: this.live }, step, operands);
      }
      case "derivative":
        return [differentiated(step.derivative, first, maskIfNeeded)];
      default:
        this.control(step, first);
        return [];
    }
  }

  private control(step: Step, condition: Wasm): void {
    const { compilation, writer, lanes, guards } = this;
    const { start, end } = this.lifetimes.of(step);
    switch (step.kind) {
      case "if":
        lanes.branch(step, condition, end);
        break;
      case "block":
        lanes.block(step, end);
        break;
      case "exit":
        lanes.exit(step, start);
        break;
      case "loop":
        this.passes.push(writer.variable(i32.const(0), "i32"));
        writer.loop((again) => {
          this.writeSteps(step.body);
          writer.jump(again);
        });
        this.passes.pop();
        break;
      case "guard":
        guards.count(
          step.loop,
          at(this.passes, this.passes.length - 1),
          lanes.mask.get,
          (stopped) => {
            lanes.send(step.label, stopped);
            lanes.skipIfIdle(start);
          },
        );
        break;
      case "call":
        guards.save();
        writer.emit(call(compilation.functionFor(step.routine), lanes.mask.get));
        guards.restore();
        break;
      case "discard":
        this.discard();
        break;
      case "mute":
        guards.mute(step.by);
        break;
      case "barrier":
        this.barriers?.wait(start);
        break;
      case "begin":
        this.begin(step);
        break;
      case "end":
        this.finish(step.from.map(this.registers.get));
        break;
      default:
    }
  }

  private begin({ to, indices }: StepOf<"begin">): void {
    if (!this.entry) return;
    const { quad } = this.entry;
    this.writer.emit(v128.store(this.compilation.layout.live, quad.lanes, this.frame));
    for (const [position, value] of to.entries())
      this.registers.set(value, quad.argument(at(indices, position)));
  }

  /** A discarded lane goes on as a helper, whose work nothing sees, while any other is live. */
  private discard(): void {
    const { compilation, writer, entry } = this;
    const live = writer.hold(v128.andNot(this.live, this.lanes.mask.get));
    writer.emit(v128.store(compilation.layout.live, live, this.frame));
    if (!entry?.quad.canAbandon) return;
    writer.when(noLane(live), () => {
      this.guards.clear(compilation.hasMutes);
      writer.jump(entry.end);
    });
  }

  private finish(results: readonly Wasm[]): void {
    this.entry?.quad.finish({ results, live: this.live, capped: this.guards.blamed });
    this.guards.clear(this.compilation.hasMutes);
  }
}

/** Where a neighbour is not running, the slope is 0. */
function differentiated({ axis, fine }: Derivative, from: Wasm, mask?: Wasm): Wasm {
  const step = axis === "x" ? 1 : 2;
  const firsts = EACH_LANE.map((lane) => (fine ? lane & ~step : 0));
  const seconds = firsts.map((lane) => lane + step);
  const pick = (vector: Wasm, lanes: number[]): Wasm => v128.shuffle(vector, vector, lanes);
  const slope = f32x4.sub(pick(from, seconds), pick(from, firsts));
  return mask ? v128.and(slope, v128.and(pick(mask, firsts), pick(mask, seconds))) : slope;
}
