import type { Arithmetic } from "./values/arithmetic";
import type { Operation } from "./values/operation";
import { NOTHING, type Value, valueOf } from "./values/value";

/** Longer chains are left to the evaluator, and so never overflow the stack. */
const MAX_DEPTH = 1500;

/** An operand is a constant, or the place of an earlier value: the parameters come first. */
type Operand = Value | number;

interface Entry {
  readonly operation: Operation;
  readonly a: Operand;
  readonly b: Operand;
  readonly c: Operand;
}

/**
 * A shader specialised for a region: only the operations that vary there and that lead to its
 * result, with no branch, call or loop. It holds for that region and its parts, and nowhere else.
 */
export class Tape {
  private constructor(
    private readonly entries: readonly Entry[],
    private readonly results: readonly Operand[],
  ) {}

  /** From a run's values. There is none if a result depends on where paths met, or on neighbours. */
  static of(parameters: readonly Value[], results: readonly Value[]): Tape | undefined {
    const places = new Map<Value, number>();
    for (const [index, parameter] of parameters.entries()) places.set(parameter, index);
    const entries: Entry[] = [];
    const operandFor = (value: Value | undefined, depth: number): Operand | undefined => {
      if (!value || value.isSingle) return value && (value.root.a ? valueOf(value) : value);
      const { root } = value;
      const { operation } = root;
      const known = places.get(root);
      if (known !== undefined || !operation || depth > MAX_DEPTH) return known;
      const a = operandFor(root.a, depth + 1);
      const b = a === undefined || root.b === root.a ? a : operandFor(root.b, depth + 1);
      const c = b === undefined ? b : root.c === root.a ? a : operandFor(root.c, depth + 1);
      if (a === undefined || b === undefined || c === undefined) return undefined;
      const place = parameters.length + entries.push({ operation, a, b, c }) - 1;
      places.set(root, place);
      return place;
    };
    const operands: Operand[] = [];
    for (const result of results) {
      const operand = operandFor(result, 0);
      if (operand === undefined) return undefined;
      operands.push(operand);
    }
    return new Tape(entries, operands);
  }

  get length(): number {
    return this.entries.length;
  }

  run(arithmetic: Arithmetic, parameters: readonly Value[]): Value[] {
    const values = parameters.slice();
    const valueAt = (operand: Operand): Value =>
      typeof operand === "number" ? (values[operand] ?? NOTHING) : operand;
    for (const { operation, a, b, c } of this.entries)
      values.push(arithmetic.apply(operation, valueAt(a), valueAt(b), valueAt(c)));
    return this.results.map(valueAt);
  }
}
