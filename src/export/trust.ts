import type {
  Block,
  Expression,
  FunctionDeclaration,
  Loop,
  Statement,
  Value,
} from "../language/program";
import { accessChain, staticStart } from "../language/walk";
import { type Io, type Type, isFloat, scalarsOf } from "../ops/types";
import type { Placement, Print } from "../prints/print";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import { writesMemory } from "./effects";

/** How well a pixel of the label can work out a value of the chosen pixel. Greater is worse. */
export type Doubt = number;
/** It follows from `position.xy` and from what every pixel shares. */
export const EXACT = 0;
/** It needs the inputs of the chosen pixel's triangle. */
export const ESTIMATED = 1;
/** An estimate that has been wrapped round, as in a hash. Runs that agree may do so by chance. */
const WRAPPED = 2;
/** An estimate that turns on floats being exactly equal, which no run is likely to hit. */
const FRAGILE = 3;
/** It needs what only the chosen pixel has. */
export const UNKNOWN = 4;

export const isEstimate = (doubt: Doubt): boolean => doubt > EXACT && doubt < UNKNOWN;

/** What these make of an estimated float. */
const ROUGH_OPERATIONS: Partial<Record<string, Doubt>> = {
  fract: WRAPPED,
  modf: WRAPPED,
  "%": WRAPPED,
  bitcast: WRAPPED,
  "==": FRAGILE,
  "!=": FRAGILE,
};

export interface Trust {
  /** Covers whether and how often a print is reached, as well as its value. */
  readonly prints: readonly Doubt[];
  readonly discard: Doubt;
  /** Those that may wait for their own writes to memory. */
  readonly unknownLoops: readonly Loop[];
}

/** Follows the entry point's inputs through its code, and errs towards doubt. */
export function assessTrust(entry: FunctionDeclaration, prints: readonly Print[]): Trust {
  const flow = new Flow(entry, prints);
  return { prints: flow.printed, discard: flow.discard, unknownLoops: [...flow.unknownLoops] };
}

export function doubtOfInput({ builtin, interpolation }: Io, type: Type): Doubt {
  if (builtin)
    return /^(position|front_facing|primitive_index)$/.test(builtin) ? ESTIMATED : UNKNOWN;
  // An f16 has too few bits to give a slope.
  return interpolation !== "flat" && scalarsOf(type).includes("f16") ? UNKNOWN : ESTIMATED;
}

/** The doubt about whether earlier statements left a function or its innermost loop. */
interface Exits {
  returned: Doubt;
  broken: Doubt;
}

/** Walks in the order of execution. A variable's doubt only grows, so loops settle. */
class Flow {
  readonly printed: Doubt[];
  readonly unknownLoops = new Set<Loop>();
  discard = EXACT;
  private readonly values = new Map<Value | FunctionDeclaration, Doubt>();
  /** Any pointer may point at any of these. */
  private readonly lent = new Set<Value>();
  private throughPointers = EXACT;
  private readonly walked = new Map<FunctionDeclaration, string>();
  private readonly controls = new Map<FunctionDeclaration, Doubt>();
  private changes = 0;
  /** Counts only the changes that another function could see. */
  private sharedChanges = 0;
  private readonly isWriter: boolean;
  private readonly placed = new Map<Expression | Block | undefined, [number, Placement][]>();
  private readonly printing = new Set<number>();
  private within: FunctionDeclaration;

  constructor(
    private readonly entry: FunctionDeclaration,
    prints: readonly Print[],
  ) {
    this.printed = prints.map(() => EXACT);
    this.isWriter = writesMemory(entry.body);
    this.within = entry;
    for (const [number, { placement }] of prints.entries()) {
      for (const key of anchorsOf(placement))
        cached(this.placed, key, () => []).push([number, placement]);
    }
    for (const [number, placement] of this.placed.get(undefined) ?? [])
      this.print(number, placement, EXACT);
    this.block(entry.body, EXACT, { returned: EXACT, broken: EXACT });
  }

  private block(block: Block, control: Doubt, exits: Exits): void {
    const here = (): Doubt => Math.max(control, exits.returned, exits.broken);
    for (let index = 0; index <= block.statements.length; index++) {
      for (const [number, placement] of this.placed.get(block) ?? []) {
        if (placement.kind === "point" && placement.index === index)
          this.print(number, placement, here());
      }
      const statement = block.statements[index];
      if (statement) this.statement(statement, here(), exits);
    }
  }

