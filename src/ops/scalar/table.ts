import type { Primitive, ScalarKind } from "../primitive";
import { bitwiseRows } from "./bitwise";
import { floatRows } from "./float";
import { FLOAT_FORMATS, INTEGER_FORMATS, type FloatFormat, type IntegerFormat } from "./format";
import { integerRows } from "./integer";
import { boolRows } from "./logic";
import { toPrimitive, type Row, type Value } from "./row";
import { transcendentalRows } from "./transcendental";

export type PrimitiveName =
  | keyof ReturnType<typeof rowsOfFloat>
  | keyof ReturnType<typeof rowsOfInteger>
  | keyof ReturnType<typeof boolRows>;

/** By the kind of the first operand, and then by name. */
export const PRIMITIVES: Readonly<Record<ScalarKind, ReadonlyMap<string, Primitive>>> = {
  bool: byName(boolRows()),
  i32: byName(rowsOfInteger(INTEGER_FORMATS.i32)),
  u32: byName(rowsOfInteger(INTEGER_FORMATS.u32)),
  f32: byName(rowsOfFloat(FLOAT_FORMATS.f32)),
  f16: byName(rowsOfFloat(FLOAT_FORMATS.f16)),
};

/** Only the values of these rows mean anything. */
const UNROUNDED = byName(rowsOfFloat({ ...FLOAT_FORMATS.f32, round: (x) => x }));

/** The primitive of this name whose first operand is of this kind. It is always the same object. */
export function primitive(name: PrimitiveName, kind: ScalarKind): Primitive {
  const found = PRIMITIVES[kind].get(name);
  if (!found) throw new Error(`There is no primitive ${name} for ${kind}`);
  return found;
}

/** A float primitive's value in f64 with no step rounded, which is how abstract floats compute. */
export function realValue(name: PrimitiveName): Value {
  const found = UNROUNDED.get(name);
  if (!found) throw new Error(`There is no primitive ${name} for floats`);
  return found.value;
}

function rowsOfFloat(format: FloatFormat) {
  return { ...floatRows(format), ...transcendentalRows(format) };
}

function rowsOfInteger(format: IntegerFormat) {
  return { ...integerRows(format), ...bitwiseRows(format) };
}

function byName(rows: Record<string, Row>): Map<string, Primitive> {
  return new Map(Object.entries(rows).map(([name, row]) => [name, toPrimitive(name, row)]));
}
