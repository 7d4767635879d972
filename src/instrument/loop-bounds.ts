import type { Expression, Loop, Statement, Value } from "../language/program";
import { childrenOf, evaluatedBy, expressionsIn, rootsOf, statementsIn } from "../language/walk";
import type { Scalar } from "../ops/types";
import { cached } from "../text/cached";
import { at } from "../text/lists";

/** Between these, a counter holds every whole number, and so neither wraps nor rounds. */
const EXACT_RANGES: Partial<Record<Scalar, readonly [number, number]>> = {
  i32: [-(2 ** 31), 2 ** 31 - 1],
  u32: [0, 2 ** 32 - 1],
  f32: [-(2 ** 24), 2 ** 24],
};
const MIRRORED: Partial<Record<string, string>> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

/** The most passes that loops can make. It is Infinity wherever the text does not prove less. */
export interface PassBound {
  /** All the loops of one run, those in calls included. */
  readonly together: number;
  /** Any one of them, each time that it is entered. */
  readonly longest: number;
}

export const NO_PASSES: PassBound = { together: 0, longest: 0 };
const known = new WeakMap<Statement, PassBound>();

export function passBound(statement: Statement): PassBound {
  return cached(known, statement, () => {
    const inner = summed([
      ...childrenOf(statement).map(passBound),
      ...rootsOf(statement).map(boundOfCalls),
    ]);
    const own = statement.kind === "loop" ? mostPasses(statement) : 0;
    // A loop's header runs once more than its body.
    const together = own + (inner.together && (own + 1) * inner.together);
    return { together, longest: Math.max(own, inner.longest) };
  });
}

/** Of the functions that an expression calls. */
export function boundOfCalls(root: Expression): PassBound {
  const calls = expressionsIn(root).filter((own) => own.kind === "call");
  return summed(calls.map(({ callee }) => passBound(callee.body)));
}

/** Finite only for a `for` whose own counter goes by a constant step from one constant to another. */
export function mostPasses(loop: Loop): number {
  const { initializer, condition, update } = loop;
  if (initializer?.kind !== "declare" || !condition || !update) return Infinity;
  const counter = initializer.declared;
  const range = counter.type.kind === "scalar" && EXACT_RANGES[counter.type.scalar];
  const start = counter.initializer ? constantOf(counter.initializer) : 0;
  const step = stepOf(update, counter);
  if (!range || !Number.isInteger(start) || !Number.isInteger(step) || step === 0) return Infinity;
  const passes = conjuncts(condition).reduce(
    (least, test) => Math.min(least, passesWhile(test, counter, start, step)),
    Infinity,
  );
  const isExact = [start, start + passes * step].every((end) => end >= range[0] && end <= range[1]);
  return isExact && !isTouched(loop, counter) ? passes : Infinity;
}

function summed(bounds: readonly PassBound[]): PassBound {
  return bounds.reduce(
    (all, own) => ({
      together: all.together + own.together,
      longest: Math.max(all.longest, own.longest),
    }),
    NO_PASSES,
  );
}

/** NaN if it is not known before the shader runs. */
function constantOf(expression: Expression): number {
  if (expression.constant?.length === 1) return Number(expression.constant[0]);
  const value = expression.kind === "name" && expression.value;
  return value && value.kind === "let" && value.initializer ? constantOf(value.initializer) : NaN;
}

function isName(expression: Expression | undefined, value: Value): boolean {
  return expression?.kind === "name" && expression.value === value;
}

function stepOf(update: Statement, counter: Value): number {
  if (update.kind !== "assign" || !isName(update.target, counter)) return NaN;
  const { operator, value } = update;
  const signed = (sign: string, amount: Expression | undefined): number =>
    amount && (sign === "+" || sign === "-") ? Number(`${sign}1`) * constantOf(amount) : NaN;
  if (operator) return signed(operator, value);
  const isSum = value.kind === "operation" && isName(value.operands[0], counter);
  return isSum ? signed(value.name, value.operands[1]) : NaN;
}

function conjuncts(condition: Expression): Expression[] {
  const isBoth = condition.kind === "logical" && condition.operator === "&&";
  return isBoth ? condition.operands.flatMap(conjuncts) : [condition];
}

function passesWhile(test: Expression, counter: Value, start: number, step: number): number {
  if (test.kind !== "operation" || !MIRRORED[test.name]) return Infinity;
  const side = test.operands.findIndex((operand) => isName(operand, counter));
  const comparison = side === 0 ? test.name : MIRRORED[test.name];
  if (side < 0 || comparison?.startsWith("<") !== step > 0) return Infinity;
  const steps = (constantOf(at(test.operands, 1 - side)) - start) / step;
  // Where the end falls between steps, this allows for its being rounded either way.
  const passes = Math.ceil(steps) + Number(comparison.endsWith("="));
  return Number.isNaN(passes) ? Infinity : Math.max(0, passes);
}

/** Whether anything but the update may change the counter. */
function isTouched(loop: Loop, counter: Value): boolean {
  return statementsIn(loop).some(
    (statement) =>
      (statement.kind === "assign" &&
        statement !== loop.update &&
        isName(statement.target, counter)) ||
      evaluatedBy(statement).some(
        ({ kind, operands }) => kind === "address" && isName(operands[0], counter),
      ),
  );
}
