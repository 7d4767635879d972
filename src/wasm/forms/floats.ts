import type { ScalarKind } from "../../ops/primitive";
import { powerOfTwo } from "../../ops/scalar/binary64";
import { HALF_OVERFLOW } from "../../ops/scalar/half";
import type { Wasm } from "../assembler/encoding";
import { f32x4, v128 } from "../assembler/instructions";
import type { Writing } from "../assembler/module";
import { kernelForms } from "./kernels";
import type { Form, Operand } from "./primitives";

/** An f16 is held as an f32, which has enough digits that rounding twice does no harm. */
export function roundedToHalf({ module, writer }: Writing, given: Wasm): Wasm {
  const constant = (value: number): Wasm => module.splat(value, "f32");
  const x = writer.hold(given);
  const size = writer.hold(v128.andNot(x, constant(-0)));
  const binade = f32x4.pmax(v128.and(x, constant(Infinity)), constant(powerOfTwo(-14)));
  // The f32 values next to `shift` are one f16 step apart, so the addition does the rounding.
  const shift = writer.hold(f32x4.mul(binade, constant(powerOfTwo(13))));
  const rounded = v128.select(
    f32x4.le(constant(HALF_OVERFLOW), size),
    constant(Infinity),
    f32x4.sub(f32x4.add(size, shift), shift),
  );
  return v128.or(rounded, v128.and(x, constant(-0)));
}

export function floatForms(writing: Writing, kind: ScalarKind): Record<string, Form> {
  const { module, writer } = writing;
  const constant = (value: number): Wasm => module.splat(value, "f32");
  const round = (x: Wasm): Wasm => (kind === "f16" ? roundedToHalf(writing, x) : x);
  const [add, sub, mul, div] = [f32x4.add, f32x4.sub, f32x4.mul, f32x4.div];
  const abs = (x: Wasm): Wasm => v128.andNot(x, constant(-0));

  /** `pmin` and `pmax` give their first operand for a tie or a NaN, so it is best a constant. */
  const extreme =
    (isMin: boolean): Form =>
    (_a, _b, _c, operands) => {
      const [a, b] = operands.toSorted(
        (x, y) => Number(isNumberConstant(y)) - Number(isNumberConstant(x)),
      );
      if (!a || !b) return undefined;
      const picked = (isMin ? f32x4.pmin : f32x4.pmax)(a.code, b.code);
      if (isNumberConstant(a) && !Object.is(a.constant, isMin ? 0 : -0)) return picked;
      if (isNumberConstant(a) && isMin) return v128.and(b.code, f32x4.le(b.code, v128.zero));
      // Otherwise a NaN must give way to the other operand, and -0 must count as below +0.
      const isNaN = writer.hold(f32x4.ne(a.code, a.code));
      const takesSecond = v128.or(isNaN, f32x4.eq(a.code, b.code));
      return isMin
        ? v128.or(v128.andNot(picked, isNaN), v128.and(takesSecond, b.code))
        : v128.andNot(v128.or(picked, isNaN), v128.andNot(takesSecond, b.code));
    };

  return {
    add: (a, b) => round(add(a, b)),
    sub: (a, b) => round(sub(a, b)),
    mul: (a, b) => round(mul(a, b)),
    div: (a, b) => round(div(a, b)),
    rem: (a, b) => round(sub(a, round(mul(b, f32x4.trunc(round(div(a, b))))))),
    min: extreme(true),
    max: extreme(false),
    neg: (x) => v128.xor(x, constant(-0)),
    abs,
    floor: (x) => f32x4.floor(x),
    ceil: (x) => f32x4.ceil(x),
    trunc: (x) => f32x4.trunc(x),
    round: (x) => f32x4.nearest(x),
    sign: (x) =>
      v128.or(
        v128.and(v128.or(v128.and(x, constant(-0)), constant(1)), f32x4.ne(x, v128.zero)),
        f32x4.ne(x, x),
      ),
    fract: (x) => round(sub(x, f32x4.floor(x))),
    square: (x) => round(mul(x, x)),
    sqrt: (x) => round(f32x4.sqrt(x)),
    mix: (a, b, t) => round(add(round(mul(a, round(sub(constant(1), t)))), round(mul(b, t)))),
    isFinite: (x) => f32x4.lt(abs(x), constant(Infinity)),
    eq: (a, b) => f32x4.eq(a, b),
    ne: (a, b) => f32x4.ne(a, b),
    lt: (a, b) => f32x4.lt(a, b),
    le: (a, b) => f32x4.le(a, b),
    ...(kind === "f32" && kernelForms(writing)),
  };
}

function isNumberConstant({ constant }: Operand): boolean {
  return constant !== undefined && !Number.isNaN(constant);
}
