import { join } from "../../ops/scalar/interval";
import { primitive } from "../../ops/scalar/table";
import { apply } from "./apply";
import { Assumptions } from "./narrowing";
import { type Operation, operationOf } from "./operation";
import { NOTHING, type Patch, type Value, narrowed, valueOf } from "./value";

const REMAINDER = primitive("rem", "f32");
const DIV = operationOf(primitive("div", "f32"));
const TRUNC = operationOf(primitive("trunc", "f32"));
const MUL = operationOf(primitive("mul", "f32"));
const SUB = operationOf(primitive("sub", "f32"));

/** Applies operations over one patch, under what the present path assumes. */
export class Arithmetic extends Assumptions {
  patch: Patch = { left: 0, right: 0, top: 0, bottom: 0 };

  apply(operation: Operation, a: Value, b: Value, c: Value): Value {
    const result = apply(operation, a, b, c, this.patch);
    if (result.operation !== operation || result.a !== a) return result;
    if (operation.primitive === REMAINDER) return madeLike(result, this.remainder(a, b));
    if (result.error < Infinity || operation.primitive.name !== "select" || c.isSingle)
      return result;
    // A side may be NaN only where it is not chosen.
    return madeLike(result, valueOf(join(this.where(c, false, a), this.where(c, true, b))));
  }

  /** The value at just those pixels where the condition has this outcome. */
  where(condition: Value, outcome: boolean, value: Value): Value {
    const { mark } = this;
    const there = this.assume(condition, outcome) ? this.redone(value, this.patch) : NOTHING;
    this.undoTo(mark);
    return there;
  }

  /** Its own steps, which have planes and split at the jump. */
  private remainder(a: Value, b: Value): Value {
    const { patch } = this;
    const quotient = apply(DIV, a, b, a, patch);
    const count = apply(TRUNC, quotient, quotient, quotient, patch);
    return apply(SUB, a, apply(MUL, b, count, b, patch), a, patch);
  }
}

/** A second, new bound of a result, within the first and made as that was. */
function madeLike(result: Value, other: Value): Value {
  const both = narrowed(other, result);
  both.root = both;
  [both.operation, both.a, both.b, both.c] = [result.operation, result.a, result.b, result.c];
  return both;
}
