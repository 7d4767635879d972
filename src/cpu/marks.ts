import type { Code } from "../ir/code";
import { type MarkingRules, withHazardMark } from "../ir/variants/hazard-marks";
import type { DrawScene } from "../scene/scene";
import { bindingsOf } from "./bindings";
import { Outputs } from "./draw/fragments";
import { Rasterizer } from "./draw/rasterizer";
import type { Surface } from "./draw/surface";
import { blankCanvas } from "./frame";
import { type Setting, codeOf } from "./stage";
import type { Work } from "./work";

/** It follows from the source, so code that is marked with it can be kept. */
export type Allowance = MarkingRules["isAllowed"];

const marked = new WeakMap<Code, Code>();

/** The fragment or compute stage, with its hazard mark as a last result. */
export function markedCode(setting: Setting, isAllowed: Allowance): Code {
  const { program, scene, prints } = setting;
  const observed = codeOf(
    program,
    scene,
    scene.kind === "draw" ? scene.fragment : scene.entry,
    prints,
  );
  const code =
    marked.get(observed) ??
    withHazardMark(observed, {
      isAllowed,
      assertions: [
        ...prints.prints.map(() => undefined),
        ...prints.assertions.map(({ span }) => span),
      ],
      sampleMask: scene.kind === "draw" ? new Outputs({ ...setting, scene }).sampleMask : undefined,
      overlaps: scene.kind === "draw" && scene.geometry !== undefined,
    });
  marked.set(observed, code);
  return code;
}

/** Draws the picture with marks in place of colours. */
export function* drawMarks(
  setting: Setting<DrawScene>,
  surface: Surface,
  isAllowed: Allowance,
): Work<Uint8Array> {
  const { scene, moment, start, backend } = setting;
  const code = markedCode(setting, isAllowed);
  const output = { start: code.result.length - 1, size: 1, scalar: "u32" } as const;
  const stage = { code, shading: backend(code, bindingsOf(code, scene, moment, start)) };
  const rasterizer = new Rasterizer({ ...setting, scene: { ...scene, output } }, surface, stage);
  const marks = new Uint8Array(moment.width * moment.height);
  const areas = rasterizer.split({ x: 0, y: 0, ...moment });
  for (const [done, area] of areas.entries()) {
    const canvas = blankCanvas(area);
    rasterizer.draw(area, canvas);
    for (let index = 0; index < area.width * area.height; index++) {
      const [x, y] = [area.x + (index % area.width), area.y + Math.floor(index / area.width)];
      marks[y * moment.width + x] = canvas.pixels[index * 4] ?? 0;
    }
    yield (done + 1) / areas.length;
  }
  return marks;
}
