import type { Code, Slot } from "../ir/code";
import { scalarOffsets } from "../language/layout";
import type { Interval, ScalarKind } from "../ops/primitive";
import { reinterpretation } from "../ops/scalar/convert";
import { whole } from "../ops/scalar/interval";
import { type Scalar, scalarCount, scalarsOf } from "../ops/types";
import type { Scene } from "../scene/scene";
import { at } from "../text/lists";
import type { InputRanges } from "./findings";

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

/** What a ranged word can be when its bits are read as this kind. */
export function rangeAs(
  kind: ScalarKind,
  { scalar, range }: CodeRanges["words"][number],
): Interval {
  if (scalar === kind) return range;
  if ((scalar === "u32" && kind === "i32") || (scalar === "i32" && kind === "u32"))
    return reinterpretation(scalar, kind).bound(range, range, range);
  return whole(kind);
}
