import type { Instruction, Slot } from "../../ir/code";
import type { Binding } from "../../ir/context";
import { type Watch, lowerWatch } from "../../ir/lower-watch";
import type { Site } from "../../ir/sites";
import type { Expression } from "../../language/program";
import type { LoopIndex } from "../../scene/results";
import type { Scene } from "../../scene/scene";
import { SourceError } from "../../text/diagnostic";
import { bindingsOf } from "../bindings";
import { Machine } from "../evaluator/machine";
import { Memories } from "../evaluator/memories";
import type { Bindings } from "../shading";
import { quadAtStep } from "./quad";
import type { Trace } from "./trace";

/** Slots and memories at one step. */
export interface Snapshot {
  valueOf(slot: Slot): number;
  readonly memories: readonly Uint32Array[];
}

/** Runs a watch's code, and reads the slots of the traced code from elsewhere. */
class BorrowingMachine extends Machine {
  borrowed = 0;
  lend: (slot: Slot, lane: number) => number = () => NaN;

  override get(slot: Slot, lane: number): number {
    return slot < this.borrowed ? this.lend(slot, lane) : super.get(slot, lane);
  }
}

/** An expression with no side effect, which the reference evaluator works out at any pass of one site. */
export class Watcher implements Snapshot {
  readonly result: Binding;
  readonly memories: readonly Uint32Array[];
  /** Whether the last run had to move an index into range. */
  isOutOfBounds = false;
  private readonly watch: Watch;
  private readonly machine: BorrowingMachine;
  private readonly capped = new Set<LoopIndex>();

  /** The scene is the traced one, with whatever else the expression may name. */
  constructor(
    private readonly trace: Trace,
    scene: Scene,
    site: Site,
    private readonly expression: Expression,
  ) {
    const { program, moment, start } = trace.traced.occasion.setting;
    this.watch = lowerWatch({ program, scene }, trace.traced, site, expression);
    const { code, result } = this.watch;
    const added = { ...code, memories: code.memories.slice(trace.memories.length) };
    const own = bindingsOf(added, scene, moment, start);
    const bindings: Bindings = { ...own, memories: [...trace.memories, ...own.memories] };
    this.result = result;
    this.memories = bindings.memories;
    this.machine = new BorrowingMachine(
      code,
      bindings,
      new Memories(code, this.memories),
      this.capped,
    );
    this.machine.borrowed = trace.traced.code.scalars.length;
  }

  /** Whether each run replays the trace up to its step. */
  get needsQuad(): boolean {
    return this.watch.code.derivatives.length > 0;
  }

  /** Works it out at the trace's present step. Throws a SourceError rather than make up a value. */
  run(): void {
    const { trace, machine, capped } = this;
    const { lane } = trace.traced.occasion;
    const quad = this.quad();
    machine.lend = quad ? (slot, own) => quad.get(slot, own) : (slot) => trace.valueOf(slot);
    capped.clear();
    const lacking = new Set<Instruction>();
    this.isOutOfBounds = false;
    const saw = (instruction: Instruction): void => {
      const { kind } = instruction;
      if (kind === "check" && instruction.hazard === "index")
        this.isOutOfBounds ||= instruction.conditions.some((slot) => this.valueOf(slot));
      if ((kind === "derivative" || kind === "sample") && machine.stranded & (1 << lane))
        lacking.add(instruction);
    };
    machine.run(1 << lane, { lane, saw });
    if (lacking.size > 0) throw this.refusal(NO_NEIGHBOUR);
    if (capped.size > 0) throw this.refusal("A loop in this ran too long, and was stopped.");
  }

  valueOf(slot: Slot): number {
    return this.machine.get(slot, this.trace.traced.occasion.lane);
  }

  private quad(): Machine | undefined {
    const [derivative] = this.watch.code.derivatives;
    if (!derivative) return undefined;
    const { setting, entry } = this.trace.traced.occasion;
    if (setting.scene.kind !== "draw" || setting.scene.fragment !== entry)
      throw this.refusal("This takes a derivative, and only a fragment stage has those.");
    if (this.trace.spot.hazard)
      throw this.refusal("A derivative cannot be taken in the midst of a statement. Step once.");
    const quad = quadAtStep(this.trace, derivative);
    if (!quad) throw this.refusal(NO_NEIGHBOUR);
    return quad;
  }

  private refusal(message: string): SourceError {
    return new SourceError(message, this.expression.syntax.span);
  }
}

const NO_NEIGHBOUR = "This takes a derivative, and not all four pixels of the quad are here.";
