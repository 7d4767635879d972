import type { Primitive, ScalarKind } from "../../ops/primitive";
import { type PrimitiveName, primitive } from "../../ops/scalar/table";
import { cached } from "../../text/cached";
import { at } from "../../text/lists";
import type { Body, Code, Instruction, Routine, Slot } from "../code";

/** Makes a copy of code with instructions added. Every slot keeps its number. */
export abstract class Rewriter {
  protected readonly scalars: ScalarKind[];
  protected readonly constants: Map<Slot, number>;
  private readonly ownConstants = new Map<string, Slot>();
  private readonly routines = new Map<Routine, Routine>();
  private body: Instruction[] = [];

  constructor(protected readonly code: Code) {
    this.scalars = [...code.scalars];
    this.constants = new Map(code.constants);
  }

  /** Emits what stands for one instruction, which `keep` does with nothing added. */
  protected abstract rewrite(instruction: Instruction): void;

  protected parametersOf(routine: Routine): Routine["parameters"] {
    return routine.parameters;
  }

  protected keep(instruction: Instruction): void {
    if (instruction.kind === "if") {
      const then = this.rewritten(instruction.then);
      this.emit({ ...instruction, then, otherwise: this.rewritten(instruction.otherwise) });
    } else if (instruction.kind === "block" || instruction.kind === "loop")
      this.emit({ ...instruction, body: this.rewritten(instruction.body) });
    else if (instruction.kind === "call")
      this.emit({ ...instruction, routine: this.routineFor(instruction.routine) });
    else this.emit(instruction);
  }

  protected rewritten(body: Body): Body {
    return this.collect(() => {
      for (const instruction of body) this.rewrite(instruction);
    });
  }

  protected collect(build: () => void): Body {
    const outer = this.body;
    const body = (this.body = []);
    build();
    this.body = outer;
    return body;
  }

  protected emit(instruction: Instruction): void {
    this.body.push(instruction);
  }

  protected when(condition: Slot, ...then: Body): void {
    this.emit({ kind: "if", condition, then, otherwise: [] });
  }

  protected slot(scalar: ScalarKind): Slot {
    return this.scalars.push(scalar) - 1;
  }

  protected constant(value: number, scalar: ScalarKind = "u32"): Slot {
    const slot = cached(this.ownConstants, `${scalar} ${value}`, () => this.slot(scalar));
    this.constants.set(slot, value);
    return slot;
  }

  protected apply(name: PrimitiveName, a: Slot, b = a, c = a): Slot {
    return this.applyPrimitive(primitive(name, at(this.scalars, a)), a, b, c);
  }

  protected applyPrimitive(rule: Primitive, a: Slot, b = a, c = a): Slot {
    const to = this.slot(rule.result);
    this.emit({ kind: "apply", to, primitive: rule, a, b, c });
    return to;
  }

  protected assign(to: Slot, from: Slot): void {
    this.emit({ kind: "assign", to, from });
  }

  private routineFor(routine: Routine): Routine {
    return cached(this.routines, routine, () => ({
      ...routine,
      parameters: this.parametersOf(routine),
      body: this.rewritten(routine.body),
    }));
  }
}
