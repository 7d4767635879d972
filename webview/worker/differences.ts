import { FRESH } from "../../src/cpu/bindings";
import { pixelAt } from "../../src/cpu/regions";
import { CpuRenderer } from "../../src/cpu/renderer";
import { plainSetting } from "../../src/cpu/stage";
import { TOLERANCE, colorGap, sampleOf } from "../../src/portability/difference";
import { Explainer } from "../../src/portability/explainer";
import { survey } from "../../src/portability/survey";
import { type DifferencesPart, MARKS } from "../../src/protocol/charts";
import type { InputOf, PartOf } from "../../src/protocol/worker";
import type { Moment } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { compiledBackend as backend } from "../../src/wasm/backend";
import { Latest } from "./latest";
import { chartOf } from "./specks";
import { Pace, type Steps, quietly } from "./steps";

const COMPARED_ROWS = 8;
const PART_MS = 250;
const SAMPLED_PIXELS = 16;

/** Marks where the GPU's picture is not the CPU's, and then explains a sample of those pixels. */
export function* differences(
  shader: Shader,
  { moment, gpu }: InputOf<"differences">,
): Steps<DifferencesPart> {
  const { width, height } = moment;
  const options = { start: FRESH, backend };
  const renderer = new CpuRenderer(shader.program, shader.scene, moment, undefined, options);
  if (renderer.isWhole) yield* quietly(renderer.running());
  const [cpu, marks] = [new Float32Array(gpu.length), new Uint8Array(width * height)];
  const differing: number[] = [];
  const pace = new Pace();
  for (let y = 0; y < height; y += COMPARED_ROWS) {
    const rows = Math.min(COMPARED_ROWS, height - y);
    cpu.set(renderer.render({ x: 0, y, width, height: rows }).pixels, y * width * 4);
    for (let index = y * width; index < (y + rows) * width; index++) {
      const differs = colorGap(gpu, cpu, index) > TOLERANCE;
      marks[index] = differs ? MARKS.marked : MARKS.clear;
      if (differs) differing.push(index);
    }
    yield pace.isDue(PART_MS) ? { ...chartOf(marks, width), progress: y / height } : undefined;
  }
  yield { ...chartOf(marks, width), progress: 1, cpu };
  const sample = sampleOf(differing, SAMPLED_PIXELS).map((index) => ({
    pixel: pixelAt(index, width),
    gap: colorGap(gpu, cpu, index),
  }));
  yield {
    findings: yield* quietly(survey(explainerFor(shader, moment), sample, shader.source.lines)),
  };
}

export function* causeAt(
  shader: Shader,
  { moment, pixel, gap }: InputOf<"causeAt">,
): Steps<PartOf<"causeAt">> {
  yield { cause: yield* quietly(explainerFor(shader, moment).explain(pixel, gap)) };
}

const explainers = new Latest<Explainer>();

/** Pixels of one frame share its vertices, or its dispatch. */
function explainerFor(shader: Shader, moment: Moment): Explainer {
  return explainers.of(
    shader,
    moment,
    () => new Explainer({ ...plainSetting(shader.program, shader.scene, moment), backend }),
  );
}
