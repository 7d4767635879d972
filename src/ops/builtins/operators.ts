import { at } from "../../text/lists";
import { type Term, atMost, dot, eachComponent, equal, less, mul } from "../term";
import type { Type } from "../types";
import { columnsOf, rowsOf } from "./matrices";
import { ALL_SCALARS, INTEGERS, NUMBERS, type Row, SIGNED } from "./row";
import { componentwise, unsafeWhen } from "./row";

const MIXED = ["T, T -> T", "vecN, S -> vecN", "S, vecN -> vecN"];
const ADDITIVE = [...MIXED, "matCxR, matCxR -> matCxR"];
const COMPARISON = "T, T -> T<bool>";
const SHIFT = "T, T<u32> -> T";

const dividing = (name: "div" | "rem"): Row =>
  unsafeWhen(componentwise(NUMBERS, MIXED, name), (_, by) => equal(by, 0), "divide-by-zero");

export const OPERATORS: Record<string, Row> = {
  "unary -": componentwise(SIGNED, "T -> T", "neg"),
  "unary !": componentwise(["bool"], "T -> T", "not"),
  "unary ~": componentwise(INTEGERS, "T -> T", "not"),
  "+": componentwise(NUMBERS, ADDITIVE, "add"),
  "-": componentwise(NUMBERS, ADDITIVE, "sub"),
  "*": {
    scalars: NUMBERS,
    signatures: [
      ...MIXED,
      "matCxR, S -> matCxR",
      "S, matCxR -> matCxR",
      "matCxR, vecC -> vecR",
      "vecR, matCxR -> vecC",
      "matKxR, matCxK -> matCxR",
    ],
    value: product,
  },
  "/": dividing("div"),
  "%": dividing("rem"),
  "==": componentwise(ALL_SCALARS, COMPARISON, "eq"),
  "!=": componentwise(ALL_SCALARS, COMPARISON, "ne"),
  "<": componentwise(NUMBERS, COMPARISON, less),
  "<=": componentwise(NUMBERS, COMPARISON, atMost),
  ">": componentwise(NUMBERS, COMPARISON, (a, b) => less(b, a)),
  ">=": componentwise(NUMBERS, COMPARISON, (a, b) => atMost(b, a)),
  "&": componentwise([...INTEGERS, "bool"], "T, T -> T", "and"),
  "|": componentwise([...INTEGERS, "bool"], "T, T -> T", "or"),
  "^": componentwise(INTEGERS, "T, T -> T", "xor"),
  "<<": componentwise(INTEGERS, SHIFT, "shl"),
  ">>": componentwise(INTEGERS, SHIFT, "shr"),
};

function product(args: Term[][], parameters: readonly Type[]): Term[] {
  const [left, right] = [at(parameters, 0), at(parameters, 1)];
  const isLinearAlgebra =
    (left.kind === "matrix" || right.kind === "matrix") &&
    left.kind !== "scalar" &&
    right.kind !== "scalar";
  if (!isLinearAlgebra) return eachComponent(args, mul);
  const rows = left.kind === "matrix" ? rowsOf(at(args, 0), left) : [at(args, 0)];
  const columns = right.kind === "matrix" ? columnsOf(at(args, 1), right) : [at(args, 1)];
  return columns.flatMap((column) => rows.map((row) => dot(row, column)));
}
