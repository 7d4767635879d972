import type { Instruction, InstructionOf } from "../../ir/code";
import type { Site } from "../../ir/sites";
import type { Hazard } from "../../scene/results";
import { at } from "../../text/lists";
import type { Span } from "../../text/span";

/** One chain of calls. WGSL has no recursion, so the same chain comes round again and again. */
export interface CallPath {
  /** Where the caller is, and the call that it is making. Absent before the entry point. */
  readonly caller?: { readonly spot: Spot; readonly span: Span };
}

/** A site with the calls that led to it. A step is one of these. */
export interface Spot {
  readonly site: Site;
  readonly path: CallPath;
  /** Set for the step that is taken in the midst of a statement, just as this has happened. */
  readonly hazard?: Hazard;
}

interface KnownPath extends CallPath {
  readonly spots: Map<Site, number>;
  readonly callees: Map<Instruction, KnownPath>;
}

type Call = InstructionOf<"call">;

/** Numbers the spots of a run, so that a step's whole call stack takes one word. */
export class Spots {
  readonly all: Spot[] = [];
  private readonly root: KnownPath = { spots: new Map(), callees: new Map() };
  /** By the count of calls: the spot that each running function has got to. */
  private readonly latest: number[] = [];

  /** The number of the spot that control has come to. */
  enter(calls: readonly Call[], site: Site): number {
    const path = this.pathOf(calls);
    let number = path.spots.get(site);
    if (number === undefined) path.spots.set(site, (number = this.all.push({ site, path }) - 1));
    return (this.latest[calls.length] = number);
  }

  /** A spot of its own, within the statement that is running. */
  atHazard(depth: number, hazard: Hazard): number {
    return this.all.push({ ...at(this.all, at(this.latest, depth)), hazard }) - 1;
  }

  private pathOf(calls: readonly Call[]): KnownPath {
    let path = this.root;
    for (let depth = 0; depth < calls.length; depth++) {
      const call = at(calls, depth);
      let callee = path.callees.get(call);
      if (!callee) {
        const caller = { spot: at(this.all, at(this.latest, depth)), span: call.span };
        path.callees.set(call, (callee = { caller, spots: new Map(), callees: new Map() }));
      }
      path = callee;
    }
    return path;
  }
}
