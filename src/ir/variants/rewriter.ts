import type { ScalarKind } from "../../ops/primitive";
import { type PrimitiveName, primitive } from "../../ops/scalar/table";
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
      const [then, otherwise] = [
        this.rewritten(instruction.then),
        this.rewritten(instruction.otherwise),
      ];
      this.emit({ ...instruction, then, otherwise });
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

  protected when(condition: Slot, then: Instruction): void {
    this.emit({ kind: "if", condition, then: [then], otherwise: [] });
  }

  protected slot(scalar: ScalarKind): Slot {
    return this.scalars.push(scalar) - 1;
  }

  protected constant(value: number, scalar: ScalarKind = "u32"): Slot {
    const slot = this.ownConstants.get(`${scalar} ${value}`) ?? this.slot(scalar);
    this.ownConstants.set(`${scalar} ${value}`, slot);
    this.constants.set(slot, value);
    return slot;
  }

  protected apply(name: PrimitiveName, a: Slot, b = a, c = a): Slot {
    const rule = primitive(name, at(this.scalars, a));
    const to = this.slot(rule.result);
    this.emit({ kind: "apply", to, primitive: rule, a, b, c });
    return to;
  }

  protected assign(to: Slot, from: Slot): void {
    this.emit({ kind: "assign", to, from });
  }

  private routineFor(routine: Routine): Routine {
    const copy = this.routines.get(routine) ?? {
      ...routine,
      parameters: this.parametersOf(routine),
      body: this.rewritten(routine.body),
    };
    this.routines.set(routine, copy);
    return copy;
  }
}