  private statement(statement: Statement, control: Doubt, exits: Exits): void {
    const under = (test?: Expression): Doubt =>
      Math.max(control, test ? this.expression(test, control) : EXACT);
    switch (statement.kind) {
      case "block":
        this.block(statement, control, exits);
        break;
      case "declare":
        this.raise(statement.declared, under(statement.declared.initializer));
        break;
      case "assign":
        this.assign(statement.target, statement.value, control);
        break;
      case "call":
        // A store is skipped whole, with whatever its arguments would have done.
        this.expression(statement.value, statement.value.kind === "call" ? control : UNKNOWN);
        break;
      case "if": {
        const inner = under(statement.condition);
        this.block(statement.body, inner, exits);
        if (statement.otherwise) this.statement(statement.otherwise, inner, exits);
        break;
      }
      case "switch": {
        const inner = under(statement.value);
        for (const { body } of statement.clauses) this.block(body, inner, exits);
        break;
      }
      case "loop":
        this.loop(statement, control, exits);
        break;
      case "return":
        this.raise(this.within, under(statement.value));
        exits.returned = Math.max(exits.returned, control);
        break;
      case "break":
        exits.broken = Math.max(under(statement.value), exits.broken);
        break;
      case "continue":
        exits.broken = Math.max(control, exits.broken);
        break;
      case "discard":
        if (control > this.discard) this.noteSharedChange();
        this.discard = Math.max(this.discard, control);
        break;
      case "const_assert":
    }
  }

  private loop(loop: Loop, control: Doubt, exits: Exits): void {
    if (loop.initializer) this.statement(loop.initializer, control, exits);
    const inner: Exits = { returned: EXACT, broken: EXACT };
    const here = (): Doubt => Math.max(control, inner.returned, inner.broken);
    const state = (): string => [this.changes, inner.returned, inner.broken].join();
    for (let before = ""; before !== state();) {
      before = state();
      if (loop.condition)
        inner.broken = Math.max(inner.broken, this.expression(loop.condition, here()));
      for (const part of [loop.body, loop.continuing, loop.update])
        if (part) this.statement(part, here(), inner);
    }
    if (here() === UNKNOWN && writesMemory(loop)) this.unknownLoops.add(loop);
    exits.returned = Math.max(exits.returned, inner.returned);
  }

  private assign(target: Expression | undefined, value: Expression, outer: Doubt): void {
    const control = target?.memory?.space === "storage" ? UNKNOWN : outer;
    const place = target ? this.expression(target, control) : EXACT;
    const doubt = Math.max(control, place, this.expression(value, control));
    const root = target && accessChain(target).at(-1);
    if (!root || target.memory?.space === "storage") return;
    const isVariable = root.kind === "name" && root.value.kind === "var";
    if (isVariable) this.raise(root.value, doubt);
    if (!isVariable || this.lent.has(root.value)) this.raisePointers(doubt);
  }

  private expression(expression: Expression, control: Doubt): Doubt {
    const here = this.placed.get(expression) ?? [];
    for (const [number, placement] of here)
      if (placement.kind === "with") this.print(number, placement, control);
    const whole = this.evaluate(expression, control);
    const doubt = this.ofInput(expression) ?? whole;
    for (const [number, placement] of here)
      if (placement.kind === "around") this.print(number, placement, Math.max(control, doubt));
    return doubt;
  }

  private evaluate(expression: Expression, control: Doubt): Doubt {
    if (expression.kind === "name") return this.read(expression.value);
    if (expression.kind === "logical") {
      const left = this.expression(at(expression.operands, 0), control);
      return Math.max(left, this.expression(at(expression.operands, 1), Math.max(control, left)));
    }
    const operands = expression.operands.map((operand) => this.expression(operand, control));
    if (expression.kind === "call") return this.call(expression.callee, operands, control);
    if (expression.kind === "address") this.lend(at(expression.operands, 0));
    const doubt = Math.max(EXACT, ...operands);
    const name = expression.kind === "operation" ? expression.name : expression.kind;
    if (name.startsWith("subgroup")) return UNKNOWN;
    // A buffer's length is the same whatever has been written to it.
    if (doubt === EXACT || name === "arrayLength") return EXACT;
    const rough = ROUGH_OPERATIONS[name];
    const isRough = rough && scalarsOf(at(expression.operands, 0).type).some(isFloat);
    return isRough ? Math.max(doubt, rough) : doubt;
  }

