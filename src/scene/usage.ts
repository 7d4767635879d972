import { usesOf } from "../language/flow";
import type {
  Expression,
  FunctionDeclaration,
  Program,
  Statement,
  Value,
} from "../language/program";
import { accessChain, expressionsOf, statementsOf } from "../language/walk";
import type { Io } from "../ops/types";
import { cached } from "../text/cached";
import { at } from "../text/lists";

/** The builtin values that something is worked out from. `row` stands for a compute id's `y`. */
export type Origins = ReadonlySet<string>;

/**
 * How a program uses what it is given, as far as that helps to guess what a host would give.
 * It takes no account of control flow, so it must decide nothing but defaults.
 */
export class Usage {
  readonly expressions: readonly Expression[];
  private readonly statements: readonly Statement[];
  private readonly origins = new Map<Value, Set<string>>();
  private hasSpread = false;

  constructor(private readonly program: Program) {
    this.statements = statementsOf(program.functions);
    this.expressions = expressionsOf(program.functions);
  }

  originsOf(expression: Expression): Origins {
    if (!this.hasSpread) {
      this.hasSpread = true;
      // Enough for a value to pass through a few calls, in whatever order they are written.
      for (let round = 0; round < 4 && this.spread(); round++);
    }
    const [whole] = expression.operands;
    if (expression.kind === "name") {
      return new Set([
        ...named(expression.value.io),
        ...(this.origins.get(expression.value) ?? []),
      ]);
    }
    if (expression.kind === "member" && whole?.type.kind === "struct") {
      const io = whole.type.members[expression.index]?.io;
      if (io?.builtin) return new Set(named(io));
    }
    const all = new Set(expression.operands.flatMap((operand) => [...this.originsOf(operand)]));
    if (expression.kind === "swizzle" && !expression.components.includes(1)) all.delete("row");
    return all;
  }

  /** The expressions that index an array by something worked out from this. */
  indexedBy(origin: string, within = this.expressions): Expression[] {
    return within.filter(
      ({ kind, operands }) =>
        kind === "index" &&
        at(operands, 0).type.kind === "array" &&
        this.originsOf(at(operands, 1)).has(origin),
    );
  }

  /** The calls of the builtins whose names match. */
  calls(pattern: RegExp): Expression[] {
    return this.expressions.filter((call) => call.kind === "operation" && pattern.test(call.name));
  }

  /** Whether anything but `=` and `arrayLength` is done with the variable. */
  isRead(value: Value): boolean {
    const written = this.statements.flatMap((statement) =>
      statement.kind === "assign" && !statement.operator ? (statement.target ?? []) : [],
    );
    const unread = new Set([...written, ...this.calls(/^arrayLength$/)].map(rootOf));
    return this.expressions.some(
      (use) => use.kind === "name" && use.value === value && !unread.has(use),
    );
  }

  /** Gives whether anything was learnt. */
  private spread(): boolean {
    const globals = new Set(this.program.globals);
    let hasGrown = false;
    const flow = (to: Value | undefined, from: Expression | undefined): void => {
      if (!to || !from || from.constant) return;
      const known = cached(this.origins, to, () => new Set());
      const before = known.size;
      for (const origin of this.originsOf(from)) known.add(origin);

      hasGrown ||= known.size > before;
    };
    for (const statement of this.statements) {
      if (statement.kind === "declare") flow(statement.declared, statement.declared.initializer);
      const target = statement.kind === "assign" && statement.target && valueIn(statement.target);
      if (target && !globals.has(target)) flow(target, statement.value);
    }
    for (const call of this.expressions) {
      if (call.kind !== "call") continue;
      for (const [index, operand] of call.operands.entries())
        flow(call.callee.parameters[index], operand);
    }
    return hasGrown;
  }
}

/** Every expression in the entry point and in what it calls. */
export function expressionsReached(entry: FunctionDeclaration): Expression[] {
  return expressionsOf([entry, ...usesOf([entry]).functions]);
}

/** The variable, parameter or `let` that an expression is a part of, or points into. */
export function valueIn(expression: Expression): Value | undefined {
  const root = rootOf(expression);
  return root.kind === "name" ? root.value : undefined;
}

function rootOf(expression: Expression): Expression {
  const root = accessChain(expression).at(-1) ?? expression;
  const isWrapped =
    root.kind === "address" || (root.kind === "operation" && root.name === "arrayLength");
  return isWrapped ? rootOf(at(root.operands, 0)) : root;
}

function named(io: Io | undefined): string[] {
  if (!io?.builtin) return [];
  return /^(global_invocation|workgroup)_id$/.test(io.builtin) ? [io.builtin, "row"] : [io.builtin];
}
