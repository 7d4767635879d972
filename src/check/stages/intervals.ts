import type { Prints } from "../../prints/collect";
import { Inspector } from "../../proof/inspector";
import type { LoopIndex } from "../../scene/results";
import type { Input } from "../../scene/scene";
import { placingInputs } from "../../shader/inputs-read";
import { at } from "../../text/lists";
import { stageLoops } from "../claims/claims";
import type { Brief, Goal } from "../claims/goal";
import { type Suspects, Suspicion } from "../claims/suspects";
import { type Box, inputsOf, regionOf } from "../search/box";
import { Meter } from "../search/meter";
import { type Ranged, choicesAt, rangesOver, withChoices } from "../search/ranged";
import type { Sifter } from "../search/search";
import { type Stretch, countOf, endsOf } from "../search/stretch";

/** Asks the prover which goals a box of pixels may hold. */
export class PixelIntervals implements Sifter {
  readonly meter = new Meter(0.2);
  private readonly prints: Prints;
  private readonly suspicion: Suspicion;
  private readonly vertexLoops: ReadonlySet<LoopIndex>;
  /** The inputs that the vertex stage reads. */
  private readonly placing: readonly Input[];
  private latest?: { readonly key: string; readonly inspector: Inspector };

  constructor(private readonly brief: Brief) {
    const { scene, assertions } = brief.shader;
    const vertex = scene.kind === "draw" ? scene.geometry?.vertex : undefined;
    this.prints = { prints: [], assertions };
    this.suspicion = new Suspicion(brief.shader);
    this.vertexLoops = vertex === undefined ? new Set() : stageLoops(brief.shader, vertex);
    this.placing = placingInputs(brief.shader);
  }

  /** Over a range of such an input, nothing is known of a fragment's own inputs. */
  movesTriangles({ input }: Ranged): boolean {
    return this.placing.includes(input);
  }

  sift(box: Box, goals: readonly Goal[], isPlaced: boolean): Suspects {
    const stretches = inputsOf(box);
    const ranges = rangesOver(
      this.brief.ranged,
      stretches,
      (own, stretch) => !this.isInMoment(own, stretch),
    );
    const findings = this.meter.time(1, () =>
      this.inspectorFor(stretches).inspect(regionOf(box), ranges),
    );
    return this.suspicion.suspectsIn(findings, goals, isPlaced ? [] : this.vertexLoops);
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
}
