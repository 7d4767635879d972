import { usesOf } from "../../language/flow";
import { loopsOf } from "../../language/walk";
import { snippetsOf } from "../../prints/print";
import type { Findings } from "../../proof/findings";
import type { LoopIndex } from "../../scene/results";
import type { Shader } from "../../shader/prepare";
import { at } from "../../text/lists";
import type { Span } from "../../text/span";
import { keyOf } from "./claims";
import type { Goal } from "./goal";

/** The goals that a run cannot clear, each with the place where it is suspected. */
export type Suspects = ReadonlyMap<Goal, Span>;

/** Reads the findings of an interval run, for the goals that it leaves open. */
export class Suspicion {
  private readonly loopAt: ReadonlyMap<number, LoopIndex>;
  /** A loop that only an assertion runs could be stopped unseen. */
  private readonly looping: readonly boolean[];

  constructor(private readonly shader: Shader) {
    this.loopAt = new Map(loopsOf(shader.program).map(({ span }, loop) => [span.start, loop]));
    this.looping = shader.assertions.map(
      (own) => loopsOf({ functions: [...usesOf(snippetsOf([own])).functions] }).length > 0,
    );
  }

  suspectsIn(
    { hazards, assertions }: Findings,
    goals: readonly Goal[],
    stoppedEarlier: Iterable<LoopIndex> = [],
  ): Suspects {
    const possible = hazards.filter(({ mayHappen }) => mayHappen).reverse();
    const places = new Map(possible.map((own) => [keyOf(this.shader, own), own.span]));
    const stopped = [
      ...stoppedEarlier,
      ...possible.flatMap(({ kind, span }) =>
        kind === "loop-limit" ? (this.loopAt.get(span.start) ?? []) : [],
      ),
    ];
    const mayHold = ({ claim: { key, assertion, loopsBefore }, seeks }: Goal): boolean => {
      if (stopped.some((loop) => loopsBefore.has(loop))) return true;
      if (assertion === undefined) return places.has(key);
      const { isReached, value } = at(assertions, assertion);
      if (!isReached) return false;
      return seeks === "arrival" || at(value, 0).lo < 1 || at(this.looping, assertion);
    };
    return new Map(
      goals.filter(mayHold).map((goal) => [goal, places.get(goal.claim.key) ?? goal.span]),
    );
  }
}
