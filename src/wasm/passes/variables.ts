import type { Body, Code, Routine, Slot, SlotRange } from "../../ir/code";
import { bodiesOf } from "../../ir/effects";
import { slotsIn, slotsInReach } from "../../ir/slots";
import { Uncompilable } from "../assembler/encoding";

/** Each scalar of a table is set by an instruction of its own, and all have to be compiled. */
const LARGEST_TABLE = 1 << 16;

/** Which slots are variables, whose they are, and what writes them. */
export class Variables {
  /** Those that some instruction writes more than once, or that lie in a table. */
  readonly all = new Set<Slot>();
  private readonly own = new Map<Body, Set<Slot>>();
  private readonly writes = new Map<Body, Set<Slot>>();
  private readonly globals: ReadonlySet<Slot>;
  private readonly lent: ReadonlySet<Slot>;
  private readonly ranges = new Set<string>();

  constructor(private readonly code: Code) {
    this.lent = new Set(code.lent.flatMap(slotsIn));
    for (const slot of this.lent) this.all.add(slot);
    this.globals = this.survey(code.body);
  }

  /** The variables that begin anew at each call. */
  ownedBy(routine: Routine): Slot[] {
    return [...this.survey(routine.body)].filter((slot) => !this.globals.has(slot));
  }

  everWritten(): Slot[] {
    return [...this.own.keys()].flatMap((body) => [...this.writtenBy(body)]);
  }

  /** Of a routine's writes, only those that its caller can see are counted. */
  writtenBy(body: Body): ReadonlySet<Slot> {
    let written = this.writes.get(body);
    if (written) return written;
    this.writes.set(body, (written = new Set()));
    for (const instruction of body) {
      const { kind } = instruction;
      if (kind === "assign" || kind === "copy") written.add(instruction.to);
      if (kind === "store")
        for (const slot of slotsInReach(this.code, instruction.address)) written.add(slot);
      for (const inner of bodiesOf(instruction)) {
        for (const slot of this.writtenBy(inner))
          if (kind !== "call" || this.globals.has(slot) || this.lent.has(slot)) written.add(slot);
      }
    }
    return written;
  }

  /** Gives the slots that a routine's own body assigns. */
  private survey(routineBody: Body): Set<Slot> {
    const surveyed = this.own.get(routineBody);
    if (surveyed) return surveyed;
    const assigned = new Set<Slot>();
    this.own.set(routineBody, assigned);
    const visit = (body: Body): void => {
      for (const instruction of body) {
        if (instruction.kind === "assign") assigned.add(instruction.to);
        if ("address" in instruction && instruction.address.within)
          this.addTable(instruction.address.within);
        if (instruction.kind === "call") this.survey(instruction.routine.body);
        else bodiesOf(instruction).forEach(visit);
      }
    };
    visit(routineBody);
    for (const slot of assigned) this.all.add(slot);
    return assigned;
  }

  private addTable(range: SlotRange): void {
    if (range.count > LARGEST_TABLE) throw new Uncompilable();
    const key = `${range.start} ${range.count}`;
    if (this.ranges.has(key)) return;
    this.ranges.add(key);
    for (const slot of slotsIn(range)) this.all.add(slot);
  }
}
