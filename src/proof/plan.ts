import type { Body, Code, Instruction, Routine, Slot, SlotRange } from "../ir/code";
import { SourceError } from "../text/diagnostic";
import { at, times } from "../text/lists";
import type { IntervalGuards } from "./guards";
import { variablesOf } from "./memory";
import { type Knowledge, orderingsImplied } from "./narrowing";
import { Landing, Snapshot } from "./state";
import type { Step, Steps } from "./steps";

export interface Plan {
  readonly steps: Steps;
  /** The slots that the steps can assign or narrow, less those that do not outlive them. */
  readonly writes: readonly Slot[];
}

/** The routine being planned. */
interface Scope {
  readonly routine?: Routine;
  /** The blocks round this point, outermost first. */
  readonly ways: readonly Landing[];
}

/** For a variable, the slot that holds its present value, so that narrowing one narrows both. */
type Mirrors = Map<Slot, Slot>;

/** Throws a SourceError at the first construct that has no interval rule. */
export function plan(code: Code, guards: IntervalGuards): Plan {
  return new Planner(code, guards).body(code.body, { ways: [] });
}

class Planner {
  private readonly landings: readonly Landing[];
  private readonly routines = new Map<Routine, Plan>();
  private readonly writers = new Map<Slot, Instruction>();
  private readonly variables = new Set<Slot>();
  /** What a caller can see of a routine's writes, apart from its result. */
  private readonly shared: ReadonlySet<Slot>;

  constructor(
    private readonly code: Code,
    private readonly guards: IntervalGuards,
  ) {
    this.landings = times(code.labelCount, () => new Landing());
    const privates = code.body.flatMap((first) => (first.kind === "assign" ? first.to : []));
    this.shared = new Set([...privates, ...code.lent.flatMap(slotsIn), ...guards.counters]);
  }

  body(body: Body, scope: Scope): Plan {
    const steps: Step[] = [];
    const writes = new Set<Slot>();
    const mirrors: Mirrors = new Map();
    for (const instruction of body) {
      const planned = this.instruction(instruction, scope, mirrors);
      steps.push(...planned.steps);
      for (const slot of planned.writes) {
        writes.add(slot);
        mirrors.delete(slot);
      }
      this.remember(instruction, mirrors);
    }
    return { steps, writes: [...writes] };
  }

  private remember(instruction: Instruction, mirrors: Mirrors): void {
    if (instruction.kind === "assign") {
      this.variables.add(instruction.to);
      mirrors.set(instruction.to, instruction.from);
    } else if ("to" in instruction) this.writers.set(instruction.to, instruction);
    if (instruction.kind === "copy" && this.variables.has(instruction.from))
      mirrors.set(instruction.from, instruction.to);
  }

  private instruction(instruction: Instruction, scope: Scope, mirrors: Mirrors): Plan {
    switch (instruction.kind) {
      case "apply":
      case "copy":
      case "load":
      case "discard":
        return only(instruction, []);
      case "assign":
        return only(instruction, [instruction.to]);
      case "store":
        return only(instruction, variablesOf(this.code, instruction.address).flatMap(slotsIn));
      case "if":
        return this.branch(instruction, scope, mirrors);
      case "block":
        return this.block(instruction, scope);
      case "exit":
        return only({ kind: "exit", landing: at(this.landings, instruction.label) }, []);
      case "guard": {
        const { loop, label } = instruction;
        const counters = [this.guards.passesOf(loop), this.guards.total];
        return only(
          { kind: "guard", span: instruction.span, loop, landing: at(this.landings, label) },
          counters,
        );
      }
      case "loop":
        return this.loop(instruction, scope);
      case "call":
        return this.call(instruction.routine);
      case "derivative":
        throw new SourceError(
          `\`${instruction.name}\` has no interval rule: it depends on neighbouring pixels.`,
          instruction.span,
        );
      case "sample":
        throw new SourceError(`\`${instruction.name}\` has no interval rule.`, instruction.span);
      case "barrier":
        throw new SourceError("A barrier has no interval rule.", instruction.span);
      case "read":
      case "write":
      case "atomic":
      case "fetch":
      case "put": {
        const { kind, name, span } = at(this.code.memories, instruction.memory);
        const what = kind === "texture" ? "a texture" : `in ${kind} memory`;
        throw new SourceError(`\`${name}\` is ${what}, which has no interval rule.`, span);
      }
      case "print":
      case "mute":
      case "clamp":
      case "check":
        return only(instruction, []);
      case "statement":
        return { steps: [], writes: [] };
    }
  }

  private branch(branch: Instruction & { kind: "if" }, scope: Scope, mirrors: Mirrors): Plan {
    const known: Knowledge = {
      writerOf: (slot) => this.writers.get(slot),
      holdersOf: (slot) =>
        // Constants and uniforms outlive every routine, so nothing would undo their narrowing.
        this.writers.has(slot) || this.code.parameters.includes(slot)
          ? [slot, ...[...mirrors.keys()].filter((variable) => mirrors.get(variable) === slot)]
          : [],
    };
    const arm = (body: Body, outcome: boolean) => {
      const orderings = orderingsImplied(known, branch.condition, outcome);
      const narrowed = orderings.flatMap(({ lesser, greater }) => [
        ...lesser.holders,
        ...greater.holders,
      ]);
      const { steps, writes } = this.body(body, scope);
      return { orderings, body: steps, writes: [...narrowed, ...writes] };
    };
    const [then, otherwise] = [arm(branch.then, true), arm(branch.otherwise, false)];
    const writes = [...new Set([...then.writes, ...otherwise.writes])];
    const [before, afterThen] = [new Snapshot(writes), new Snapshot(writes)];
    const { condition } = branch;
    return only(
      { kind: "if", span: branch.span, condition, then, otherwise, before, afterThen },
      writes,
    );
  }

  private block({ label, body }: Instruction & { kind: "block" }, scope: Scope): Plan {
    const landing = at(this.landings, label);
    const { steps, writes } = this.body(body, { ...scope, ways: [...scope.ways, landing] });
    const result = scope.ways.length === 0 && scope.routine && new Set(scope.routine.result);
    const lasting = writes.filter((slot) => !result || result.has(slot) || this.shared.has(slot));
    landing.waiting = new Snapshot(lasting);
    return only({ kind: "block", landing, body: steps }, lasting);
  }

  private loop({ loop, body }: Instruction & { kind: "loop" }, scope: Scope): Plan {
    const { steps, writes } = this.body(body, scope);
    const { total } = this.guards;
    const step: Step = {
      kind: "loop",
      loop,
      body: steps,
      ways: scope.ways,
      hasInnerLoop: writes.some((slot) => slot > total && slot !== this.guards.passesOf(loop)),
      head: new Snapshot(writes),
      variables: new Snapshot(writes.filter((slot) => slot < total)),
    };
    return only(step, writes);
  }

  private call(routine: Routine): Plan {
    const planned = this.routines.get(routine) ?? this.body(routine.body, { routine, ways: [] });
    this.routines.set(routine, planned);
    // The result is copied out at once, and any later call may overwrite it unseen.
    for (const slot of routine.result) this.variables.delete(slot);
    const writes = planned.writes.filter((slot) => this.shared.has(slot));
    return only({ kind: "call", body: planned.steps }, writes);
  }
}

function only(step: Step, writes: readonly Slot[]): Plan {
  return { steps: [step], writes };
}

function slotsIn({ start, count }: SlotRange): Slot[] {
  return times(count, (index) => start + index);
}
