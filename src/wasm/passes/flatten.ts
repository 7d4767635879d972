import type { Access, Address, Body, Code, Instruction, Routine, Slot } from "../../ir/code";
import { slotsInReach } from "../../ir/slots";
import type { Primitive, ScalarKind } from "../../ops/primitive";
import { cached } from "../../text/cached";
import { at } from "../../text/lists";
import { laneWord } from "../assembler/module";
import { routinesToCall } from "./inlining";
import { Knowledge } from "./knowledge";
import { type FlatCode, type Label, type Step, type Steps, type Value, anyStep } from "./steps";
import { Variables } from "./variables";

const NONE = { from: [], to: [] } as const;

/** Inlines calls, folds constants, shares repeated work, and takes out what is steady. */
export function flatten(code: Code, results: readonly Slot[]): FlatCode {
  return new Flattener(code).flatten(results);
}

class Flattener {
  private readonly variables: Variables;
  private readonly called: ReadonlySet<Routine>;
  private readonly routines = new Map<Routine, Steps>();
  private readonly setup: Step[] = [];
  private readonly resident = new Set<Slot>();
  /** What each slot stands for at present. */
  private readonly values = new Map<Slot, Value>();
  private readonly steady = new Map<string, Value>();
  private readonly numbers = new Map<Value, number>();
  private readonly labels = new Map<number, Label>();
  /** A table of constants or inputs has none of these. */
  private readonly written: ReadonlySet<Slot>;
  private readonly firstUsers = new Map<Value, Knowledge>();
  private readonly indexed = new Map<unknown, boolean>();
  private known = new Knowledge();
  private steps: Step[] = [];

  constructor(private readonly code: Code) {
    this.variables = new Variables(code);
    this.called = routinesToCall(code);
    for (const slot of [...this.called].flatMap(({ parameters }) => parameters.flat()))
      this.variables.all.add(slot);
    this.written = new Set([...this.variables.everWritten(), ...code.parameters]);
  }

  flatten(results: readonly Slot[]): FlatCode {
    const { code, routines, setup, resident } = this;
    const main = this.collect(() => {
      const to = code.parameters.map((slot) => ({ scalar: at(code.scalars, slot) }));
      this.steps.push({ kind: "begin", indices: [...to.keys()], from: [], to });
      for (const [index, slot] of code.parameters.entries())
        this.write("copy", slot, at(to, index));
      this.run(code.body);
      this.steps.push({ kind: "end", from: results.map((slot) => this.read(slot)), to: [] });
    });
    return { main, routines, setup, resident };
  }

  private collect(write: () => void): Step[] {
    const outer = this.steps;
    const steps = (this.steps = []);
    write();
    this.steps = outer;
    return steps;
  }

  /** A body that may not run, or may run again. */
  private nested(body: Body): Step[] {
    const forget = this.known.mark();
    const steps = this.collect(() => {
      this.run(body);
    });
    forget();
    return steps;
  }

  private run(body: Body): void {
    for (const instruction of body) {
      if (this.steps.at(-1)?.kind === "exit") return;
      this.translate(instruction);
    }
  }

  private translate(instruction: Instruction): void {
    switch (instruction.kind) {
      case "apply": {
        const { to, primitive, a, b, c } = instruction;
        const from = [a, b, c].slice(0, primitive.operands.length).map((slot) => this.read(slot));
        this.values.set(to, this.apply(primitive, from));
        break;
      }
      case "copy":
      case "assign":
        this.write(instruction.kind, instruction.to, this.read(instruction.from));
        break;
      case "load":
        this.load(instruction.to, instruction.address);
        break;
      case "store":
        this.store(instruction.address, this.read(instruction.from));
        break;
      case "if": {
        const condition = this.read(instruction.condition);
        if (condition.constant !== undefined) {
          this.run(condition.constant ? instruction.then : instruction.otherwise);
          break;
        }
        const [then, otherwise] = [
          this.nested(instruction.then),
          this.nested(instruction.otherwise),
        ];
        this.steps.push({ kind: "if", then, otherwise, from: [condition], to: [] });
        break;
      }
      case "block":
        this.block(instruction.label, instruction.body);
        break;
      case "exit":
      case "guard":
        this.steps.push({
          ...instruction,
          ...NONE,
          label: this.labels.get(instruction.label) ?? Symbol(),
        });
        break;
      case "loop":
        this.known.forget(this.variables.writtenBy(instruction.body));
        this.steps.push({ ...instruction, ...NONE, body: this.nested(instruction.body) });
        break;
      case "call":
        this.call(instruction.routine);
        break;
      case "sample":
        this.run(instruction.body);
        break;
      case "derivative": {
        const [from, to] = [[this.read(instruction.from)], [this.fresh(instruction.to)]];
        this.steps.push({ kind: "derivative", derivative: instruction, from, to });
        break;
      }
      case "discard":
      case "barrier":
      case "mute":
        this.steps.push({ ...instruction, ...NONE });
        break;
      case "site":
      case "print":
      case "check":
      case "clamp":
        break;
      default: {
        const [read, written] = slotsOfAccess(instruction);
        const [from, to] = [
          read.map((slot) => this.read(slot)),
          written.map((slot) => this.fresh(slot)),
        ];
        this.steps.push({ kind: "access", access: instruction, from, to });
      }
    }
  }

  private fresh(slot: Slot): Value {
    const value = { scalar: at(this.code.scalars, slot) };
    this.values.set(slot, value);
    return value;
  }

  private constant(constant: number, scalar: ScalarKind): Value {
    const key = `${scalar} ${Object.is(constant, -0) ? "-0" : constant}`;
    return cached(this.steady, key, () => ({ scalar, constant, isSteady: true }));
  }

