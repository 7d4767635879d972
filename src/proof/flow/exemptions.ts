import type { Code, Instruction, Slot } from "../../ir/code";
import { effectsOf, nestedBodies } from "../../ir/effects";
import { operandsOf } from "../../ir/slots";
import type { Check } from "./steps";

/** A bad result goes nowhere unless the `select` on this condition has this outcome. */
export interface Exemption {
  readonly select: Slot;
  readonly condition: Slot;
  readonly outcome: boolean;
}

const OBSERVATIONS = new Set(["check", "print", "clamp"]);

/**
 * Follows the results that one of a check's conditions is about. They are exempt where a `select`
 * that is sure to run passes them over, if they lead to nothing but one side of such selects.
 */
export function exemptionOf(
  code: Code,
  { check: { conditions, results }, body, index, mentions }: Check,
  component: number,
): Exemption | undefined {
  const isOneEach = conditions.length === results.length;
  const tainted = new Set(isOneEach ? results.slice(component, component + 1) : results);
  const takesTaint = (instruction: Instruction): boolean =>
    (!OBSERVATIONS.has(instruction.kind) &&
      operandsOf(code, instruction).some((slot) => tainted.has(slot))) ||
    nestedBodies(instruction).flat().some(takesTaint);
  let found: Exemption | undefined;
  for (const instruction of body.slice(index + 1)) {
    if (!found && mayLeave(code, instruction, [])) return undefined;
    if (!takesTaint(instruction)) continue;
    if (instruction.kind === "load" || instruction.kind === "read") {
      tainted.add(instruction.to);
      continue;
    }
    if (instruction.kind !== "apply") return undefined;
    const { primitive, to, a, b, c } = instruction;
    const isOneSide =
      primitive.name === "select" && !tainted.has(c) && tainted.has(a) !== tainted.has(b);
    if (isOneSide) found ??= { select: to, condition: c, outcome: tainted.has(b) };
    if (!isOneSide || found?.condition !== c || found.outcome !== tainted.has(b)) tainted.add(to);
  }
  return [...tainted].some((slot) => mentions.isUsedAfter(slot, body)) ? undefined : found;
}

/** `labels` are those of the blocks within the instruction that was first asked about. */
function mayLeave(code: Code, instruction: Instruction, labels: readonly number[]): boolean {
  const { kind } = instruction;
  if (kind === "exit" || kind === "guard") return !labels.includes(instruction.label);
  if (kind === "discard" || kind === "call") return effectsOf(code).discards;
  const within = kind === "block" ? [...labels, instruction.label] : labels;
  return nestedBodies(instruction).some((body) => body.some((own) => mayLeave(code, own, within)));
}
