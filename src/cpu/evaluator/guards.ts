import type { LoopIndex } from "../../scene/results";
import { loopBudget } from "../../scene/scene";
import { at } from "../../text/lists";
import { EACH_LANE, LANES } from "../shading";

/** Counts each lane's passes as the GPU's guards do, so that both engines stop at the same one. */
export class LoopGuards {
  /** The lanes in which the last guard stopped its loop and was to blame. */
  blamed = 0;
  /** How many times any guard has run. */
  counted = 0;
  private readonly passes: Int32Array;
  private totals = new Int32Array(LANES);
  /** The calls that only prints make have a budget of their own, so they cannot stop the shader. */
  private idleTotals = new Int32Array(LANES);
  private muted = 0;
  private readonly budget: number;

  constructor(
    loopCount: number,
    private readonly limit: number,
    /** Gains each loop that is stopped in a lane whose result counts. */
    private readonly capped: Set<LoopIndex>,
  ) {
    this.passes = new Int32Array(loopCount * LANES);
    this.budget = loopBudget(limit);
  }

  reset(): void {
    this.passes.fill(0);
    this.totals.fill(0);
    this.idleTotals.fill(0);
  }

  mute(by: 1 | -1): void {
    const wasMuted = this.muted > 0;
    this.muted += by;
    if (wasMuted !== this.muted > 0)
      [this.totals, this.idleTotals] = [this.idleTotals, this.totals];
  }

  /** A loop that has been stopped stays stopped, so an endless inner loop is paid for only once. */
  enter(loop: LoopIndex, mask: number): void {
    for (const lane of EACH_LANE) {
      const index = loop * LANES + lane;
      if (mask & (1 << lane) && at(this.passes, index) <= this.limit) this.passes[index] = 0;
    }
  }

  /** Gives the lanes that must stop. Once the budget is spent, only the first loop is blamed. */
  count(loop: LoopIndex, mask: number, live: number): number {
    let stopped = 0;
    this.counted++;
    this.blamed = 0;
    for (const lane of EACH_LANE) {
      if (!(mask & (1 << lane))) continue;
      const index = loop * LANES + lane;
      const passes = (this.passes[index] = at(this.passes, index) + 1);
      const total = (this.totals[lane] = at(this.totals, lane) + 1);
      if (passes <= this.limit && total <= this.budget) continue;
      stopped |= 1 << lane;
      if (live & (1 << lane) && total <= this.budget + 1) this.blamed |= 1 << lane;
    }
    if (this.blamed) this.capped.add(loop);
    return stopped;
  }

  /** Counts as many passes as can be made before some lane must stop. */
  skipToLimit(loop: LoopIndex, mask: number): void {
    const lanes = EACH_LANE.filter((lane) => mask & (1 << lane));
    const left = (lane: number): number =>
      Math.min(
        this.limit - at(this.passes, loop * LANES + lane),
        this.budget - at(this.totals, lane),
      );
    const skipped = Math.min(...lanes.map(left));
    for (const lane of lanes) {
      const index = loop * LANES + lane;
      this.passes[index] = at(this.passes, index) + skipped;
      this.totals[lane] = at(this.totals, lane) + skipped;
    }
  }
}
