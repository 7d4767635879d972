import type { Code, Slot } from "../../ir/code";
import type { Binding, Lowering } from "../../ir/context";
import { effectsOf } from "../../ir/effects";
import { lower } from "../../ir/lower";
import type { Site, Stepping } from "../../ir/sites";
import { slotsIn } from "../../ir/slots";
import { scalarCount } from "../../ops/types";
import { entryPoint } from "../../scene/stages";
import { bindingsOf } from "../bindings";
import type { Bindings } from "../shading";
import type { Occasion } from "../stage";

/**
 * An entry point lowered with its sites, and where each part of its state lies in one array of
 * words: first the slots, then the prints, then the memories that it writes.
 */
export interface TracedCode {
  readonly occasion: Occasion;
  readonly code: Code;
  readonly bindings: Bindings;
  readonly context: Lowering;
  readonly sites: readonly Site[];
  /** 1 for each slot that some name stands for. No other is kept up to date. */
  readonly named: Uint8Array;
  /** For each print, its count of hits, which its latest value follows. */
  readonly printStarts: readonly number[];
  /** Absent for a memory that never changes. */
  readonly memoryStarts: readonly (number | undefined)[];
  readonly wordCount: number;
}

export function traceableCode(occasion: Occasion): TracedCode {
  const { program, scene, moment, prints, start } = occasion.setting;
  const stepping: Stepping = { sites: [] };
  const observed = [...prints.prints, ...prints.assertions];
  const code = lower({ program, scene }, entryPoint(program, occasion.entry), observed, stepping);
  const { sites, context } = stepping;
  if (!context) throw new TypeError("The lowering kept no context.");
  const bindings = bindingsOf(code, scene, moment, start);

  let wordCount = code.scalars.length;
  const take = (count: number): number => (wordCount += count) - count;
  const printStarts = prints.prints.map(({ type }) => take(1 + scalarCount(type)));
  const memoryStarts = bindings.memories.map(({ length }, memory) =>
    effectsOf(code).written.has(memory) ? take(length) : undefined,
  );
  const named = new Uint8Array(code.scalars.length);
  const owners = [...new Set(sites.flatMap(({ owner }) => owner ?? []))];
  const bound = [
    ...program.globals.map((value) => context.bindings.get(value)),
    ...owners.flatMap(({ locals, result }) => [...locals.values(), { slots: result }]),
  ];
  for (const binding of bound) for (const slot of slotsOf(binding)) named[slot] = 1;
  return { occasion, code, bindings, context, sites, named, printStarts, memoryStarts, wordCount };
}

function slotsOf(binding: Binding | undefined): readonly Slot[] {
  if (!binding || "handle" in binding) return [];
  if ("slots" in binding) return binding.slots;
  const { within, dynamic } = binding.place;
  const own = within ? slotsIn(within) : [];
  return dynamic ? [...own, dynamic.offset] : own;
}
