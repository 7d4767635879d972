import type { Moment } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import { conclude } from "./conclude";
import { type Job, jobsOf } from "./jobs";
import type { Verdict } from "./verdict";

/** How long one stage is searched before another has its turn. */
const TURN_MS = 20;

/** Gives verdicts on the assertions and hazards of one text, under some of its entry points. */
export class Check {
  private readonly jobs: readonly Job[];
  private isOver = false;

  /** Throws a SourceError if the CPU engine cannot run one of them. */
  constructor(
    private readonly shaders: readonly Shader[],
    moment: Moment,
  ) {
    this.jobs = shaders.flatMap((shader) => jobsOf(shader, moment));
  }

  /** So far. Nothing is proved before its search has come to an end. */
  get verdicts(): Verdict[] {
    const findings = this.jobs.flatMap((job) => job.findings);
    return conclude(this.shaders, findings, this.isOver);
  }

  /** Yields between runs, until all is decided or the time is spent. */
  *steps(milliseconds: number): Generator<undefined> {
    const deadline = Date.now() + milliseconds;
    const waiting = [...this.jobs];
    for (let job = waiting.shift(); job && Date.now() < deadline; job = waiting.shift()) {
      const end = Math.min(Date.now() + TURN_MS, deadline);
      let isDone = false;
      while (!isDone && Date.now() < end) {
        isDone = job.steps.next().done ?? false;
        yield;
      }
      if (!isDone) waiting.push(job);
    }
    this.isOver = true;
  }
}
