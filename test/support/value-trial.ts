import { contains } from "../../src/ops/scalar/interval";
import { PRIMITIVES, primitive } from "../../src/ops/scalar/table";
import { slopeOf } from "../../src/proof/flow/slopes";
import { Arithmetic } from "../../src/proof/values/arithmetic";
import {
  VARIABLE,
  constantFormula,
  extended,
  formulaOperation,
} from "../../src/proof/values/formula";
import { joined } from "../../src/proof/values/joining";
import { LERP } from "../../src/proof/values/lerp";
import { type Operation, operationOf } from "../../src/proof/values/operation";
import { blend } from "../../src/proof/values/tangents";
import { type Value, exactly, valueOf } from "../../src/proof/values/value";
import { times } from "../../src/text/lists";
import { Dice } from "./random-expression";

/** A value, and what it is at each pixel. */
interface Known {
  readonly value: Value;
  readonly pixels: readonly number[];
}

const SIDE = 4;
const SCALES = [1, 1, 1, 0.3, 0.1, 0.1, 0.01, 1e-4, 1e-7, 5, 300, 1e-40, 1e30];
const FLOATS = [...PRIMITIVES.f32.values()].filter(({ operands }) =>
  operands.every((kind) => kind === "f32"),
);
const ARITHMETIC = FLOATS.filter(({ name }) => /^(add|sub|mul|mix|fract|floor)$/.test(name));

export const OPERATIONS: readonly Operation[] = [
  ...[...FLOATS, ...ARITHMETIC, ...ARITHMETIC].map((own) => operationOf(own)),
  operationOf(LERP, undefined, blend),
];

/**
 * Applies random operations to planes, and holds every value on the way against its pixels. A wrong
 * plane shows here at once, where a picture would show it only after some cancellation.
 */
export function valueTrial(seed: number, operations = OPERATIONS): string[] {
  const dice = new Dice(seed);
  const arithmetic = new Arithmetic();
  arithmetic.patch = { left: 0, right: SIDE - 1, top: 0, bottom: SIDE - 1 };
  const known = [plane(dice), plane(dice), plane(dice), constant(dice), constant(dice)];
  for (let step = 0; step < 12; step++) {
    const operation = dice.below(8) === 0 ? polynomial(dice) : dice.pick(operations);
    const { name, operands, result, value } = operation.primitive;
    const [a, b = a, c = a] = operands.map(() => dice.pick(known));
    let made: Known = {
      value: arithmetic.apply(operation, a.value, b.value, c.value),
      pixels: a.pixels.map((own, index) => value(own, b.pixels[index], c.pixels[index])),
    };
    const fault = faultOf(made, arithmetic);
    if (fault) return [`Seed ${seed}: step ${step}, ${name}, has ${fault}.`];
    if (result === "bool") made = chosen(arithmetic, made, dice.pick(known), dice.pick(known));
    const later = result === "bool" && faultOf(made, arithmetic);
    if (later) return [`Seed ${seed}: step ${step}, a branch on ${name}, has ${later}.`];
    if (result !== "i32") known.push(made);
  }
  return [];
}

function chosen(arithmetic: Arithmetic, condition: Known, no: Known, yes: Known): Known {
  const [a, b] = [no, yes].map(({ value }, is) => arithmetic.where(condition.value, is > 0, value));
  return {
    value: joined(a, b, arithmetic.patch),
    pixels: condition.pixels.map((is, index) => (is ? yes : no).pixels[index]),
  };
}

function faultOf({ value, pixels }: Known, { patch }: Arithmetic): string | undefined {
  const slope = slopeOf(value, "x", patch, false).range;
  for (const [index, own] of pixels.entries()) {
    const [x, y] = [index % SIDE, Math.floor(index / SIDE)];
    if (!contains(value, own)) return `${own} outside [${value.lo}, ${value.hi}]`;
    const stray = Math.abs(own - (value.base + value.dx * x + value.dy * y));
    if (stray > value.error * (1 + 1e-9))
      return `${own} at ${stray} from a plane of error ${value.error}`;
    if (x > 0 && !contains(slope, Math.fround(own - pixels[index - 1])))
      return "a stray derivative";
  }
  return undefined;
}

const signed = (dice: Dice): number => (dice.below(2001) - 1000) / 1000;

function constant(dice: Dice): Known {
  const value = Math.fround(dice.pick([0, -0, 1, 2, 0.5, 3 * signed(dice), dice.pick(SCALES)]));
  return { value: exactly(value), pixels: times(SIDE * SIDE, () => value) };
}

function plane(dice: Dice): Known {
  const base = dice.pick([
    0,
    1,
    -1,
    signed(dice),
    signed(dice),
    3 * signed(dice),
    900 * signed(dice),
  ]);
  const scale = dice.pick(SCALES) / SIDE;
  const [dx, dy] = times(2, () => scale * dice.pick([0, 1, signed(dice), signed(dice)]));
  const exact = times(
    SIDE * SIDE,
    (index) => base + dx * (index % SIDE) + dy * Math.floor(index / SIDE),
  );
  const pixels = exact.map(Math.fround);
  const value = valueOf({ lo: Math.min(...pixels), hi: Math.max(...pixels), nan: false });
  value.offerPlane(
    base,
    dx,
    dy,
    Math.max(...exact.map((own, index) => Math.abs(own - pixels[index]))),
  );
  return { value, pixels };
}

function polynomial(dice: Dice): Operation {
  let formula = VARIABLE;
  for (let step = 0; step < 6; step++) {
    const other = dice.pick([VARIABLE, formula, constantFormula(constant(dice).pixels[0])]);
    formula =
      extended(primitive(dice.pick(["add", "sub", "mul"]), "f32"), other, formula) ?? formula;
  }
  return formulaOperation(formula, undefined);
}
