// JavaScript leaves the results of Math.exp and its kin to the engine. A kernel is a formula over
// f64 operations that IEEE 754 fixes, so it gives the same bits everywhere, compiled or not.

import { exponentOf, scaleByPowerOfTwo, withSignOf } from "./binary64";

type Unary<T> = (x: T) => T;
type Binary<T, Result = T> = (a: T | number, b: T | number) => Result;

/** What kernels are written in. `T` stands for an f64, and `Truth` for a comparison's result. */
export interface Arithmetic<T, Truth> {
  readonly add: Binary<T>;
  readonly sub: Binary<T>;
  readonly mul: Binary<T>;
  readonly div: Binary<T>;
  readonly abs: Unary<T>;
  readonly sqrt: Unary<T>;
  readonly floor: Unary<T>;
  readonly trunc: Unary<T>;
  /** The nearest f32. */
  readonly single: Unary<T>;
  /** Clamps to a distance from zero, and keeps NaN. */
  readonly within: (x: T, limit: number) => T;
  /** Negates the second if the first has a minus sign. */
  readonly withSignOf: Binary<T>;
  /** Negates the second if the first, a whole number that fits in 32 bits, is odd. */
  readonly negatedIfOdd: Binary<T>;
  /** floor(log2(x)), for a positive x. */
  readonly exponentOf: Unary<T>;
  /** The first times 2 to the second, a whole number. */
  readonly scale: Binary<T>;
  readonly less: Binary<T, Truth>;
  readonly equal: Binary<T, Truth>;
  readonly both: (a: Truth, b: Truth) => Truth;
  readonly select: (when: Truth, then: T | number, otherwise: T | number) => T;
  /** As `select`, but a side that is not wanted is not worked out. */
  readonly either: (
    when: Truth,
    then: (a: T, b: T) => T,
    otherwise: (a: T, b: T) => T,
    a: T,
    b: T,
  ) => T;
}

export const ON_NUMBERS: Arithmetic<number, boolean> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  abs: Math.abs,
  sqrt: Math.sqrt,
  floor: Math.floor,
  trunc: Math.trunc,
  single: Math.fround,
  within: (x, limit) => (x > limit ? limit : x < -limit ? -limit : x),
  withSignOf,
  negatedIfOdd: (n, x) => (n & 1 ? -x : x),
  exponentOf,
  scale: scaleByPowerOfTwo,
  less: (a, b) => a < b,
  equal: (a, b) => a === b,
  both: (a, b) => a && b,
  select: (when, then, otherwise) => (when ? then : otherwise),
  either: (when, then, otherwise, a, b) => (when ? then(a, b) : otherwise(a, b)),
};
