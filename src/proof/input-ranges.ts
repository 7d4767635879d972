import type { Code, Slot } from "../ir/code";
import type { Interval } from "../ops/primitive";
import { between } from "../ops/scalar/interval";
import { isFloat, scalarCount, scalarsOf } from "../ops/types";
import type { Scene } from "../scene/scene";
import { at } from "../text/lists";
import type { InputRanges } from "./findings";

/** The whole of every `@range`. A float range that ends at zero holds the zero that was written. */
export function declaredRanges({ inputs }: Scene): InputRanges {
  return new Map(
    inputs.flatMap(({ name, type, ranges }) => {
      const scalars = scalarsOf(type);
      const own = ranges?.map((range, index) => {
        if (!range) return null;
        const [low, high] = isFloat(at(scalars, index)) ? range : [range[0] + 0, range[1] + 0];
        return between(Math.min(low, high), Math.max(low, high));
      });
      return own ? [[name, own] as const] : [];
    }),
  );
}

/** The ranges of the inputs that the code holds in slots. */
export function rangesBySlot(code: Code, scene: Scene, ranges: InputRanges): Map<Slot, Interval> {
  const bySlot = new Map<Slot, Interval>();
  for (const { name, space } of ranges.size > 0 ? scene.variables : []) {
    let start = code.inputs.get(name);
    if (start === undefined || space === "storage") continue;
    for (const input of scene.inputs.filter(({ variable }) => variable === name)) {
      for (const [index, range] of (ranges.get(input.name) ?? []).entries())
        if (range) bySlot.set(start + index, range);
      start += scalarCount(input.type);
    }
  }
  return bySlot;
}

/** Whether the code reads any of the variables that the ranges lie in. */
export function readsRanges(code: Code, { inputs }: Scene, ranges: InputRanges): boolean {
  return inputs.some(
    ({ name, variable }) => code.inputs.has(variable) && ranges.get(name)?.some(Boolean),
  );
}
