import type { Address, Body, Code, Instruction, Slot, SlotRange } from "../../ir/code";
import { bodiesOf } from "../../ir/effects";
import { times } from "../../text/lists";

/** The slots whose values an instruction takes in, apart from what its bodies do. */
export function operandsOf(code: Code, instruction: Instruction): readonly Slot[] {
  switch (instruction.kind) {
    case "apply":
      return [instruction.a, instruction.b, instruction.c];
    case "copy":
    case "assign":
    case "derivative":
      return [instruction.from];
    case "load":
      return [instruction.address.offset, ...slotsInReach(code, instruction.address)];
    case "store":
      return [instruction.address.offset, instruction.from];
    case "if":
      return [instruction.condition];
    case "read":
      return [instruction.offset];
    case "write":
      return [instruction.offset, instruction.from];
    case "atomic":
      return [instruction.offset, instruction.from, instruction.expected ?? instruction.from];
    case "fetch":
      return [instruction.texel, ...instruction.place];
    case "put":
      return [instruction.texel, ...instruction.words];
    case "sample":
      return [...instruction.coordinates, ...Object.values(instruction.options).flat()];
    case "print":
      return instruction.slots;
    case "clamp":
      return instruction.components.flat();
    case "check":
      return instruction.conditions;
    default:
      return [];
  }
}

/** The variables that an address may lie in. */
export function variablesOf(code: Code, { within }: Address): readonly SlotRange[] {
  return within ? [within] : code.lent;
}

export function slotsInReach(code: Code, address: Address): Slot[] {
  return variablesOf(code, address).flatMap(slotsIn);
}

export function slotsIn({ start, count }: SlotRange): Slot[] {
  return times(count, (index) => start + index);
}

/** The bodies that stand within an instruction. A routine's stands apart from its calls. */
export function nestedBodies(instruction: Instruction): Body[] {
  return instruction.kind === "call" ? [] : bodiesOf(instruction);
}

/** Tells the variables that live wholly within a construct, which no join needs to hold. */
export class Mentions {
  private readonly first = new Map<Slot, number>();
  private readonly last = new Map<Slot, number>();
  private readonly extents = new Map<Instruction, readonly [number, number]>();
  private readonly ends = new Map<Body, number>();
  private position = 0;

  constructor(private readonly code: Code) {}

  /** Each routine's body must be given once, before any question about it. */
  add(body: Body): void {
    for (const instruction of body) {
      const start = ++this.position;
      const assigned = instruction.kind === "assign" ? [instruction.to] : [];
      const stored =
        instruction.kind === "store" ? slotsInReach(this.code, instruction.address) : [];
      for (const slot of [...operandsOf(this.code, instruction), ...assigned, ...stored]) {
        if (!this.first.has(slot)) this.first.set(slot, start);
        this.last.set(slot, start);
      }
      const bodies = nestedBodies(instruction);
      for (const nested of bodies) this.add(nested);
      if (bodies.length > 0) this.extents.set(instruction, [start, this.position]);
    }
    this.ends.set(body, this.position);
  }

  /** A `continuing` block can read what the loop's body has declared. */
  isUsedAfter(slot: Slot, body: Body): boolean {
    return (this.last.get(slot) ?? 0) > (this.ends.get(body) ?? 0);
  }

  isWithin(slot: Slot, construct: Instruction): boolean {
    const [start, end] = this.extents.get(construct) ?? [0, 0];
    return (this.first.get(slot) ?? 0) > start && (this.last.get(slot) ?? Infinity) <= end;
  }
}
