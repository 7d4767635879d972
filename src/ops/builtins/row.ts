import type { PrimitiveName } from "../scalar/table";
import { type Term, apply, eachComponent } from "../term";
import type { Scalar, Type } from "../types";

export type HazardKind =
  "domain" | "divide-by-zero" | "overflow" | "index" | "loop-limit" | "assert";

/** Which scalars `S` may stand for, best match first. */
export const FLOATS: Scalar[] = ["abstract-float", "f32", "f16"];
export const SIGNED: Scalar[] = ["abstract-int", "abstract-float", "i32", "f32", "f16"];
export const INTEGERS: Scalar[] = ["abstract-int", "i32", "u32"];
export const WORDS: Scalar[] = ["i32", "u32"];
export const NUMBERS: Scalar[] = ["abstract-int", "abstract-float", "i32", "u32", "f32", "f16"];
export const ALL_SCALARS: Scalar[] = [...NUMBERS, "bool"];

/** One operator or builtin: what it takes, what it computes, and where it has no promised value. */
export interface Row {
  readonly scalars: readonly Scalar[];
  /**
   * Overloads, such as `vecN, S -> vecN`. `S` is the scalar, `T` that or a vector of it, and
   * capitals are sizes. `T<bool>` is the shape of `T` over another scalar.
   */
  readonly signatures: readonly string[];
  /** Stands in for the signature's result where that has no spelling. */
  readonly result?: (parameters: readonly Type[]) => Type;
  /** Absent where the value depends on more than the arguments, as a derivative's does. */
  readonly value?: (args: Term[][], parameters: readonly Type[]) => Term[];
  /** One condition for each component, or a single one for the whole result. */
  readonly hazard?: { readonly kind: HazardKind; readonly when: (args: Term[][]) => Term[] };
}

type Formula = (...components: Term[]) => Term;

/** A row that works on each component alone. */
export function componentwise(
  scalars: readonly Scalar[],
  signatures: string | readonly string[],
  formula: PrimitiveName | Formula,
): Row {
  const each: Formula =
    typeof formula === "string" ? (...args) => apply(formula, ...args) : formula;
  return { scalars, signatures: [signatures].flat(), value: (args) => eachComponent(args, each) };
}

export function unsafeWhen(row: Row, condition: Formula, kind: HazardKind = "domain"): Row {
  return { ...row, hazard: { kind, when: (args) => eachComponent(args, condition) } };
}
