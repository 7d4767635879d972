import { cached } from "../text/cached";
import { at } from "../text/lists";
import type { Body, Code, Instruction } from "./code";

/** What code can do besides working out its result. Memories are named by their index. */
export interface Effects {
  readonly read: ReadonlySet<number>;
  readonly written: ReadonlySet<number>;
  readonly discards: boolean;
  /** The barriers, and the instructions that have one within them or within what they call. */
  readonly waiting: ReadonlySet<Instruction>;
}

const known = new WeakMap<Code, Effects>();

export function effectsOf(code: Code): Effects {
  return cached(known, code, () => findEffects(code));
}

/** The memories that code writes and that outlive a workgroup. */
export function lastingWrites(code: Code): number[] {
  return [...effectsOf(code).written].filter(
    (memory) => at(code.memories, memory).kind !== "workgroup",
  );
}

/** Whether what an invocation does can depend on those that ran before it, in other workgroups. */
export function feedsBack(code: Code): boolean {
  return lastingWrites(code).some((memory) => effectsOf(code).read.has(memory));
}

/** The memories through which one invocation can tell another something. */
export function sharedMemories(code: Code): number[] {
  const { read, written } = effectsOf(code);
  return [...written].filter((memory) => read.has(memory));
}

/** The bodies that an instruction runs. */
export function bodiesOf(instruction: Instruction): Body[] {
  if (instruction.kind === "if") return [instruction.then, instruction.otherwise];
  if (instruction.kind === "call") return [instruction.routine.body];
  return "body" in instruction ? [instruction.body] : [];
}

/** The bodies that stand within an instruction. A routine's stands apart from its calls. */
export function nestedBodies(instruction: Instruction): Body[] {
  return instruction.kind === "call" ? [] : bodiesOf(instruction);
}

function findEffects(code: Code): Effects {
  const [read, written] = [new Set<number>(), new Set<number>()];
  const [waiting, waits] = [new Set<Instruction>(), new Map<Body, boolean>()];
  let discards = false;
  const waitsIn = (body: Body): boolean =>
    cached(waits, body, () => {
      body.forEach(visit);
      return body.some((instruction) => waiting.has(instruction));
    });
  const visit = (instruction: Instruction): void => {
    const { kind } = instruction;
    discards ||= kind === "discard";
    if (kind === "read" || kind === "fetch" || kind === "atomic") read.add(instruction.memory);
    if (kind === "write" || kind === "put" || kind === "atomic") written.add(instruction.memory);
    // Every body is visited, even after one that waits.
    if (bodiesOf(instruction).map(waitsIn).includes(true) || kind === "barrier")
      waiting.add(instruction);
  };
  code.body.forEach(visit);
  return { read, written, discards, waiting };
}
