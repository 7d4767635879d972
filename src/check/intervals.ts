import { usesOf } from "../language/flow";
import { loopsOf } from "../language/walk";
import type { Interval } from "../ops/primitive";
import { between } from "../ops/scalar/interval";
import type { Prints } from "../prints/collect";
import { snippetsOf } from "../prints/print";
import type { Findings, InputRanges } from "../proof/findings";
import { Inspector } from "../proof/inspector";
import type { LoopIndex, VertexId } from "../scene/results";
import type { Input } from "../scene/scene";
import { inputsReadBy } from "../shader/inputs-read";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import { type Box, inputsOf, regionOf } from "./box";
import { keyOf, stageLoops } from "./claims";
import type { Brief, Goal } from "./goal";
import { Meter } from "./meter";
import { type Ranged, choicesAt, withChoices } from "./ranged";
import { type Stretch, countOf, endsOf } from "./stretch";

/** The goals that a run cannot clear, each with the place where it is suspected. */
export type Suspects = ReadonlyMap<Goal, Span>;

/** Asks the prover which goals a box may hold. */
export class Intervals {
  readonly meter = new Meter(0.2);
  private readonly prints: Prints;
  private readonly loopAt: ReadonlyMap<number, LoopIndex>;
  /** A loop that only an assertion runs could be stopped unseen. */
  private readonly looping: readonly boolean[];
  private readonly vertexLoops: ReadonlySet<LoopIndex>;
  /** The inputs that the vertex stage reads. */
  private readonly placing: readonly Input[];
  private latest?: { readonly key: string; readonly inspector: Inspector };

  constructor(private readonly brief: Brief) {
    const { program, scene, assertions } = brief.shader;
    const vertex = scene.kind === "draw" ? scene.geometry?.vertex : undefined;
    this.prints = { prints: [], assertions };
    this.loopAt = new Map(loopsOf(program).map(({ span }, loop) => [span.start, loop]));
    this.looping = assertions.map(
      (own) => loopsOf({ functions: [...usesOf(snippetsOf([own])).functions] }).length > 0,
    );
    this.vertexLoops = vertex === undefined ? new Set() : stageLoops(brief.shader, vertex);
    this.placing = vertex === undefined ? [] : inputsReadBy(brief.shader, [vertex]);
  }

  /** Over a range of such an input, nothing is known of a fragment's own inputs. */
  movesTriangles({ input }: Ranged): boolean {
    return this.placing.includes(input);
  }

  /** `isPlaced` says that the vertex stage is known to stop no loop. */
  overPixels(box: Box, goals: readonly Goal[], isPlaced: boolean): Suspects {
    const stretches = inputsOf(box);
    const findings = this.meter.time(1, () =>
      this.inspectorFor(stretches).inspect(regionOf(box), this.rangesOf(stretches)),
    );
    return this.suspectsIn(findings, goals, isPlaced ? [] : this.vertexLoops);
  }

  /** Over the whole of every range. */
  overVertices(ids: readonly VertexId[], goals: readonly Goal[]): Suspects {
    const stretches = this.brief.ranged.map(({ stretch }) => stretch);
    const findings = this.inspectorFor(stretches).inspectVertices(ids, this.rangesOf(stretches));
    return this.suspectsIn(findings, goals, []);
  }

  private suspectsIn(
    { hazards, assertions }: Findings,
    goals: readonly Goal[],
    stoppedEarlier: Iterable<LoopIndex>,
  ): Suspects {
    const possible = hazards.filter(({ mayHappen }) => mayHappen).reverse();
    const places = new Map(possible.map((own) => [keyOf(this.brief.shader, own), own.span]));
    const stopped = [
      ...stoppedEarlier,
      ...possible.flatMap(({ kind, span }) =>
        kind === "loop-limit" ? (this.loopAt.get(span.start) ?? []) : [],
      ),
    ];
    const mayHold = ({ claim: { key, assertion, loopsBefore }, seeks }: Goal): boolean => {
      if (stopped.some((loop) => loopsBefore.has(loop))) return true;
      if (assertion === undefined) return places.has(key);
      const { reach, value } = at(assertions, assertion);
      if (reach === "never") return false;
      return seeks === "arrival" || at(value, 0).lo < 1 || at(this.looping, assertion);
    };
    return new Map(
      goals.filter(mayHold).map((goal) => [goal, places.get(goal.claim.key) ?? goal.span]),
    );
  }

  /** Triangles are laid out only for the values of a moment. */
  private isInMoment(own: Ranged, stretch: Stretch): boolean {
    return countOf(stretch) === 1 && this.movesTriangles(own);
  }

  private inspectorFor(stretches: readonly Stretch[]): Inspector {
    const { shader, moment, ranged } = this.brief;
    const fixed = ranged.filter((own, axis) => this.isInMoment(own, at(stretches, axis)));
    const point = fixed.map((own) => endsOf(at(stretches, ranged.indexOf(own)))[0]);
    const choices = choicesAt(fixed, point, moment);
    const key = JSON.stringify(choices.map(({ input, components }) => [input.name, components]));
    if (this.latest?.key !== key)
      this.latest = {
        key,
        inspector: new Inspector(shader, withChoices(moment, choices), this.prints),
      };
    return this.latest.inspector;
  }

  private rangesOf(stretches: readonly Stretch[]): InputRanges {
    const ranges = new Map<string, (Interval | undefined)[]>();
    for (const [axis, own] of this.brief.ranged.entries()) {
      const stretch = at(stretches, axis);
      if (this.isInMoment(own, stretch)) continue;
      const components = ranges.get(own.input.name) ?? [];
      components[own.component] = between(...endsOf(stretch));
      ranges.set(own.input.name, components);
    }
    return ranges;
  }
}