  /** Tells a parameter's members apart, and `position.xy` from its depth. */
  private ofInput(expression: Expression): Doubt | undefined {
    const [base] = expression.operands;
    if (base && this.ioOf(base)?.builtin === "position") {
      if (expression.kind === "swizzle" && Math.max(...expression.components) < 2) return EXACT;
      if (expression.kind === "index" && (staticStart(expression) ?? 2) < 2) return EXACT;
    }
    const io = this.ioOf(expression);
    return io && doubtOfInput(io, expression.type);
  }

  private ioOf(expression: Expression): Io | undefined {
    const isParameter = (named: Expression): boolean =>
      named.kind === "name" && this.entry.parameters.includes(named.value);
    if (expression.kind === "name")
      return isParameter(expression) && expression.type.kind !== "struct"
        ? expression.value.io
        : undefined;
    const [base] = expression.operands;
    if (expression.kind !== "member" || base?.type.kind !== "struct") return undefined;
    return isParameter(base) ? at(base.type.members, expression.index).io : undefined;
  }

  private read(value: Value): Doubt {
    const { type, memory } = value;
    if (type.kind === "struct" && this.entry.parameters.includes(value))
      return Math.max(...type.members.map((member) => doubtOfInput(member.io ?? {}, member.type)));
    const isWritable =
      (memory?.space === "storage" && memory.access === "read_write") ||
      (type.kind === "texture" && type.template.includes("read_write"));
    if (isWritable && this.isWriter) return UNKNOWN;
    const isExposed = type.kind === "pointer" || this.lent.has(value);
    return Math.max(this.values.get(value) ?? EXACT, isExposed ? this.throughPointers : EXACT);
  }

  private call(callee: FunctionDeclaration, args: readonly Doubt[], outer: Doubt): Doubt {
    const control = Math.max(outer, this.controls.get(callee) ?? EXACT);
    this.controls.set(callee, control);
    for (const [index, parameter] of callee.parameters.entries())
      this.raise(parameter, at(args, index));
    const given = callee.parameters.map((parameter) => this.read(parameter));
    const state = [this.sharedChanges, control, ...given].join();
    if (this.walked.get(callee) !== state) {
      this.walked.set(callee, state);
      const caller = this.within;
      this.within = callee;
      this.block(callee.body, control, { returned: EXACT, broken: EXACT });
      this.within = caller;
    }
    return this.values.get(callee) ?? EXACT;
  }

  private print(number: number, placement: Placement, doubt: Doubt): void {
    const { value } = placement.kind === "around" ? { value: undefined } : placement;
    // What is printed in place may itself carry this print.
    const isAgain = this.printing.has(number);
    this.printing.add(number);
    const own = value && !isAgain ? this.expression(value.expression, doubt) : EXACT;
    if (!isAgain) this.printing.delete(number);
    this.printed[number] = Math.max(at(this.printed, number), doubt, own, this.discard);
  }

  private lend(place: Expression): void {
    const root = accessChain(place).at(-1);
    if (root?.kind !== "name" || root.value.kind !== "var" || this.lent.has(root.value)) return;
    if (root.value.memory?.space !== "function" && root.value.memory?.space !== "private") return;
    this.lent.add(root.value);
    this.noteSharedChange();
  }

  private raise(holder: Value | FunctionDeclaration, doubt: Doubt): void {
    if (doubt <= (this.values.get(holder) ?? EXACT)) return;
    this.values.set(holder, doubt);
    if (holder.kind === "var" && holder.memory?.space === "private") this.noteSharedChange();
    else this.changes++;
  }

  private raisePointers(doubt: Doubt): void {
    if (doubt > this.throughPointers) this.noteSharedChange();
    this.throughPointers = Math.max(this.throughPointers, doubt);
  }

  private noteSharedChange(): void {
    this.changes++;
    this.sharedChanges++;
  }
}

function anchorsOf(placement: Placement): readonly (Expression | Block | undefined)[] {
  if (placement.kind === "around") return placement.carriers;
  if (placement.kind === "with") return [placement.carrier];
  return [placement.kind === "point" ? placement.block : undefined];
}
