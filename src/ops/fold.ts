import { cached } from "../text/cached";
import { at } from "../text/lists";
import { conversion, reinterpretation } from "./scalar/convert";
import { roundToHalf } from "./scalar/half";
import { whole } from "./scalar/interval";
import { type PrimitiveName, primitive, realValue } from "./scalar/table";
import type { Term } from "./term";
import { type Scalar, concreteScalar, isFloat } from "./types";

/** A scalar known while compiling. An abstract int is a bigint, and everything else a number. */
export type Known = number | bigint;

const bit = (holds: boolean): number => Number(holds);

const ABSTRACT_INT: Partial<Record<PrimitiveName, (a: bigint, b: bigint, c: bigint) => Known>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => (b ? a / b : a),
  rem: (a, b) => (b ? a % b : 0n),
  // The most negative integer is its own negation.
  neg: (a) => BigInt.asIntN(64, -a),
  abs: (a) => BigInt.asIntN(64, a < 0 ? -a : a),
  sign: (a) => BigInt(Math.sign(Number(a))),
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  not: (a) => ~a,
  shl: (a, b) => a << (b < 64n ? b : 64n),
  shr: (a, b) => a >> b,
  eq: (a, b) => bit(a === b),
  ne: (a, b) => bit(a !== b),
  lt: (a, b) => bit(a < b),
  le: (a, b) => bit(a <= b),
  select: (a, b, c) => (c ? b : a),
};

/** Evaluates formulas on known arguments, keeping abstract numbers at their full precision. */
export function foldTerms(terms: readonly Term[], args: readonly Known[]): Known[] {
  const values = new Map<Term, Known>();
  const valueOf = (term: Term): Known => cached(values, term, () => evaluate(term));
  const evaluate = (term: Term): Known => {
    if (term.kind === "argument") return at(args, term.index);
    if (term.kind === "constant") return convertKnown(term.value, "abstract-float", term.scalar);
    const from = at(term.operands, 0).scalar;
    const [a = 0, b = 0, c = 0] = term.operands.map(valueOf);
    if (term.kind === "primitive") {
      const value = applyPrimitive(term.name, from, a, b, c);
      return term.scalar === "abstract-int" ? BigInt(value) : value;
    }
    if (term.kind === "convert") return convertKnown(a, from, term.scalar);
    const { value } = reinterpretation(concreteScalar(from), concreteScalar(term.scalar));
    return value(Number(a), 0, 0);
  };
  return terms.map(valueOf);
}

/** An abstract int that is out of its target's range keeps its value, for `fits` to reject. */
export function convertKnown(value: Known, from: Scalar, to: Scalar): Known {
  if (from === to) return value;
  if (to === "abstract-int") return BigInt(value);
  const number = Number(value);
  if (to === "abstract-float") return number;
  if (from !== "abstract-int" && from !== "abstract-float") {
    return conversion(from, to).value(number, 0, 0);
  }
  if (to === "f32") return Math.fround(number);
  if (to === "f16") return roundToHalf(number);
  if (to === "bool") return bit(number !== 0);
  if (from === "abstract-int") return number;
  const { lo, hi } = whole(to);
  // Adding 0 turns -0 into 0.
  return Math.min(Math.max(Math.trunc(number), lo), hi) + 0;
}

export function fits(value: Known, scalar: Scalar): boolean {
  if (typeof value === "bigint") return BigInt.asIntN(64, value) === value;
  if (isFloat(scalar)) return Number.isFinite(value);
  if (scalar !== "i32" && scalar !== "u32") return true;
  const { lo, hi } = whole(scalar);
  return Number.isInteger(value) && value >= lo && value <= hi;
}

function applyPrimitive(name: PrimitiveName, scalar: Scalar, a: Known, b: Known, c: Known): Known {
  if (scalar === "abstract-int") {
    const rule = ABSTRACT_INT[name];
    if (!rule) throw new Error(`No overload gives ${name} an abstract int.`);
    return rule(BigInt(a), BigInt(b), BigInt(c));
  }
  const rule = scalar === "abstract-float" ? realValue(name) : primitive(name, scalar).value;
  return rule(Number(a), Number(b), Number(c));
}
