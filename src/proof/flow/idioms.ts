import type { Code, InstructionOf, Slot } from "../../ir/code";
import { commonDivisor } from "../../ir/places";
import { primitive } from "../../ops/scalar/table";
import { type Formula, VARIABLE, constantFormula } from "../values/formula";
import { extended, formulaOperation } from "../values/formula";
import { LERP } from "../values/lerp";
import { type Operation, operationOf } from "../values/operation";
import { blend } from "../values/tangents";
import type { Apply } from "./steps";

type Applied = InstructionOf<"apply">;

/**
 * Finds runs of steps that use one value twice, and gives each a single operation that has the very
 * same f32 result and a tighter rule.
 */
export class Idioms {
  private readonly writers = new Map<Slot, Applied>();
  private readonly formulas = new Map<Slot, { formula: Formula; variable?: Slot }>();

  constructor(private readonly code: Code) {}

  /** Instructions must be given in order. */
  stepFor(instruction: Applied): Apply {
    const { to, a, b, c, origin } = instruction;
    this.writers.set(to, instruction);
    const step = (operation: Operation, [a = 0, b = a, c = a]: readonly Slot[]): Apply => ({
      kind: "apply",
      to,
      operation,
      a,
      b,
      c,
    });
    const { formula, variable } = this.formulaFor(instruction) ?? {};
    if (formula && variable !== undefined && formula.uses > 1)
      return step(formulaOperation(formula, origin), [variable]);
    if (this.made(to, "sub") && this.made(b, "floor")?.a === a)
      return step(operationOf(primitive("fract", "f32"), origin), [a]);
    for (const [first, second] of this.eitherWay(to, "add")) {
      const lerp = this.lerpOperands(first, second);
      if (lerp) return step(operationOf(LERP, origin, blend), lerp);
      const mix = this.mixOperands(first, second);
      if (mix) return step(operationOf(primitive("mix", "f32"), origin), mix);
    }
    const operands = [a, b, c].slice(0, instruction.primitive.operands.length);
    return step(operationOf(instruction.primitive, origin), operands);
  }

  /** A number that the u32 in this slot is always a multiple of. 0 if it is always 0. */
  strideOf(slot: Slot): number {
    const { constants } = this.code;
    const writer = this.writers.get(slot);
    if (!writer) return constants.get(slot) ?? 1;
    const [{ name }, by] = [writer.primitive, constants.get(writer.b)];
    if (name === "add") return commonDivisor(this.strideOf(writer.a), this.strideOf(writer.b));
    if (name === "mul") return by ?? 1;
    const shifted = name === "shr" && by !== undefined ? this.strideOf(writer.a) / 2 ** by : 1;
    return Number.isInteger(shifted) ? shifted : 1;
  }

  private formulaFor({ to, primitive, a, b }: Applied) {
    const partAt = (slot: Slot): { formula: Formula; variable?: Slot } => {
      const constant = this.code.constants.get(slot);
      if (constant !== undefined) return { formula: constantFormula(constant) };
      return this.formulas.get(slot) ?? { formula: VARIABLE, variable: slot };
    };
    if (primitive.result !== "f32") return undefined;
    const [p, q] = [partAt(a), partAt(b)];
    const variable = p.variable ?? q.variable;
    if ((q.variable ?? variable) !== variable) return undefined;
    const formula = extended(primitive, p.formula, q.formula);
    if (formula) this.formulas.set(to, { formula, variable });
    return formula && { formula, variable };
  }

  /** `start + (end - start) * t` */
  private lerpOperands(start: Slot, scaled: Slot): Slot[] | undefined {
    for (const [gap, t] of this.eitherWay(scaled, "mul")) {
      const difference = this.made(gap, "sub");
      if (difference?.b === start) return [start, difference.a, t];
    }
    return undefined;
  }

  /** `start * (1 - t) + end * t` */
  private mixOperands(first: Slot, second: Slot): Slot[] | undefined {
    for (const [start, rest] of this.eitherWay(first, "mul")) {
      const complement = this.made(rest, "sub");
      if (!complement || this.code.constants.get(complement.a) !== 1) continue;
      for (const [end, t] of this.eitherWay(second, "mul"))
        if (t === complement.b) return [start, end, t];
    }
    return undefined;
  }

  private eitherWay(slot: Slot, name: "add" | "mul"): (readonly [Slot, Slot])[] {
    const writer = this.made(slot, name);
    return writer ? [[writer.a, writer.b] as const, [writer.b, writer.a] as const] : [];
  }

  private made(slot: Slot, name: string): Applied | undefined {
    const writer = this.writers.get(slot);
    return writer?.primitive.name === name && writer.primitive.result === "f32"
      ? writer
      : undefined;
  }
}
