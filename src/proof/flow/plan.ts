import type { Body, Code, Instruction, InstructionOf, Routine, Slot } from "../../ir/code";
import { effectsOf } from "../../ir/effects";
import { operandsOf, slotsIn, slotsInReach } from "../../ir/slots";
import { whole } from "../../ops/scalar/interval";
import { cached } from "../../text/cached";
import { at, times } from "../../text/lists";
import { operationOf } from "../values/operation";
import type { IntervalGuards } from "./guards";
import { Idioms } from "./idioms";
import type { Lookups, WordKind } from "./lookups";
import { Mentions } from "./mentions";
import { Landing, Snapshot } from "./state";
import type { Read, Step, Steps } from "./steps";

export interface Plan {
  readonly steps: Steps;
  /** The variables that the steps can assign, less those that do not outlive them. */
  readonly writes: readonly Slot[];
}

/** The routine being planned. */
interface Scope {
  readonly result: readonly Slot[];
  /** The blocks round this point, outermost first. */
  readonly ways: readonly Landing[];
}

export function plan(code: Code, guards: IntervalGuards, lookups: readonly Lookups[]): Plan {
  return new Planner(code, guards, lookups).routine({ body: code.body, result: code.result });
}

class Planner {
  private readonly landings: readonly Landing[];
  private readonly routines = new Map<Routine, Plan>();
  private readonly idioms: Idioms;
  private readonly mentions: Mentions;
  /** What a caller can see of a routine's writes, apart from its result. */
  private readonly shared: ReadonlySet<Slot>;
  /** For a word that was read, the same read as another type. Bit patterns make poor ranges. */
  private readonly rereads = new Map<Slot, (to: Slot, kind: WordKind) => Read>();
  /** The slots that are taken in by steps other than operations. */
  private readonly needed = new Set<Slot>();

  constructor(
    private readonly code: Code,
    private readonly guards: IntervalGuards,
    private readonly lookups: readonly Lookups[],
  ) {
    this.landings = times(code.labelCount, () => new Landing());
    this.idioms = new Idioms(code);
    this.mentions = new Mentions(code);
    const privates = code.body.flatMap((first) => (first.kind === "assign" ? first.to : []));
    this.shared = new Set([...privates, ...code.lent.flatMap(slotsIn), ...guards.counters]);
  }

  routine({ body, result }: Pick<Routine, "body" | "result">): Plan {
    this.mentions.add(body);
    const { steps, writes } = this.body(body, { result, ways: [] });
    return { steps: withoutUnused(steps, this.needed), writes };
  }

  private body(body: Body, scope: Scope): Plan {
    const parts = body.map((instruction, index) => {
      if (instruction.kind !== "apply" && instruction.kind !== "load")
        for (const slot of operandsOf(this.code, instruction)) this.needed.add(slot);
      return instruction.kind === "check"
        ? only({ kind: "check", check: instruction, body, index, mentions: this.mentions })
        : this.instruction(instruction, scope);
    });
    return {
      steps: parts.flatMap(({ steps }) => steps),
      writes: [...new Set(parts.flatMap(({ writes }) => writes))],
    };
  }

  private instruction(
    instruction: Exclude<Instruction, InstructionOf<"check">>,
    scope: Scope,
  ): Plan {
    switch (instruction.kind) {
      case "apply": {
        const { to, a, primitive } = instruction;
        const kind = primitive.name === "bitcast<f32>" ? "f32" : "i32";
        const reread = primitive.name.endsWith(`<${kind}>`) ? this.rereads.get(a) : undefined;
        return only(reread?.(to, kind) ?? this.idioms.stepFor(instruction));
      }
      case "load":
        this.needed.add(instruction.address.offset);
        return only(instruction);
      case "assign":
        return only(instruction, [instruction.to]);
      case "store":
        return only(instruction, slotsInReach(this.code, instruction.address));
      case "if":
        return this.branch(instruction, scope);
      case "block":
        return this.block(instruction, scope);
      case "exit":
        return only({ kind: "exit", landing: at(this.landings, instruction.label) });
      case "guard": {
        const { loop, label, span } = instruction;
        const counters = [this.guards.passesOf(loop), ...this.guards.totals];
        return only({ kind: "guard", loop, span, landing: at(this.landings, label) }, counters);
      }
      case "loop":
        return this.loop(instruction, scope);
      case "call":
        return this.call(instruction.routine);
      case "sample": {
        const body = this.body(instruction.body, scope).steps;
        return only({ kind: "sample", sample: instruction, body });
      }
      case "read":
      case "fetch":
      case "atomic":
        return { steps: this.reads(instruction), writes: [] };
      case "write":
      case "put":
      case "barrier":
      case "site":
        return { steps: [], writes: [] };
      default:
        return only(instruction);
    }
  }

