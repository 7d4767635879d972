import { powerOfTwo } from "../../ops/scalar/binary64";
import type { Arithmetic } from "../../ops/scalar/kernel";
import type { Wasm } from "../assembler/encoding";
import { f32x4, f64x2, i32, i32x4, i64x2, v128 } from "../assembler/instructions";
import type { Writing } from "../assembler/module";

/** A quad's four f64 values, or four comparisons of them, as its top row and its bottom row. */
export type Doubles = readonly [Wasm, Wasm];

/** Added to a small whole number, this leaves it in the low bits of the sum. */
export const LOW_BITS = 1.5 * powerOfTwo(52);
const EXPONENT_BIAS = 1023;

export function widened(vector: Wasm, widen = f64x2.promote): Doubles {
  return [widen(vector), widen(v128.shuffle(vector, vector, [2, 3, 2, 3]))];
}

export function narrowed([top, bottom]: Doubles): Wasm {
  return v128.shuffle(f32x4.demote(top), f32x4.demote(bottom), [0, 1, 4, 5]);
}

/**
 * Kernels' arithmetic, as code. Operands come from f32 and results go back to it, so `scale` and
 * `exponentOf` need not be exact at the far ends of f64.
 */
export function onVectors({ module, writer }: Writing): Arithmetic<Doubles, Doubles> {
  const constant = (value: number): Wasm => module.doubles(value);
  const rowsOf = (x: Doubles | number): Doubles => {
    if (typeof x !== "number") return x;
    const shared = writer.hold(constant(x));
    return [shared, shared];
  };
  const lift =
    (operator: (...operands: Wasm[]) => Wasm) =>
    (...operands: (Doubles | number)[]): Doubles => {
      const rows = operands.map(rowsOf);
      const row = (index: 0 | 1): Wasm => writer.hold(operator(...rows.map((own) => own[index])));
      return [row(0), row(1)];
    };
  const clamped = (x: Wasm, low: number, high: number): Wasm =>
    f64x2.pmin(f64x2.pmax(x, constant(low)), constant(high));
  const select = lift(v128.select);

  return {
    add: lift(f64x2.add),
    sub: lift(f64x2.sub),
    mul: lift(f64x2.mul),
    div: lift(f64x2.div),
    abs: lift((x) => v128.andNot(x, constant(-0))),
    sqrt: lift(f64x2.sqrt),
    floor: lift(f64x2.floor),
    trunc: lift(f64x2.trunc),
    single: lift((x) => f64x2.promote(f32x4.demote(x))),
    within: (x, limit) => lift((row) => clamped(row, -limit, limit))(x),
    withSignOf: lift((x, size) => v128.xor(size, v128.and(x, constant(-0)))),
    negatedIfOdd: lift((n, x) =>
      v128.xor(x, i64x2.shl(f64x2.add(n, constant(LOW_BITS)), i32.const(63))),
    ),
    exponentOf: lift((x) =>
      f64x2.sub(
        v128.or(i64x2.shrU(x, i32.const(52)), constant(LOW_BITS)),
        constant(LOW_BITS + EXPONENT_BIAS),
      ),
    ),
    scale: lift((x, n) => {
      const exponent = clamped(n, 1 - EXPONENT_BIAS, EXPONENT_BIAS);
      const field = f64x2.add(exponent, constant(LOW_BITS + EXPONENT_BIAS));
      return f64x2.mul(x, i64x2.shl(field, i32.const(52)));
    }),
    less: lift(f64x2.lt),
    equal: lift(f64x2.eq),
    both: lift(v128.and),
    select,
    either: (when, then, otherwise, a, b) => {
      const [top, bottom] = [writer.variable(v128.zero), writer.variable(v128.zero)];
      const keep = (side: () => Doubles) => (): void => {
        writer.scope(() => {
          const rows = side();
          writer.set(top, rows[0]);
          writer.set(bottom, rows[1]);
        });
      };
      const result: Doubles = [top.get, bottom.get];
      const lanes = writer.hold(i32x4.bitmask(v128.shuffle(...when, [0, 2, 4, 6])), "i32");
      writer.when(
        i32.ne(lanes, i32.const(0b1111)),
        keep(() => otherwise(a, b)),
      );
      writer.when(
        lanes,
        keep(() => select(when, then(a, b), result)),
      );
      return result;
    },
  };
}
