import type { Code } from "../../ir/code";
import { effectsOf, feedsBack } from "../../ir/effects";
import { KEPT_WORDS } from "../../ir/variants/kept-value";
import type { DrawScene } from "../../scene/scene";
import type { ValueFrame, ValuePlan } from "../../scene/value-frame";
import { cached } from "../../text/cached";
import { times } from "../../text/lists";
import { type Canvas, blankCanvas } from "../frame";
import { blankValues, keepingCode } from "../kept-values";
import { affordableWidth, patienceFor } from "../patience";
import { PAINTED_SIDE, type Valued } from "../shading";
import { type Setting, inOrder, stageRunning } from "../stage";
import type { Work } from "../work";
import { Outputs } from "./fragments";
import { Rasterizer } from "./rasterizer";
import type { Surface } from "./surface";

/** Some of a picture's rows. */
export interface Band {
  readonly y: number;
  readonly height: number;
}

/** A backend knows code by its identity, and compiles this copy to paint discarded fragments too. */
const copies = new WeakMap<Code, Code>();

/** The frame has only the rows of these bands. There is none if stopped loops cost too much. */
export function* drawValues(
  setting: Setting<DrawScene>,
  surface: Surface,
  plan: ValuePlan,
  bands: readonly Band[],
): Work<ValueFrame | undefined> {
  const { scene, moment } = setting;
  const { width } = moment;
  const frame = blankValues(
    plan,
    width,
    bands.reduce((rows, { height }) => rows + height, 0),
  );
  const layers = layersOf(setting, plan).map((valued) =>
    rasterizerOf(setting, surface, plan, valued),
  );
  const patience = patienceFor(scene);
  const rowOf = new Map(
    bands.flatMap(({ y, height }) => times(height, (row) => y + row)).map((y, row) => [y, row]),
  );
  for (const [layer, rasterizer] of layers.entries()) {
    const { code, shading } = rasterizer.stage;
    const side =
      code.loopCount > 0 ? Math.min(affordableWidth(scene, patience), PAINTED_SIDE) : PAINTED_SIDE;
    // A stage that reads what it writes must run everywhere, in the order of a frame.
    const areas = feedsBack(code)
      ? surface.split({ x: 0, y: 0, ...moment })
      : bands
          .flatMap((band) => surface.split({ x: 0, width, ...band }, side))
          .flatMap((area) => rasterizer.split(area));
    for (const [done, area] of areas.entries()) {
      const canvas = { ...blankCanvas(area), counts: new Int32Array(area.width * area.height) };
      rasterizer.draw(area, canvas);
      if (shading.capped.size > 0 && shading.passes > patience) return undefined;
      copyDrawn(canvas, frame, rowOf);
      yield (layer + (done + 1) / areas.length) / layers.length;
    }
  }
  const capped = layers.map(({ stage }) => stage.shading.capped);
  return { ...frame, cappedLoops: inOrder(surface.cappedLoops, ...capped) };
}

/** Each is laid over the one before. The last fragment that ran is the one that shows, unless they overlap. */
function layersOf(setting: Setting<DrawScene>, plan: ValuePlan): Valued[] {
  if (!setting.scene.geometry) return ["ran"];
  const { discards } = effectsOf(keepingCode(setting, plan).code);
  return discards || new Outputs(setting).sampleMask !== undefined ? ["ran", "shown"] : ["shown"];
}

function rasterizerOf(
  setting: Setting<DrawScene>,
  surface: Surface,
  plan: ValuePlan,
  valued: Valued,
): Rasterizer {
  const { scene } = setting;
  const keeping = keepingCode(setting, plan);
  const code =
    valued === "ran" ? cached(copies, keeping.code, () => ({ ...keeping.code })) : keeping.code;
  const stage = stageRunning(setting, code, [keeping.inputsFor(plan)]);
  const output = {
    start: code.result.length - KEPT_WORDS,
    size: KEPT_WORDS,
    scalar: "u32",
  } as const;
  const geometry =
    scene.geometry && valued === "ran"
      ? { ...scene.geometry, depth: "always" as const }
      : scene.geometry;
  return new Rasterizer(
    { ...setting, scene: { ...scene, output, geometry } },
    surface,
    stage,
    valued,
  );
}

function copyDrawn(
  canvas: Required<Canvas>,
  frame: ValueFrame,
  rowOf: ReadonlyMap<number, number>,
): void {
  const [{ drawn, pixels }, { size, words, counts }] = [canvas, frame];
  const { x, y, width, height } = canvas.region;
  const bits = new Uint32Array(pixels.buffer);
  for (let line = 0; line < height; line++) {
    const row = rowOf.get(y + line);
    if (row === undefined) continue;
    for (let column = 0; column < width; column++) {
      const from = line * width + column;
      if (!drawn[from]) continue;
      const to = row * frame.width + x + column;
      counts[to] = canvas.counts[from] ?? 0;
      for (let index = 0; index < size; index++)
        words[to * size + index] = bits[from * 4 + index] ?? 0;
    }
  }
}