  private reads(access: InstructionOf<"read" | "fetch" | "atomic">): Step[] {
    const { memory } = access;
    const [lookups, origin] = [at(this.lookups, memory), at(this.code.memories, memory)];
    return (access.kind === "fetch" ? access.into : [access.to]).map((word, channel) => {
      if (access.kind === "atomic" || effectsOf(this.code).written.has(memory)) {
        const result = at(this.code.scalars, word);
        const any = { name: "unknown", operands: [], result, value: () => 0 };
        const operation = operationOf({ ...any, bound: () => whole(result) }, origin);
        return { kind: "unknown", to: word, operation };
      }
      const isTexel = access.kind === "fetch";
      const a = isTexel ? access.texel : access.offset;
      const [b = a, c = a] = isTexel ? access.place : [];
      const base = isTexel ? channel : access.base;
      const read = (to: Slot, kind: WordKind): Read => {
        const lookup = isTexel
          ? lookups.texel(kind, channel, access.place.length > 1)
          : lookups.word(kind, base, this.idioms.strideOf(a) || 1);
        return { kind: "read", to, operation: operationOf(lookup, origin), a, b, c, memory, base };
      };
      this.rereads.set(word, read);
      return read(word, "u32");
    });
  }

  private branch(branch: InstructionOf<"if">, scope: Scope): Plan {
    const [yes, no] = [this.body(branch.then, scope), this.body(branch.otherwise, scope)];
    const writes = this.outliving(branch, [...new Set([...yes.writes, ...no.writes])], scope);
    const [before, afterThen] = [new Snapshot(writes), new Snapshot(writes)];
    const [{ condition, span }, then, otherwise] = [branch, yes.steps, no.steps];
    return only({ kind: "if", span, condition, then, otherwise, before, afterThen }, writes);
  }

  private block(block: InstructionOf<"block">, scope: Scope): Plan {
    const landing = at(this.landings, block.label);
    const { steps, writes } = this.body(block.body, { ...scope, ways: [...scope.ways, landing] });
    landing.waiting = new Snapshot(this.outliving(block, writes, scope));
    return only({ kind: "block", landing, body: steps }, landing.waiting.slots);
  }

  private loop(repeat: InstructionOf<"loop">, scope: Scope): Plan {
    const [{ loop }, { guards }] = [repeat, this];
    const body = this.body(repeat.body, scope);
    const writes = this.outliving(repeat, body.writes, scope);
    const step: Step = {
      kind: "loop",
      loop,
      body: body.steps,
      ways: scope.ways,
      hasInnerLoop: writes.some(
        (slot) => slot >= guards.passesOf(0) && slot !== guards.passesOf(loop),
      ),
      head: new Snapshot(writes),
      variables: new Snapshot(writes.filter((slot) => slot < this.code.scalars.length)),
    };
    return only(step, writes);
  }

  private call(routine: Routine): Plan {
    const planned = cached(this.routines, routine, () => this.routine(routine));
    // The result is copied out at once, and any later call may overwrite it unseen.
    const writes = planned.writes.filter((slot) => this.shared.has(slot));
    return only({ kind: "call", body: planned.steps }, writes);
  }

  private outliving(construct: Instruction, writes: readonly Slot[], { result }: Scope): Slot[] {
    return writes.filter(
      (slot) =>
        this.shared.has(slot) || result.includes(slot) || !this.mentions.isWithin(slot, construct),
    );
  }
}

function only(step: Step, writes: readonly Slot[] = []): Plan {
  return { steps: [step], writes };
}

/** Idioms leave their inner steps unused. Every reader of a step comes after it. */
function withoutUnused(steps: Steps, needed: Set<Slot>): Steps {
  const kept = steps.toReversed().flatMap((step): Step | [] => {
    if (step.kind === "apply" || step.kind === "read") {
      if (!needed.has(step.to)) return [];
      needed.add(step.a).add(step.b).add(step.c);
    }
    if (step.kind === "if") {
      const otherwise = withoutUnused(step.otherwise, needed);
      return { ...step, then: withoutUnused(step.then, needed), otherwise };
    }
    if (!("body" in step) || step.kind === "call" || step.kind === "check") return step;
    return { ...step, body: withoutUnused(step.body, needed) };
  });
  return kept.reverse();
}
