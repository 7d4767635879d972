import { fadeKernel } from "../../ops/scalar/blend";
import { exponentialKernels } from "../../ops/scalar/exponential";
import type { Arithmetic } from "../../ops/scalar/kernel";
import { trigonometricKernels } from "../../ops/scalar/trigonometric";
import type { Wasm } from "../assembler/encoding";
import { anyLane, call, v128 } from "../assembler/instructions";
import type { Writing } from "../assembler/module";
import { type Doubles, narrowed, onVectors, widened } from "./doubles";
import type { Form } from "./primitives";

type Vectors = Arithmetic<Doubles, Doubles>;

/** These are shorter than a call. */
const SHORT_KERNELS = new Set(["fade", "inverseSqrt"]);
/** These are common in inner loops, and short but for the first side of `either`, for huge angles. */
const BRISK_KERNELS = new Set(["sin", "cos", "exp", "exp2"]);

/** The f32 primitives that are f64 formulas. Most are a function each, written once for a module. */
export function kernelForms(writing: Writing): Record<string, Form> {
  const formOf =
    (name: string): Form =>
    (_a, _b, _c, operands) => {
      const codes = operands.map(({ code }) => code);
      if (SHORT_KERNELS.has(name)) return inPlace(writing, name, codes);
      const isBrisk = BRISK_KERNELS.has(name) && writing.module.kernelsToInline-- > 0;
      return (isBrisk ? usuallyInPlace : called)(writing, name, codes);
    };
  const names = Object.keys(kernelsOver(onVectors(writing)));
  return Object.fromEntries(names.map((name) => [name, formOf(name)]));
}

function kernelsOver(arithmetic: Vectors): Record<string, (a: Doubles, b: Doubles) => Doubles> {
  return {
    ...exponentialKernels(arithmetic),
    ...trigonometricKernels(arithmetic),
    fade: fadeKernel(arithmetic),
  };
}

function inPlace(
  writing: Writing,
  name: string,
  operands: readonly Wasm[],
  arithmetic = onVectors(writing),
): Wasm {
  const [a, b = a] = operands.map((operand): Doubles => {
    const [top, bottom] = widened(operand);
    return [writing.writer.hold(top), writing.writer.hold(bottom)];
  });
  const kernel = kernelsOver(arithmetic)[name];
  if (!kernel || !a || !b) throw new Error(`There is no kernel ${name}.`);
  return narrowed(kernel(a, b));
}

function called({ module }: Writing, name: string, operands: readonly Wasm[]): Wasm {
  const signature = { parameters: operands.map(() => "v128" as const), results: ["v128"] as const };
  const index = module.define(Symbol.for(name), signature, (writer) => {
    writer.emit(
      inPlace(
        { module, writer },
        name,
        writer.parameters.map(({ get }) => get),
      ),
    );
  });
  return call(index, ...operands);
}

/** Only a quad that needs the seldom wanted side makes the call. */
function usuallyInPlace(writing: Writing, name: string, operands: readonly Wasm[]): Wasm {
  const { writer } = writing;
  const result = writer.variable(v128.zero);
  writer.block((done) => {
    writer.block((seldom) => {
      const either: Vectors["either"] = (when, _then, otherwise, a, b) => {
        writer.jump(seldom, anyLane(v128.or(...when)));
        return otherwise(a, b);
      };
      writer.set(result, inPlace(writing, name, operands, { ...onVectors(writing), either }));
      writer.jump(done);
    });
    writer.set(result, called(writing, name, operands));
  });
  return result.get;
}