  private read(slot: Slot): Value {
    const [scalar, constant] = [at(this.code.scalars, slot), this.code.constants.get(slot)];
    if (constant !== undefined) return this.constant(constant, scalar);
    if (this.variables.all.has(slot) && this.written.has(slot)) {
      const known = this.known.get(slot);
      if (known) return known;
      const copy = { scalar };
      this.steps.push({ kind: "copy", from: [this.variable(slot)], to: [copy] });
      this.known.set(slot, copy);
      return copy;
    }
    return cached(this.values, slot, () => ({ scalar, slot, isSteady: true }));
  }

  private write(kind: "copy" | "assign", slot: Slot, value: Value): void {
    if (!this.variables.all.has(slot)) this.values.set(slot, value);
    else {
      this.steps.push({ kind, from: [value], to: [this.variable(slot)] });
      this.known.set(slot, value);
    }
  }

  private variable(slot: Slot): Value {
    const value = cached(this.values, slot, () => ({ scalar: at(this.code.scalars, slot), slot }));
    // Each function has knowledge of its own, so this tells that two functions use the variable.
    if ((this.firstUsers.get(value) ?? this.known) !== this.known) this.resident.add(slot);
    this.firstUsers.set(value, this.known);
    return value;
  }

  private apply(primitive: Primitive, from: readonly Value[]): Value {
    const { name, result: scalar } = primitive;
    const [a, b, c] = from.map(({ constant }) => constant);
    if (from.every(({ constant }) => constant !== undefined))
      return this.constant(primitive.value(a ?? 0, b ?? 0, c ?? 0), scalar);
    const decided = decidingOperand(primitive, from);
    if (decided) return decided;

    const isSteady = from.every((value) => value.isSteady);
    const key = [name, ...from.map((value) => this.numberOf(value))].join();
    const known = isSteady ? this.steady : this.known;
    let value = known.get(key);
    if (!value) {
      known.set(key, (value = { scalar, isSteady }));
      (isSteady ? this.setup : this.steps).push({ kind: "apply", primitive, from, to: [value] });
    }
    return value;
  }

  private numberOf(value: Value): number {
    return cached(this.numbers, value, () => this.numbers.size);
  }

  private load(to: Slot, address: Address): void {
    const [{ base }, offset] = [address, this.read(address.offset)];
    if (offset.constant !== undefined) {
      this.values.set(to, this.read(base + offset.constant));
      return;
    }
    const isSteady = !this.keepInMemory(address);
    this.steps.push({ kind: "load", base, isSteady, from: [offset], to: [this.fresh(to)] });
  }

  private store(address: Address, value: Value): void {
    const [{ base }, offset] = [address, this.read(address.offset)];
    if (offset.constant !== undefined) {
      this.write("assign", base + offset.constant, value);
      return;
    }
    this.keepInMemory(address);
    this.known.forget(slotsInReach(this.code, address));
    this.steps.push({ kind: "store", base, from: [offset, value], to: [] });
  }

  /** Gives whether anything writes there. */
  private keepInMemory(address: Address): boolean {
    return cached(this.indexed, address.within ?? this.code.lent, () => {
      const slots = slotsInReach(this.code, address);
      const isWritten = slots.some((slot) => this.written.has(slot));
      if (isWritten) for (const slot of slots) this.resident.add(slot);
      return isWritten;
    });
  }

  /** A block that is left only at its end is no block at all, and what it learns still holds. */
  private block(number: number, instructions: Body): void {
    const label = Symbol();
    this.labels.set(number, label);
    const forget = this.known.mark();
    const body = this.collect(() => {
      this.run(instructions);
    });
    const isExit = (step?: Step): boolean => !!step && "label" in step && step.label === label;
    if (body.at(-1)?.kind === "exit" && isExit(body.at(-1))) body.pop();
    if (anyStep(body, isExit)) {
      forget();
      this.steps.push({ kind: "block", label, body, ...NONE });
    } else for (const step of body) this.steps.push(step);
  }

  private call(routine: Routine): void {
    if (!this.called.has(routine)) {
      const owned = this.variables.ownedBy(routine);
      for (const slot of owned) this.values.delete(slot);
      this.known.forget(owned);
      this.run(routine.body);
      return;
    }
    if (!this.routines.has(routine)) {
      const outer = this.known;
      this.known = new Knowledge();
      this.routines.set(routine, this.nested(routine.body));
      this.known = outer;
    }
    this.known.forget(this.variables.writtenBy(routine.body));
    this.steps.push({ kind: "call", routine, ...NONE });
  }
}

/** The operand that a `select`, `and` or `or` is sure to give. */
function decidingOperand({ name, result }: Primitive, from: readonly Value[]): Value | undefined {
  if (name === "select") {
    const condition = at(from, 2).constant;
    if (condition !== undefined) return at(from, condition);
    return from[0] === from[1] ? from[0] : undefined;
  }
  if (name !== "and" && name !== "or") return undefined;
  const [first, second] = [at(from, 0), at(from, 1)];
  const [fixed, other] = first.constant === undefined ? [second, first] : [first, second];
  if (fixed.constant === undefined) return undefined;
  const word = laneWord(fixed.constant, result);
  if (word !== 0 && word !== 0xffff_ffff) return undefined;
  return (word === 0) === (name === "and") ? fixed : other;
}

function slotsOfAccess(access: Access): [read: readonly Slot[], written: readonly Slot[]] {
  switch (access.kind) {
    case "read":
      return [[access.offset], [access.to]];
    case "write":
      return [[access.offset, access.from], []];
    case "atomic": {
      const { offset, from, expected, to } = access;
      return [expected === undefined ? [offset, from] : [offset, from, expected], [to]];
    }
    case "fetch":
      return [[access.texel], access.into];
    case "put":
      return [[access.texel, ...access.words], []];
  }
}
