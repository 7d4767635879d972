import { EACH_LANE } from "../../cpu/shading";
import type { ScalarKind } from "../../ops/primitive";
import type { Wasm } from "../assembler/encoding";
import { f64x2, i32, i32x4, v128 } from "../assembler/instructions";
import type { Writing } from "../assembler/module";
import { LOW_BITS, widened } from "./doubles";
import type { Form } from "./primitives";

/** Also serves bool, whose lanes are all ones or all zeros. */
export function integerForms({ module, writer }: Writing, kind: ScalarKind): Record<string, Form> {
  const isSigned = kind === "i32";
  const eachLane = (operator: (...lanes: Wasm[]) => Wasm, ...vectors: Wasm[]): Wasm =>
    EACH_LANE.reduce<Wasm>(
      (result, lane) =>
        i32x4.withLane(result, lane, operator(...vectors.map((one) => i32x4.lane(one, lane)))),
      v128.zero,
    );
  const shift =
    (together: typeof i32x4.shl, apart: typeof i32.shl): Form =>
    (x, count, _, operands) =>
      operands[1]?.isUniform ? together(x, i32x4.lane(count, 0)) : eachLane(apart, x, count);

  /** An f64 quotient of 32-bit integers truncates to the true one. */
  const quotient = (a: Wasm, b: Wasm): Wasm => {
    const widen = isSigned ? f64x2.fromI32 : f64x2.fromU32;
    const divisor = writer.hold(i32x4.sub(b, i32x4.eq(b, v128.zero)));
    const [above, below] = [widened(a, widen), widened(divisor, widen)];
    const row = (index: 0 | 1): Wasm =>
      f64x2.add(f64x2.trunc(f64x2.div(above[index], below[index])), module.doubles(LOW_BITS));
    return v128.shuffle(row(0), row(1), [0, 2, 4, 6]);
  };
  const powerOfTwoIn = (divisor = 0): number | undefined =>
    !isSigned && divisor > 0 && (divisor & (divisor - 1)) === 0 ? divisor : undefined;
  const highestBit = (x: Wasm): Wasm => i32x4.sub(module.splat(31), eachLane(i32.clz, x));

  return {
    add: (a, b) => i32x4.add(a, b),
    sub: (a, b) => i32x4.sub(a, b),
    mul: (a, b, _, operands) => {
      const factor = powerOfTwoIn(operands[1]?.constant);
      return factor ? i32x4.shl(a, i32.const(31 - Math.clz32(factor))) : i32x4.mul(a, b);
    },
    div: (a, b, _, operands) => {
      const divisor = powerOfTwoIn(operands[1]?.constant);
      return divisor ? i32x4.shrU(a, i32.const(31 - Math.clz32(divisor))) : quotient(a, b);
    },
    rem: (a, b, _, operands) => {
      const divisor = powerOfTwoIn(operands[1]?.constant);
      if (divisor) return v128.and(a, module.splat(divisor - 1));
      return v128.andNot(i32x4.sub(a, i32x4.mul(quotient(a, b), b)), i32x4.eq(b, v128.zero));
    },
    min: (a, b) => (isSigned ? i32x4.minS : i32x4.minU)(a, b),
    max: (a, b) => (isSigned ? i32x4.maxS : i32x4.maxU)(a, b),
    neg: (x) => i32x4.neg(x),
    abs: (x) => (isSigned ? i32x4.abs(x) : x),
    sign: (x) =>
      isSigned
        ? i32x4.maxS(i32x4.minS(x, module.splat(1)), module.splat(-1))
        : i32x4.minU(x, module.splat(1)),
    eq: (a, b) => i32x4.eq(a, b),
    ne: (a, b) => i32x4.ne(a, b),
    lt: (a, b) => (isSigned ? i32x4.ltS : i32x4.ltU)(a, b),
    le: (a, b) => (isSigned ? i32x4.leS : i32x4.leU)(a, b),
    and: (a, b) => v128.and(a, b),
    or: (a, b) => v128.or(a, b),
    xor: (a, b) => v128.xor(a, b),
    not: (x) => v128.not(x),
    shl: shift(i32x4.shl, i32.shl),
    shr: isSigned ? shift(i32x4.shrS, i32.shrS) : shift(i32x4.shrU, i32.shrU),
    countOneBits: (x) => eachLane(i32.popcnt, x),
    countLeadingZeros: (x) => eachLane(i32.clz, x),
    countTrailingZeros: (x) => eachLane(i32.ctz, x),
    firstLeadingBit: (x) =>
      highestBit(isSigned ? writer.hold(v128.xor(x, i32x4.shrS(x, i32.const(31)))) : x),
    firstTrailingBit: (x) => v128.or(eachLane(i32.ctz, x), i32x4.eq(x, v128.zero)),
  };
}
