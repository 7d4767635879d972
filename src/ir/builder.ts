import type { Primitive, ScalarKind } from "../ops/primitive";
import { conversion, reinterpretation } from "../ops/scalar/convert";
import { type PrimitiveName, primitive } from "../ops/scalar/table";
import { type Known, convertKnown } from "../ops/fold";
import type { Term } from "../ops/term";
import { type Type, concreteScalar, isFloat, scalarsOf } from "../ops/types";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import type { Instruction, Origin, Slot } from "./code";

/**
 * Hands out slots and collects instructions. It reuses the slot of a value that is already known,
 * which is how the prover comes to see `x * x` as a square.
 */
export class Builder {
  readonly scalars: ScalarKind[] = [];
  readonly constants = new Map<Slot, number>();
  labelCount = 0;
  /** While it is set, every hazard is reported here, and not at its own expression. */
  blamed?: Span;
  private readonly constantSlots = new Map<string, Slot>();
  /** By the list that each was made from, so that a large table is laid out once, and not at each use. */
  private readonly lists = new WeakMap<readonly unknown[], readonly Slot[]>();
  private emitted = 0;
  private body: Instruction[] = [];
  /** Results that have been computed on every path to here, innermost body last. */
  private computed: Map<string, Slot>[] = [];
  /** For a variable, the slot that is known to hold its present value. */
  private current = new Map<Slot, Slot>();
  private origin: Origin | undefined;

  /** The instructions and slots so far. */
  get size(): number {
    return this.emitted + this.scalars.length;
  }

  slot(scalar: ScalarKind): Slot {
    return this.scalars.push(scalar) - 1;
  }

  slotsFor(type: Type): Slot[] {
    return scalarsOf(type).map((scalar) => this.slot(concreteScalar(scalar)));
  }

  scalarAt(slot: Slot): ScalarKind {
    return at(this.scalars, slot);
  }

  constant(value: number, scalar: ScalarKind): Slot {
    const key = `${scalar} ${Object.is(value, -0) ? "-0" : value}`;
    const slot = cached(this.constantSlots, key, () => this.slot(scalar));
    this.constants.set(slot, value);
    return slot;
  }

  /** The slots of a constant of this concrete type. */
  constantsOf(values: readonly Known[], type: Type): readonly Slot[] {
    const make = (): Slot[] =>
      scalarsOf(type).map((scalar, index) =>
        this.constant(Number(at(values, index)), concreteScalar(scalar)),
      );
    return type.kind === "array" ? cached(this.lists, values, make) : make();
  }

  /** The same values in slots that lie side by side, as indexing needs them. */
  sideBySide(values: readonly Slot[]): readonly Slot[] {
    const known = this.lists.get(values);
    if (known) return known;
    const table = values.map((from) => this.slot(this.scalarAt(from)));
    for (const [index, from] of values.entries()) {
      const value = this.constants.get(from);
      if (value === undefined) this.emit({ kind: "copy", to: at(table, index), from });
      else this.constants.set(at(table, index), value);
    }
    if (table.every((slot) => this.constants.has(slot))) this.lists.set(values, table);
    return table;
  }

  emit(instruction: Instruction): void {
    const { blamed } = this;
    this.emitted++;
    this.body.push(
      blamed && instruction.kind === "check" ? { ...instruction, span: blamed } : instruction,
    );
    if (["store", "call", "if", "block", "loop"].includes(instruction.kind))
      this.current = new Map();
  }

  /** Collects a nested body. One that `repeats` cannot trust what was read before it. */
  nested(build: () => void, repeats = false): Instruction[] {
    const [outer, current] = [this.body, this.current];
    const body = (this.body = []);
    this.current = repeats ? new Map<Slot, Slot>() : new Map(current);
    this.computed.push(new Map());
    build();
    this.computed.pop();
    [this.body, this.current] = [outer, current];
    return body;
  }

