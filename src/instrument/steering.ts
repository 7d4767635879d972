import type { Expression, FunctionDeclaration, Loop, Statement, Value } from "../language/program";
import {
  childrenOf,
  evaluatedBy,
  expressionsIn,
  expressionsOf,
  rootsOf,
  statementsIn,
} from "../language/walk";
import { cached } from "../text/cached";
import { at } from "../text/lists";

const BARRIER = /Barrier$|^workgroupUniformLoad$/;

/**
 * Finds the statements that may decide whether a barrier is reached: those round one, and those
 * that give a value to their conditions. It errs towards too many.
 */
export class Steering {
  private readonly statements = new Set<Statement>();
  /** With a function, it is the result that steers. */
  private readonly sources = new Set<Value | FunctionDeclaration>();
  private readonly waiting = new Map<Statement, boolean>();

  constructor(functions: readonly FunctionDeclaration[]) {
    if (!expressionsOf(functions).some(isBarrierCall)) return;
    const count = (): number => this.statements.size + this.sources.size;
    for (let before = -1; before < count();) {
      before = count();
      for (const within of functions) this.visit(within.body, within, false);
    }
  }

  steers(statement: Statement): boolean {
    return this.statements.has(statement);
  }

  /** Whether there is a barrier in it, or in what it calls. */
  waits(statement: Statement): boolean {
    return cached(this.waiting, statement, () =>
      statementsIn(statement)
        .flatMap((own) => evaluatedBy(own))
        .some((expression) => this.isBarrier(expression)),
    );
  }

  /** The same for what ends or fills a pass, which a whole workgroup must therefore make together. */
  waitsInPasses({ body, continuing, update }: Loop): boolean {
    return [body, continuing, update].some((part) => part && this.waits(part));
  }

  private isBarrier(expression: Expression): boolean {
    if (expression.kind === "call") return this.waits(expression.callee.body);
    return isBarrierCall(expression);
  }

  /** `exitSteers` is whether what a `break` or `continue` here would leave does. */
  private visit(statement: Statement, within: FunctionDeclaration, exitSteers: boolean): void {
    const { kind } = statement;
    const inner =
      kind === "loop"
        ? this.steers(statement)
        : exitSteers || (kind === "switch" && this.steers(statement));
    const children = childrenOf(statement);
    for (const child of children) this.visit(child, within, inner);

    const passesSource =
      evaluatedBy(statement).filter((own) => this.followOperands(own)).length > 0;
    const decides =
      children.some((child) => this.steers(child)) ||
      ((kind === "break" || kind === "continue") && exitSteers) ||
      (kind === "return" && this.sources.has(within)) ||
      this.setsSource(statement);
    if (decides) for (const root of rootsOf(statement)) this.follow(root);
    const leavesEarly = kind === "return" && this.steers(within.body);
    if (decides || passesSource || leavesEarly || this.waits(statement))
      this.statements.add(statement);
  }

  private setsSource(statement: Statement): boolean {
    if (statement.kind === "assign")
      return statement.target !== undefined && this.isSource(statement.target);
    if (statement.kind !== "declare") return false;
    const { declared } = statement;
    if (declared.type.kind === "pointer" && declared.initializer)
      if (this.isSource(declared.initializer)) this.sources.add(declared);
    return this.sources.has(declared);
  }

  /** Follows those that steer, and says whether the expression may write to a source. */
  private followOperands(expression: Expression): boolean {
    const { operands } = expression;
    const isConditional = expression.kind === "logical";
    const hasBarrier = (): boolean => expressionsIn(expression).some((own) => this.isBarrier(own));
    if (
      isConditional ? hasBarrier() : expression.kind === "operation" && this.isBarrier(expression)
    )
      for (const operand of operands) this.follow(operand);
    if (expression.kind !== "call") return false;

    let writes = false;
    for (const [index, parameter] of expression.callee.parameters.entries()) {
      const operand = at(operands, index);
      if (parameter.type.kind === "pointer" && this.isSource(operand)) {
        this.sources.add(parameter);
        writes = true;
      }
      if (this.sources.has(parameter)) this.follow(operand);
    }
    return writes;
  }

  /** Whether a place, or a pointer to one, is in a source. */
  private isSource(place: Expression): boolean {
    if (place.kind === "name") return this.sources.has(place.value);
    return place.operands[0] !== undefined && this.isSource(place.operands[0]);
  }

  /** What is written to memory outside a function is never taken for uniform, so the trail ends there. */
  private follow(root: Expression): void {
    for (const expression of expressionsIn(root)) {
      if (expression.kind === "call") this.sources.add(expression.callee);
      if (
        expression.kind === "name" &&
        (expression.value.memory?.space ?? "function") === "function"
      )
        this.sources.add(expression.value);
    }
  }
}

export function isBarrierCall(expression: Expression): boolean {
  return expression.kind === "operation" && BARRIER.test(expression.name);
}
