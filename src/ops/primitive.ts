/** The scalars that exist while a shader runs. Each is held exactly in a number; a bool is 0 or 1. */
export type ScalarKind = "bool" | "i32" | "u32" | "f32" | "f16";

/**
 * Every value from `lo` to `hi`, with -0 ordered below +0, and NaN too if `nan` is set.
 * An interval that holds only NaN has `lo` above `hi`.
 */
export interface Interval {
  readonly lo: number;
  readonly hi: number;
  readonly nan: boolean;
}

/** One scalar operation. Operators and builtins are all built from these. */
export interface Primitive {
  readonly name: string;
  readonly operands: readonly ScalarKind[];
  readonly result: ScalarKind;
  /** The reference value. Operands past the operation's own are ignored. */
  readonly value: (a: number, b: number, c: number) => number;
  /** Holds `value` of every choice of operands, and is that value alone when they are single. */
  readonly bound: (a: Interval, b: Interval, c: Interval) => Interval;
}
