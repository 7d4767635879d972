import type { Code, Slot } from "../ir/code";
import { scalarOffsets } from "../language/layout";
import type { Interval } from "../ops/primitive";
import { between } from "../ops/scalar/interval";
import { type Scalar, isFloat, scalarCount, scalarsOf } from "../ops/types";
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

/** Where some ranges lie in one code: in slots, or in the words of a storage buffer. */
export interface CodeRanges {
  readonly slots: ReadonlyMap<Slot, Interval>;
  readonly words: readonly {
    readonly memory: number;
    readonly word: number;
    readonly scalar: Scalar;
    readonly range: Interval;
  }[];
}

export function rangesIn(code: Code, scene: Scene, ranges: InputRanges): CodeRanges {
  const slots = new Map<Slot, Interval>();
  const words: CodeRanges["words"][number][] = [];
  for (const [name, first] of ranges.size > 0 ? code.inputs : []) {
    const memory = code.memories.findIndex((own) => own.name === name);
    let start = first;
    for (const input of scene.inputs.filter(({ variable }) => variable === name)) {
      for (const [index, range] of (ranges.get(input.name) ?? []).entries()) {
        if (range && memory < 0) slots.set(start + index, range);
        else if (range) {
          const word = at(scalarOffsets(input.type, input.offset ?? 0), index) >> 2;
          words.push({ memory, word, scalar: at(scalarsOf(input.type), index), range });
        }
      }
      start += scalarCount(input.type);
    }
  }
  return { slots, words };
}
