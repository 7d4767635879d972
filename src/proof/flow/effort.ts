/** How hard a run tries. Less of anything gives wider bounds sooner, and never wrong ones. */
export interface Effort {
  /** Passes of one loop that are followed one by one, before it is widened. */
  readonly passes: number;
  /** The same, counting only the passes in which some pixels may leave and others stay. */
  readonly undecidedPasses: number;
  /** Past this much work every loop is widened, and past twice as much the run knows nothing. */
  readonly work: number;
}

export const DEFAULT_EFFORT: Effort = { passes: 4096, undecidedPasses: 300, work: 500_000 };
