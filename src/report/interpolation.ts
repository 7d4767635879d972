import { type Type, isFloat, scalarsOf, typeName } from "../ops/types";
import type { PrintInfo } from "../prints/print";
import type { Hits, VertexReport } from "../scene/results";
import type { Field } from "../scene/scene";
import { at } from "../text/lists";
import { fieldValue } from "./vertices";

/** One fragment, with what its triangle's corners did. */
export interface Triangle {
  readonly corners: readonly VertexReport[];
  /** The vertex stage's results, and the fragment stage's parameters with their flat values. */
  readonly outputs: readonly Field[];
  readonly fields: readonly Field[];
  readonly inputs: readonly number[];
  readonly weights?: readonly number[];
}

/** What a vertex print comes to between the corners. */
export type Interpolation =
  /** What the fragment stage was given for the field of this name. */
  | { readonly kind: "input"; readonly hits: Hits; readonly name: string }
  /** Worked out here from the corners, with perspective. No stage has seen it. */
  | { readonly kind: "blend"; readonly hits: Hits }
  | { readonly kind: "none"; readonly reason: string };

export function interpolate(print: PrintInfo, index: number, triangle: Triangle): Interpolation {
  const none = (reason: string): Interpolation => ({ kind: "none", reason });
  const hits = triangle.corners.map(({ prints }) => at(prints, index));
  const counts = hits.map(({ values, dropped }) => values.length + dropped);
  if (counts.every((count) => count === 0)) return none("no corner has a hit");
  if (!scalarsOf(print.type).every(isFloat)) return none("only floats are interpolated");
  if (new Set(counts).size > 1) return none("the corners have different numbers of hits");

  const output = counts[0] === 1 ? printedOutput(print, hits, triangle) : undefined;
  if (output?.io.interpolation === "flat" || hasFlatMember(print.type))
    return none("a flat value is not interpolated");
  const { fields, inputs, weights } = triangle;
  const taken = output ? fields.findIndex(({ io }) => io.location === output.io.location) : -1;
  if (output && taken >= 0) {
    const values = [fieldValue(fields, taken, inputs)];
    return { kind: "input", name: output.name, hits: { values, dropped: 0 } };
  }
  return weights ? { kind: "blend", hits: blend(hits, weights) } : none("the triangle has no area");
}

/**
 * The output that has the print's very values at all three corners. A print can take its value
 * long before the `return`, so only the values can tell. Where they fit by chance, as a constant's
 * may, or fit several that are interpolated differently, the names must agree as well.
 */
function printedOutput(
  { expression, type }: PrintInfo,
  hits: readonly Hits[],
  { corners, outputs }: Triangle,
): Field | undefined {
  const printed = hits.map(({ values }) => at(values, 0));
  const equal = outputs.filter(
    (output, index) =>
      output.io.location !== undefined &&
      typeName(output.type) === typeName(type) &&
      corners.every(({ results }, corner) =>
        sameValue(fieldValue(outputs, index, results), at(printed, corner)),
      ),
  );
  const namesake = equal.find(({ name }) => name === expression.split(".").at(-1));
  const isConstant = printed.every((value) => sameValue(value, at(printed, 0)));
  const ways = new Set(equal.map(({ io }) => io.interpolation ?? "perspective"));
  return namesake ?? (isConstant || ways.size > 1 ? undefined : equal[0]);
}

/** Pass by pass. What all the corners agree on stays exact, be it infinite or -0. */
function blend(hits: readonly Hits[], weights: readonly number[]): Hits {
  const { values, dropped } = at(hits, 0);
  const scalarAt = (pass: number, scalar: number): number => {
    const own = hits.map((corner) => at(at(corner.values, pass), scalar));
    if (own.every((value) => Object.is(value, own[0]))) return at(own, 0);
    return Math.fround(own.reduce((sum, value, corner) => sum + value * at(weights, corner), 0));
  };
  return { values: values.map((flat, pass) => flat.map((_, i) => scalarAt(pass, i))), dropped };
}

function hasFlatMember(type: Type): boolean {
  return type.kind === "struct" && type.members.some(({ io }) => io?.interpolation === "flat");
}

function sameValue(a: readonly number[], b: readonly number[]): boolean {
  return a.every((value, index) => Object.is(value, b[index]));
}
