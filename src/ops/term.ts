import { at, times } from "../text/lists";
import type { ScalarKind } from "./primitive";
import type { PrimitiveName } from "./scalar/table";
import type { Scalar } from "./types";

/**
 * One scalar of a builtin's result, as a formula over primitives. Constant folding and lowering
 * both read these formulas, so a builtin has one meaning everywhere.
 */
export type Term = { readonly scalar: Scalar } & (
  | { readonly kind: "argument"; readonly index: number }
  | { readonly kind: "constant"; readonly value: number }
  | { readonly kind: "primitive"; readonly name: PrimitiveName; readonly operands: Term[] }
  | { readonly kind: "convert" | "reinterpret"; readonly operands: Term[] }
);

/** A plain number takes the scalar type of the term beside it. */
type Operand = Term | number;

const PREDICATES = new Set<PrimitiveName>(["eq", "ne", "lt", "le", "isFinite"]);

export function apply(name: PrimitiveName, ...given: Operand[]): Term {
  const lead = given.find((operand) => typeof operand !== "number");
  if (!lead) throw new Error(`${name} needs a typed operand.`);
  const operands = given.map((operand) =>
    typeof operand === "number" ? constant(operand, lead.scalar) : operand,
  );
  return { kind: "primitive", name, operands, scalar: resultScalar(name, lead.scalar) };
}

export const constant = (value: number, scalar: Scalar): Term => ({
  kind: "constant",
  value,
  scalar,
});
export const add = (a: Operand, b: Operand): Term => apply("add", a, b);
export const sub = (a: Operand, b: Operand): Term => apply("sub", a, b);
export const div = (a: Operand, b: Operand): Term => apply("div", a, b);
export const mul = (a: Operand, b: Operand): Term => apply("mul", a, b);
export const less = (a: Operand, b: Operand): Term => apply("lt", a, b);
export const atMost = (a: Operand, b: Operand): Term => apply("le", a, b);
export const equal = (a: Operand, b: Operand): Term => apply("eq", a, b);
export const sum = (terms: Term[]): Term => terms.reduce(add);
export const anyOf = (terms: Term[]): Term => terms.reduce((a, b) => apply("or", a, b));
export const allOf = (terms: Term[]): Term => terms.reduce((a, b) => apply("and", a, b));

export function clamp(x: Term, low: Operand, high: Operand): Term {
  return apply("min", apply("max", x, low), high);
}

export function choose(condition: Term, ifTrue: Operand, ifFalse: Term): Term {
  return apply("select", ifFalse, ifTrue, condition);
}

export function convert(term: Term, scalar: Scalar): Term {
  return term.scalar === scalar ? term : { kind: "convert", operands: [term], scalar };
}

export function reinterpret(term: Term, scalar: ScalarKind): Term {
  return term.scalar === scalar ? term : { kind: "reinterpret", operands: [term], scalar };
}

/** Applies a scalar formula to each component. A lone scalar is used for every component. */
export function eachComponent<T>(args: Term[][], formula: (...components: Term[]) => T): T[] {
  const size = Math.max(...args.map((arg) => arg.length));
  return times(size, (index) =>
    formula(...args.map((arg) => at(arg, arg.length === 1 ? 0 : index))),
  );
}

export function dot(a: Term[], b: Term[]): Term {
  return sum(eachComponent([a, b], mul));
}

function resultScalar(name: PrimitiveName, operand: Scalar): Scalar {
  if (PREDICATES.has(name)) return "bool";
  if (name !== "frexpExponent") return operand;
  return operand === "abstract-float" ? "abstract-int" : "i32";
}