  /** Collects a routine's body, which may be called from anywhere. */
  detached(build: () => void): Instruction[] {
    const computed = this.computed;
    this.computed = [];
    const body = this.nested(build, true);
    this.computed = computed;
    return body;
  }

  block(build: (label: number) => void): void {
    const label = this.labelCount++;
    const body = this.nested(() => {
      build(label);
    });
    this.emit({ kind: "block", label, body });
  }

  branch(
    condition: Slot,
    then: () => void,
    otherwise: () => void = () => undefined,
    span?: Span,
  ): void {
    this.emit({
      kind: "if",
      condition,
      then: this.nested(then),
      otherwise: this.nested(otherwise),
      span,
    });
  }

  exitIf(condition: Slot, label: number): void {
    const current = this.current;
    this.emit({ kind: "if", condition, then: [{ kind: "exit", label }], otherwise: [] });
    this.current = current;
  }

  /** The variable's present value, in a slot that later assignments leave alone. */
  read(variable: Slot): Slot {
    let to = this.current.get(variable);
    if (to === undefined) {
      to = this.slot(this.scalarAt(variable));
      this.emit({ kind: "copy", to, from: variable });
      this.current.set(variable, to);
    }
    return to;
  }

  assign(variables: readonly Slot[], values: readonly Slot[]): void {
    for (const [index, to] of variables.entries()) {
      this.emit({ kind: "assign", to, from: at(values, index) });
      this.current.set(to, at(values, index));
    }
  }

  zeros(like: readonly Slot[]): Slot[] {
    return like.map((slot) => this.constant(0, this.scalarAt(slot)));
  }

  apply(name: PrimitiveName, ...operands: Slot[]): Slot {
    const scalar = this.scalarAt(at(operands, 0));
    const isSquare = name === "mul" && isFloat(scalar) && operands[0] === operands[1];
    return this.applyPrimitive(primitive(isSquare ? "square" : name, scalar), operands);
  }

  applyPrimitive(rule: Primitive, [a = 0, b = a, c = a]: readonly Slot[]): Slot {
    const key = `${rule.name} ${rule.result} ${a} ${b} ${c}`;
    let to = this.computed.findLast((results) => results.has(key))?.get(key);
    if (to === undefined) {
      to = this.slot(rule.result);
      this.emit({ kind: "apply", to, primitive: rule, a, b, c, origin: this.origin });
      this.computed.at(-1)?.set(key, to);
    }
    return to;
  }

  /** The slot as a term, for formulas that are emitted with no arguments. */
  term(slot: Slot): Term {
    return { kind: "argument", index: slot, scalar: this.scalarAt(slot) };
  }

  slotOf(formula: Term): Slot {
    return at(this.terms([formula]), 0);
  }

  /** Emits the formulas of an operation that the user wrote. */
  operation(origin: Origin, formulas: readonly Term[], args: readonly Slot[]): Slot[] {
    this.origin = origin;
    const results = this.terms(formulas, args);
    this.origin = undefined;
    return results;
  }

  /** Emits formulas over these arguments, or else over slots. */
  terms(formulas: readonly Term[], args?: readonly Slot[]): Slot[] {
    const slots = new Map<Term, Slot>();
    const slotOf = (term: Term): Slot => cached(slots, term, () => emit(term));
    const emit = (term: Term): Slot => {
      const scalar = concreteScalar(term.scalar);
      if (term.kind === "argument") return args ? at(args, term.index) : term.index;
      if (term.kind === "constant")
        return this.constant(Number(convertKnown(term.value, "abstract-float", scalar)), scalar);
      const operands = term.operands.map(slotOf);
      if (term.kind === "primitive") return this.apply(term.name, ...operands);
      const rule = term.kind === "convert" ? conversion : reinterpretation;
      return this.applyPrimitive(rule(this.scalarAt(at(operands, 0)), scalar), operands);
    };
    return formulas.map(slotOf);
  }
}
