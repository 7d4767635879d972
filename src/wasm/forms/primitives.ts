import type { Primitive, ScalarKind } from "../../ops/primitive";
import { QUIET_NAN, SATURATION } from "../../ops/scalar/convert";
import { isFloat } from "../../ops/types";
import { cached } from "../../text/cached";
import { at } from "../../text/lists";
import type { Wasm } from "../assembler/encoding";
import { f32x4, i32x4, v128 } from "../assembler/instructions";
import type { Writing } from "../assembler/module";
import { floatForms, roundedToHalf } from "./floats";
import { integerForms } from "./integers";

export interface Operand {
  /** Cheap enough to repeat. */
  readonly code: Wasm;
  readonly constant?: number;
  /** Whether its four lanes are always the same. */
  readonly isUniform?: boolean;
}

/** A primitive's value for four lanes at once, or undefined to leave it to the host. */
export type Form = (a: Wasm, b: Wasm, c: Wasm, operands: readonly Operand[]) => Wasm | undefined;

/** Writes primitives as vector code. One that has no form here is still right, only slower. */
export function primitiveWriter(
  writing: Writing,
): (primitive: Primitive, operands: readonly Operand[]) => Wasm {
  const forms = new Map<ScalarKind, Record<string, Form>>();
  const formsOf = (kind: ScalarKind): Record<string, Form> =>
    cached(forms, kind, () => ({
      ...(isFloat(kind) ? floatForms : integerForms)(writing, kind),
      select: (ifFalse, ifTrue, condition) => v128.select(condition, ifTrue, ifFalse),
    }));
  return (primitive, operands) => {
    const { name, result } = primitive;
    const codes = operands.map(({ code }) => code);
    const [from, a] = [at(primitive.operands, 0), at(codes, 0)];
    const code = name.startsWith("convert<")
      ? converted(writing, a, from, result)
      : name.startsWith("bitcast<")
        ? reinterpreted(writing, a, from, result)
        : formsOf(from)[name]?.(a, codes[1] ?? a, codes[2] ?? a, operands);
    return code ?? writing.module.applyOnHost(primitive, codes);
  };
}

/** Machines differ in which NaN they make, so every NaN is made the same before its bits show. */
export function withOneNaN({ module }: Writing, x: Wasm): Wasm {
  return v128.select(f32x4.eq(x, x), x, module.splat(QUIET_NAN));
}

function converted(writing: Writing, x: Wasm, from: ScalarKind, to: ScalarKind): Wasm {
  const { module } = writing;
  if (from === to) return x;
  if (from === "bool") return v128.and(x, module.splat(1, to));
  if (to === "bool") return (isFloat(from) ? f32x4.ne : i32x4.ne)(x, v128.zero);
  if (isFloat(to)) {
    const single = isFloat(from) ? x : (from === "i32" ? f32x4.fromI32 : f32x4.fromU32)(x);
    return to === "f16" ? roundedToHalf(writing, single) : single;
  }
  if (!isFloat(from)) return x;
  const { lo, hi } = SATURATION[from][to];
  const clamped = f32x4.pmin(f32x4.pmax(x, module.splat(lo, "f32")), module.splat(hi, "f32"));
  return (to === "i32" ? i32x4.fromF32S : i32x4.fromF32U)(clamped);
}

function reinterpreted(
  writing: Writing,
  x: Wasm,
  from: ScalarKind,
  to: ScalarKind,
): Wasm | undefined {
  if (from === "f16" || to === "f16") return undefined;
  return from === "f32" ? withOneNaN(writing, x) : x;
}
