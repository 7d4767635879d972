import { at } from "../../text/lists";
import { splitResult } from "../conversion";
import type { PrimitiveName } from "../scalar/table";
import { type Term, add, allOf, anyOf, apply, atMost, choose, clamp, constant } from "../term";
import { div, equal, less, mul, sub } from "../term";
import { ALL_SCALARS, FLOATS, NUMBERS, type Row, SIGNED, componentwise, unsafeWhen } from "./row";

const UNARY = "T -> T";
const BINARY = "T, T -> T";
const TERNARY = "T, T, T -> T";

const float = (name: PrimitiveName): Row => componentwise(FLOATS, UNARY, name);
const beyondUnit = (x: Term): Term => less(1, apply("abs", x));
const notPositive = (x: Term): Term => atMost(x, 0);

const TOTAL_FUNCTIONS = [
  ...["floor", "ceil", "trunc", "round", "fract", "exp", "exp2"],
  ...["sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "asinh"],
] as PrimitiveName[];

export const NUMERIC_BUILTINS: Record<string, Row> = {
  ...Object.fromEntries(TOTAL_FUNCTIONS.map((name) => [name, float(name)])),
  sqrt: unsafeWhen(float("sqrt"), (x) => less(x, 0)),
  inverseSqrt: unsafeWhen(float("inverseSqrt"), notPositive),
  log: unsafeWhen(float("log"), notPositive),
  log2: unsafeWhen(float("log2"), notPositive),
  asin: unsafeWhen(float("asin"), beyondUnit),
  acos: unsafeWhen(float("acos"), beyondUnit),
  acosh: unsafeWhen(float("acosh"), (x) => less(x, 1)),
  atanh: unsafeWhen(float("atanh"), (x) => atMost(1, apply("abs", x))),
  atan2: unsafeWhen(componentwise(FLOATS, BINARY, "atan2"), (y, x) =>
    allOf([equal(y, 0), equal(x, 0)]),
  ),
  pow: unsafeWhen(componentwise(FLOATS, BINARY, "pow"), (base, power) =>
    anyOf([less(base, 0), allOf([equal(base, 0), notPositive(power)])]),
  ),
  smoothstep: unsafeWhen(
    componentwise(FLOATS, TERNARY, (from, to, x) =>
      apply("fade", clamp(div(sub(x, from), sub(to, from)), 0, 1)),
    ),
    (from, to) => equal(from, to),
  ),
  abs: componentwise(NUMBERS, UNARY, "abs"),
  sign: componentwise(SIGNED, UNARY, "sign"),
  min: componentwise(NUMBERS, BINARY, "min"),
  max: componentwise(NUMBERS, BINARY, "max"),
  clamp: componentwise(NUMBERS, TERNARY, clamp),
  saturate: componentwise(FLOATS, UNARY, (x) => clamp(x, 0, 1)),
  mix: componentwise(FLOATS, [TERNARY, "vecN, vecN, S -> vecN"], "mix"),
  step: componentwise(FLOATS, BINARY, (edge, x) =>
    choose(atMost(edge, x), 1, constant(0, x.scalar)),
  ),
  fma: componentwise(FLOATS, TERNARY, (a, b, c) => add(mul(a, b), c)),
  degrees: componentwise(FLOATS, UNARY, (x) => mul(x, 180 / Math.PI)),
  radians: componentwise(FLOATS, UNARY, (x) => mul(x, Math.PI / 180)),
  ldexp: componentwise(FLOATS, "T, T<i32> -> T", "ldexp"),
  select: componentwise(ALL_SCALARS, ["T, T, bool -> T", "T, T, T<bool> -> T"], "select"),
  all: { scalars: ["bool"], signatures: ["T -> S"], value: (args) => [allOf(args.flat())] },
  any: { scalars: ["bool"], signatures: ["T -> S"], value: (args) => [anyOf(args.flat())] },
  modf: splitting(
    "modf",
    (x) => sub(x, apply("trunc", x)),
    (x) => apply("trunc", x),
  ),
  frexp: splitting(
    "frexp",
    (x) => apply("frexpFraction", x),
    (x) => apply("frexpExponent", x),
  ),
};

function splitting(name: "modf" | "frexp", ...members: ((x: Term) => Term)[]): Row {
  return {
    scalars: FLOATS,
    signatures: [UNARY],
    result: (parameters) => splitResult(name, at(parameters, 0)),
    value: (args) => members.flatMap((member) => args.flat().map((x) => member(x))),
  };
}
