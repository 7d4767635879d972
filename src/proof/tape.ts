import type { Rectangle } from "../scene/scene";
import { patchOf } from "./facets";
import type { Arithmetic } from "./values/arithmetic";
import type { Operation } from "./values/operation";
import { type Table, isTable, lookUp } from "./values/table";
import { NOTHING, type Patch, Value, valueOf } from "./values/value";
import { greatestOver, leastOver, safeError } from "./values/value";

/** Longer chains are left to the evaluator, and so never overflow the stack. */
const MAX_DEPTH = 1500;
/**
 * A value is replaced by its plane once its error is this share of its change from one pixel to the
 * next. On the way to a comparison more will do, since that only thickens an edge by as much.
 */
const FLAT = 1 / 200;
const FLAT_BEFORE_EDGE = 1 / 10;

/** An operand is a constant, or the place of an earlier entry. */
type Operand = Value | number;

type Entry =
  | { readonly kind: "parameter"; readonly index: number }
  | { readonly kind: "plane"; readonly value: Value }
  | (Table & { readonly kind: "table"; readonly subjects: readonly Operand[] })
  | {
      readonly kind: "apply";
      readonly operation: Operation;
      readonly a: Operand;
      readonly b: Operand;
      readonly c: Operand;
    };

/**
 * A shader specialised for a region: only the operations that are curved there and that lead to its
 * result, with no branch, call or loop. It holds for that region and its parts, and nowhere else.
 */
export class Tape {
  readonly needsParameters: boolean;

  private constructor(
    private readonly region: Rectangle,
    private readonly entries: readonly Entry[],
    private readonly results: readonly Operand[],
  ) {
    this.needsParameters = entries.some(({ kind }) => kind === "parameter");
  }

  /** From a run's values. There is none if a result depends on where paths met, or on neighbours. */
  static of(
    region: Rectangle,
    parameters: readonly Value[],
    results: readonly Value[],
  ): Tape | undefined {
    const places = new Map<Value, number>();
    const entries: Entry[] = [];
    const entryFor = (value: Value, flat: number, depth: number): Entry | undefined => {
      if (value.error < flat * (Math.abs(value.dx) + Math.abs(value.dy)))
        return { kind: "plane", value: detached(value) };
      const { operation, cases } = value;
      if (cases && isTable(value)) {
        const { splits } = cases.partition;
        const subjects = splits.map(({ subject }) => operandFor(subject, FLAT, depth + 1));
        const thresholds = splits.map(({ threshold }) => threshold);
        if (!subjects.every((own) => own !== undefined)) return undefined;
        return { kind: "table", subjects, thresholds, values: cases.values };
      }
      if (!operation) {
        const index = parameters.indexOf(value);
        return index < 0 ? undefined : { kind: "parameter", index };
      }
      const enough = operation.primitive.result === "bool" ? FLAT_BEFORE_EDGE : flat;
      const a = operandFor(value.a, enough, depth + 1);
      const b = a === undefined ? a : operandFor(value.b, enough, depth + 1);
      const c = b === undefined ? b : operandFor(value.c, enough, depth + 1);
      if (a === undefined || b === undefined || c === undefined) return undefined;
      return { kind: "apply", operation, a, b, c };
    };
    const operandFor = (
      value: Value | undefined,
      flat: number,
      depth: number,
    ): Operand | undefined => {
      if (!value || depth > MAX_DEPTH) return undefined;
      if (value.isSingle) return value.root.a ? valueOf(value) : value;
      const known = places.get(value.root);
      const entry = known === undefined && entryFor(value.root, flat, depth);
      if (!entry) return known;
      places.set(value.root, entries.length);
      return entries.push(entry) - 1;
    };
    const operands: Operand[] = [];
    for (const result of results) {
      const operand = operandFor(result, FLAT, 0);
      if (operand === undefined) return undefined;
      operands.push(operand);
    }
    return new Tape(region, entries, operands);
  }

  run(arithmetic: Arithmetic, part: Rectangle, parameters: readonly Value[]): Value[] {
    const patch = (arithmetic.patch = patchOf(part));
    const [left, top] = [part.x - this.region.x, part.y - this.region.y];
    const within = { left, right: left + patch.right, top, bottom: top + patch.bottom };
    const values: Value[] = [];
    const valueAt = (operand: Operand): Value =>
      typeof operand === "number" ? (values[operand] ?? NOTHING) : operand;
    for (const entry of this.entries) {
      if (entry.kind === "plane") values.push(cutTo(entry.value, within));
      else if (entry.kind === "table")
        values.push(lookUp(entry, entry.subjects.map(valueAt), patch));
      else if (entry.kind === "parameter") values.push(parameters[entry.index] ?? NOTHING);
      else {
        const { operation, a, b, c } = entry;
        values.push(arithmetic.apply(operation, valueAt(a), valueAt(b), valueAt(c)));
      }
    }
    return this.results.map(valueAt);
  }
}

/** A copy that does not keep the rest of its run alive. */
function detached(value: Value): Value {
  const copy = valueOf(value);
  copy.offerPlane(value.base, value.dx, value.dy, value.error);
  return copy;
}

/** An f32 over a part of its region, with its plane counted from that part's corner. */
function cutTo(value: Value, patch: Patch): Value {
  const { base, dx, dy } = value;
  const error = safeError(value, patch);
  const part = new Value(
    Math.max(value.lo, Math.fround(base + leastOver(dx, dy, patch) - error) || -0),
    Math.min(value.hi, Math.fround(base + greatestOver(dx, dy, patch) + error) || 0),
    false,
  );
  part.offerPlane(base + dx * patch.left + dy * patch.top, dx, dy, error);
  return part;
}
