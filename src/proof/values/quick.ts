import type { Primitive } from "../../ops/primitive";
import { FLOAT_FORMATS } from "../../ops/scalar/format";
import type { Value } from "./value";

export interface Ends {
  lo: number;
  hi: number;
  readonly nan: false;
}

/**
 * The commonest f32 rules, for operands that are finite numbers. One that gives false leaves the
 * answer to the primitive's own rule, which is several times slower since it must take anything.
 */
export type QuickRule = (ends: Ends, a: Value, b: Value, c: Value) => boolean;

const { roundoff, tiniest } = FLOAT_FORMATS.f32;

function rounded(ends: Ends, lo: number, hi: number): true {
  ends.lo = Math.fround(lo);
  ends.hi = Math.fround(hi);
  return true;
}

const QUICK_RULES: Partial<Record<string, QuickRule>> = {
  add: (ends, a, b) => rounded(ends, a.lo + b.lo, a.hi + b.hi),
  sub: (ends, a, b) => rounded(ends, a.lo - b.hi, a.hi - b.lo),
  mul: (ends, a, b) => {
    const p = a.lo * b.lo;
    const q = a.lo * b.hi;
    const r = a.hi * b.lo;
    const s = a.hi * b.hi;
    return rounded(ends, Math.min(p, q, r, s), Math.max(p, q, r, s));
  },
  min: (ends, a, b) => rounded(ends, Math.min(a.lo, b.lo), Math.min(a.hi, b.hi)),
  max: (ends, a, b) => rounded(ends, Math.max(a.lo, b.lo), Math.max(a.hi, b.hi)),
  mix: (ends, a, b, t) => {
    const size = Math.max(a.hi, -a.lo, b.hi, -b.lo);
    if (t.lo < 0 || t.hi > 1 || size > 1e37) return false;
    const pad = 2.1 * roundoff * size + tiniest;
    const lo = Math.min(a.lo + (b.lo - a.lo) * t.lo, a.lo + (b.lo - a.lo) * t.hi) - pad;
    const hi = Math.max(a.hi + (b.hi - a.hi) * t.lo, a.hi + (b.hi - a.hi) * t.hi) + pad;
    // The full rule can tell when the pad need not carry a blend past 0 or 1.
    return Math.ceil(lo) > hi && !t.isSingle && rounded(ends, lo, hi);
  },
};

export function quickRuleOf({ name, result }: Primitive): QuickRule | undefined {
  return result === "f32" ? QUICK_RULES[name] : undefined;
}
