import { type Type, scalarsOf } from "../ops/types";
import { fromWord } from "../ops/words";
import type { Hits, LoopIndex } from "../scene/results";
import type { Field } from "../scene/scene";
import type { Log } from "./instrumented";
import LOGS_WGSL from "./logs.wgsl";
import { CAPTURE_SLOT } from "./slots";

/** WGSL has no empty array. */
export const loopSlots = (loopCount: number): number => Math.max(1, loopCount);

/** What every stage that logs needs, beside its own `lens_Capture` and `lens_open`. */
export function logRoutines(loopCount: number): string {
  return [
    LOGS_WGSL,
    `const lens_loop_slots = ${loopSlots(loopCount)}u;`,
    `@group(0) @binding(${CAPTURE_SLOT}) var<storage, read_write> lens_capture: lens_Capture;`,
  ].join("\n");
}

/** A struct with no name in WGSL, so that its recorder takes one argument for each field. */
export function typeOfFields(fields: readonly Field[]): Type {
  return { kind: "struct", name: "__fields", members: fields };
}

/** `words` starts at the first value. */
export function readHits({ capacity, type }: Log, count: number, words: Uint32Array): Hits {
  const scalars = count > 0 ? scalarsOf(type) : [];
  const values: number[][] = [];
  for (let hit = 0, next = 0; hit < Math.min(count, capacity); hit++)
    values.push(scalars.map((scalar) => fromWord(words[next++] ?? 0, scalar)));
  const hits = { values, dropped: count - values.length };
  if (!values.some((flat) => flat.some(Number.isNaN))) return hits;
  const { length } = scalars;
  const bits = values.map((_, hit) => [...words.subarray(hit * length, (hit + 1) * length)]);
  return { ...hits, bits };
}

export function flaggedLoops(flags: Uint32Array): LoopIndex[] {
  return [...flags.entries()].flatMap(([loop, flag]) => (flag ? loop : []));
}
