import type { Body, Code, Instruction, Slot } from "../../ir/code";
import { nestedBodies } from "../../ir/effects";
import { operandsOf, slotsInReach } from "../../ir/slots";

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
