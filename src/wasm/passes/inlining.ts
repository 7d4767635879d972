import type { Body, Code, Instruction, Routine } from "../../ir/code";
import { bodiesOf, effectsOf } from "../../ir/effects";
import { Uncompilable } from "../assembler/encoding";

/** In instructions. Compiling one long function takes longer than compiling its parts. */
const LONGEST_INLINED = 6000;
/** What inlining may add: for one routine, and for them all beyond doubling the code. */
const MOST_GROWTH = 4000;
const SPARE_GROWTH = 12_000;
/** Past these, the reference evaluator draws a small picture sooner than the compiler starts. */
const LONGEST_WAITING = 100_000;
const LONGEST_CODE = 500_000;

/** The routines to call. The others are inlined, which lets their work be hoisted and kept in registers. */
export function routinesToCall(code: Code): Set<Routine> {
  const { waiting } = effectsOf(code);
  // Callees come before their callers.
  const sites = new Map<Routine, number>();
  let allowance = SPARE_GROWTH;
  const count = (instruction: Instruction): void => {
    allowance++;
    const callee = instruction.kind === "call" ? instruction.routine : undefined;
    if (!callee || !sites.has(callee)) bodiesOf(instruction).flat().forEach(count);
    if (callee) sites.set(callee, (sites.get(callee) ?? 0) + 1);
  };
  code.body.forEach(count);
  if (allowance > LONGEST_CODE) throw new Uncompilable();

  const inlinedSizes = new Map<Routine, number>();
  const sizeOf = (body: Body): number =>
    body.reduce(
      (size, one) =>
        size +
        1 +
        (one.kind === "call" ? (inlinedSizes.get(one.routine) ?? 0) : sizeOf(bodiesOf(one).flat())),
      0,
    );
  const called = new Set<Routine>();
  for (const [routine, calls] of sites) {
    const size = sizeOf(routine.body);
    const growth = size * (calls - 1);
    // Only the outermost function can stop at a barrier.
    const mustInline = routine.body.some((instruction) => waiting.has(instruction));
    if (mustInline && size * calls > LONGEST_WAITING) throw new Uncompilable();
    if (mustInline || (size <= LONGEST_INLINED && growth <= Math.min(MOST_GROWTH, allowance))) {
      inlinedSizes.set(routine, size);
      allowance = Math.max(allowance - growth, 0);
    } else called.add(routine);
  }
  return called;
}
