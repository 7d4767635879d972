import type { Instrumented } from "../../src/instrument/instrumented";
import { usesOf } from "../../src/language/flow";
import { expressionsIn, rootsOf, statementsIn } from "../../src/language/walk";
import { entryPoint } from "../../src/scene/stages";
import type { Shader } from "../../src/shader/prepare";

/** Large, since a shader that assumes a large window may have nothing in a corner of it. */
export const PICTURE_MOMENT = { width: 512, height: 384, time: 1.5 };

export const COLORFUL = "gives more than one colour";
export const FLAT = "gives no more than one colour";

/** Whether the file's own fragment stage gives a colour, and reads a parameter or a resource. */
export function canVary({ program, scene }: Shader): boolean {
  if (scene.kind !== "draw" || scene.entry !== scene.fragment || scene.output.size === 0)
    return false;
  const entry = entryPoint(program, scene.fragment);
  const readsParameter = statementsIn(entry.body)
    .flatMap(rootsOf)
    .flatMap((root) => expressionsIn(root))
    .some((use) => use.kind === "name" && entry.parameters.includes(use.value));
  return readsParameter || [...usesOf([entry]).values].some(({ binding }) => binding);
}

/** Draws ones, since a covered pixel that is all zeros looks like one that is not covered. */
export function coverageOf(instrumented: Instrumented): Instrumented {
  const { main } = instrumented;
  const start = main.text.indexOf("fn lens_end_fragment");
  const rest = main.text.slice(start).replace("return color;", "return vec4<f32>(1);");
  const text = main.text.slice(0, start) + rest;
  if (text === main.text) throw new Error("The instrumented text no longer returns `color`.");
  return { ...instrumented, main: { ...main, text, sharedLength: undefined } };
}

/** Whether a screen would show two colours among the pixels where the mask is not all zeros. */
export function hasSeveralColors(pixels: Float32Array, mask: Float32Array): boolean {
  const levels = new Uint8ClampedArray(pixels.map((channel) => channel * 255));
  const colors = new Set<number>();
  for (let start = 0; start < pixels.length && colors.size < 2; start += 4) {
    if (mask[start] || mask[start + 1] || mask[start + 2] || mask[start + 3])
      colors.add((levels[start] << 16) | (levels[start + 1] << 8) | levels[start + 2]);
  }
  return colors.size > 1;
}
