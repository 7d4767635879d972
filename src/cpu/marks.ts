import type { Code } from "../ir/code";
import { type MarkingRules, withHazardMark } from "../ir/variants/hazard-marks";
import type { DrawScene } from "../scene/scene";
import { cached } from "../text/cached";
import { Outputs } from "./draw/fragments";
import { Rasterizer } from "./draw/rasterizer";
import type { Surface } from "./draw/surface";
import { blankCanvas } from "./frame";
import { pixelIn } from "./regions";
import { type Setting, codeOf, mainEntryOf, stageRunning } from "./stage";
import type { Work } from "./work";

/** It follows from the source, so code that is marked with it can be kept. */
export type Allowance = MarkingRules["isAllowed"];

const marked = new WeakMap<Code, Code>();

/** The fragment or compute stage, with its hazard mark as a last result. */
export function markedCode(setting: Setting, isAllowed: Allowance): Code {
  const { program, scene, prints } = setting;
  const observed = codeOf(program, scene, mainEntryOf(scene), prints);
  return cached(marked, observed, () =>
    withHazardMark(observed, {
      isAllowed,
      assertions: [
        ...prints.prints.map(() => undefined),
        ...prints.assertions.map(({ span }) => span),
      ],
      sampleMask: scene.kind === "draw" ? new Outputs({ ...setting, scene }).sampleMask : undefined,
      overlaps: scene.kind === "draw" && scene.geometry !== undefined,
    }),
  );
}

/** Draws marked code, with each pixel's mark as its first channel. */
export function markRasterizer(
  setting: Setting<DrawScene>,
  surface: Surface,
  code: Code,
): Rasterizer {
  const output = { start: code.result.length - 1, size: 1, scalar: "u32" } as const;
  const scene = { ...setting.scene, output };
  return new Rasterizer({ ...setting, scene }, surface, stageRunning(setting, code));
}

/** Draws the picture with marks in place of colours. */
export function* drawMarks(
  setting: Setting<DrawScene>,
  surface: Surface,
  isAllowed: Allowance,
): Work<Uint8Array> {
  const { moment } = setting;
  const rasterizer = markRasterizer(setting, surface, markedCode(setting, isAllowed));
  const marks = new Uint8Array(moment.width * moment.height);
  const areas = rasterizer.split({ x: 0, y: 0, ...moment });
  for (const [done, area] of areas.entries()) {
    const canvas = blankCanvas(area);
    rasterizer.draw(area, canvas);
    for (let index = 0; index < area.width * area.height; index++) {
      const [x, y] = pixelIn(area, index);
      marks[y * moment.width + x] = canvas.pixels[index * 4] ?? 0;
    }
    yield (done + 1) / areas.length;
  }
  return marks;
}
