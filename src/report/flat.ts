import type { Moment, Scene } from "../scene/scene";
import { listOf } from "../text/wording";

const NAMES_LISTED = 8;

/** Whether a screen would show one colour at every pixel that has anything in it. */
export function isFlat(pixels: Float32Array): boolean {
  const level = (index: number): number =>
    Math.round(255 * Math.min(Math.max(pixels[index] ?? 0, 0), 1)) || 0;
  let first: number | undefined;
  for (let start = 0; start < pixels.length; start += 4) {
    const color = (level(start) << 16) | (level(start + 1) << 8) | level(start + 2);
    if (color === 0 && pixels[start + 3] === 0) continue;
    if (color !== (first ??= color)) return false;
  }
  return true;
}

/** What a scene lacks that could be why its picture is flat. Undefined if it lacks nothing. */
export function flatPictureNote(scene: Scene, { width, height }: Moment): string | undefined {
  const assumed = scene.kind === "draw" ? scene.assumedSize : undefined;
  const isOtherSize = assumed && (assumed.width !== width || assumed.height !== height);
  const guesses = [...scene.inputs, ...scene.options]
    .filter(({ name, origin }) => origin === "guess" && name !== "scene:vertex")
    .map(({ name }) => name);
  const listed = listOf(guesses, NAMES_LISTED);
  const reasons = [
    ...(isOtherSize ? [`The shader assumes a size of ${assumed.width}x${assumed.height}.`] : []),
    ...(listed ? [`These are only guesses, and can be set: ${listed}.`] : []),
  ];
  return reasons.length > 0
    ? ["The picture has no more than one colour.", ...reasons].join(" ")
    : undefined;
}
