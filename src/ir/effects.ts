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
  const effects = known.get(code) ?? findEffects(code);
  known.set(code, effects);
  return effects;
}

/** The bodies that an instruction runs. */
export function bodiesOf(instruction: Instruction): Body[] {
  if (instruction.kind === "if") return [instruction.then, instruction.otherwise];
  if (instruction.kind === "call") return [instruction.routine.body];
  return "body" in instruction ? [instruction.body] : [];
}

function findEffects(code: Code): Effects {
  const [read, written] = [new Set<number>(), new Set<number>()];
  const [waiting, waits] = [new Set<Instruction>(), new Map<Body, boolean>()];
  let discards = false;
  const visit = (body: Body): boolean => {
    if (waits.has(body)) return waits.get(body) ?? false;
    for (const instruction of body) {
      const { kind } = instruction;
      discards ||= kind === "discard";
      if (kind === "read" || kind === "fetch" || kind === "atomic") read.add(instruction.memory);
      if (kind === "write" || kind === "put" || kind === "atomic") written.add(instruction.memory);
      if (bodiesOf(instruction).map(visit).includes(true) || kind === "barrier")
        waiting.add(instruction);
    }
    waits.set(
      body,
      body.some((instruction) => waiting.has(instruction)),
    );
    return visit(body);
  };
  visit(code.body);
  return { read, written, discards, waiting };
}
