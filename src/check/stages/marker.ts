import type { Rasterizer } from "../../cpu/draw/rasterizer";
import type { Surface } from "../../cpu/draw/surface";
import { blankCanvas } from "../../cpu/frame";
import { markRasterizer, markedCode } from "../../cpu/marks";
import { pixelIn } from "../../cpu/regions";
import { plainSetting } from "../../cpu/stage";
import type { Code } from "../../ir/code";
import { MARKS } from "../../ir/variants/hazard-marks";
import type { Expression } from "../../language/program";
import type { Print } from "../../prints/print";
import type { DrawScene, Moment, Pixel, Rectangle } from "../../scene/scene";
import type { Shader } from "../../shader/prepare";
import { at } from "../../text/lists";
import { compiledBackend } from "../../wasm/backend";
import { keyOf } from "../claims/claims";
import type { Goal } from "../claims/goal";

/** Compiled code that marks the pixels where any of some goals may be met. The rest are clear. */
export class Marker {
  private readonly code: Code;
  private latest?: { readonly moment: Moment; readonly rasterizer: Rasterizer };

  constructor(
    private readonly shader: Shader,
    private readonly scene: DrawScene,
    readonly goals: readonly Goal[],
    moment: Moment,
  ) {
    this.code = markingCode(shader, goals, moment);
  }

  /** The pixels that only a probe can clear. Where a loop was stopped, that is all of them. */
  suspectsIn(region: Rectangle, moment: Moment, surface: Surface): Pixel[] {
    const rasterizer = this.rasterizerFor(moment, surface);
    const { capped } = rasterizer.stage.shading;
    const canvas = blankCanvas(region);
    capped.clear();
    for (const area of rasterizer.split(region)) rasterizer.draw(area, canvas);
    const isStopped = capped.size > 0 || surface.cappedLoops.length > 0;
    const suspects: Pixel[] = [];
    for (let index = 0; index < region.width * region.height; index++) {
      if (isStopped || at(canvas.pixels, index * 4) !== MARKS.none)
        suspects.push(pixelIn(region, index));
    }
    return suspects;
  }

  private rasterizerFor(moment: Moment, surface: Surface): Rasterizer {
    if (this.latest?.moment !== moment) {
      const setting = plainSetting(this.shader.program, this.scene, moment, {
        backend: compiledBackend,
      });
      this.latest = { moment, rasterizer: markRasterizer(setting, surface, this.code) };
    }
    return this.latest.rasterizer;
  }
}

/** The fragment or compute stage, whose last result says whether any of the goals may be met. */
export function markingCode(shader: Shader, goals: readonly Goal[], moment: Moment): Code {
  const keys = new Set(goals.map(({ claim }) => claim.key));
  const unseen = goals.flatMap(({ seeks, claim }) => (seeks === "arrival" ? claim.assertion : []));
  const assertions = shader.assertions.flatMap((own, index) =>
    unseen.includes(index) ? failingWherever(own) : own,
  );
  const prints = { prints: [], assertions };
  const setting = plainSetting(shader.program, shader.scene, moment, { prints });
  return markedCode(setting, (kind, span) => !keys.has(keyOf(shader, { kind, span })));
}

/** `@assert false` in the same place, which marks every pixel that gets there. */
function failingWherever(assertion: Print): Print[] {
  const { placement } = assertion;
  const falsehood = ({ syntax, type }: Expression): { text: string; expression: Expression } => ({
    text: "false",
    expression: { kind: "literal", syntax, type, operands: [], constant: [0] },
  });
  if (placement.kind !== "around")
    return [
      { ...assertion, placement: { ...placement, value: falsehood(placement.value.expression) } },
    ];
  return placement.carriers.map((carrier) => ({
    ...assertion,
    placement: { kind: "with", carrier, value: falsehood(carrier) },
  }));
}
