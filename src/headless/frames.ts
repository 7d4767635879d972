import { DEFAULT_CAMERA } from "../scene/camera";
import type { Moment } from "../scene/scene";
import { SIGNALS } from "../scene/values";

/** A frame of a run that starts at time 0. */
export function momentAt(
  { width, height }: Pick<Moment, "width" | "height">,
  step: number,
): Moment {
  const frameTime = SIGNALS.frameTime.value({ width, height, time: 0 }, DEFAULT_CAMERA);
  // The frame is counted from the time by rounding down, so the time must not fall short.
  return { width, height, step, time: step * frameTime * (1 + 4 * Number.EPSILON) };
}
