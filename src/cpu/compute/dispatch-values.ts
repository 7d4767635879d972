import { KEPT_WORDS } from "../../ir/variants/kept-value";
import { pictureOf } from "../../scene/dispatch";
import type { LoopIndex } from "../../scene/results";
import type { ComputeScene } from "../../scene/scene";
import { textureSize } from "../../scene/texels";
import type { ValueFrame, ValuePlan } from "../../scene/value-frame";
import { blankValues, keepingCode } from "../kept-values";
import { patienceFor } from "../patience";
import { type Setting, inOrder } from "../stage";
import { type Work, until } from "../work";
import type { Computing } from "./computing";
import { Dispatch } from "./dispatch";

/** Each pixel has the value of the invocation that stored it last. There is no frame if stopped loops cost too much. */
export function* dispatchValues(
  { scene, moment }: Setting<ComputeScene>,
  { sequence, painters }: Computing,
  plan: ValuePlan,
): Work<ValueFrame | undefined> {
  const frame = blankValues(plan, moment.width, moment.height);
  const picture = pictureOf(scene);
  if (!picture) return frame;
  const [{ width, height }, { size, words, counts }] = [textureSize(picture, moment), frame];
  const capped: ReadonlySet<LoopIndex>[] = [];
  let dispatch: Dispatch | undefined;
  const isImpatient = (): boolean => {
    const { passes = 0, capped: stopped } = dispatch?.noted ?? {};
    const hasCapped = sequence.hasCapped || (stopped?.size ?? 0) > 0;
    return hasCapped && sequence.loopPasses + passes > patienceFor(scene);
  };

  for (const turn of painters) {
    const before = yield* until(isImpatient, sequence.before(turn));
    if (!before) return undefined;
    const keeping = keepingCode(before.setting, plan);
    dispatch = new Dispatch(before.setting);
    const writers = yield* until(
      isImpatient,
      dispatch.findWriters(keeping.code, [keeping.inputsFor(plan)]),
    );
    if (!writers) return undefined;
    capped.push(before.capped, dispatch.noted?.capped ?? new Set());
    for (let y = 0; y < Math.min(height, frame.height); y++) {
      for (let x = 0; x < Math.min(width, frame.width); x++) {
        const texel = y * width + x;
        if (!writers.isStored(texel)) continue;
        const pixel = y * frame.width + x;
        counts[pixel] = writers.resultAt(texel, KEPT_WORDS - 1);
        for (let index = 0; index < size; index++)
          words[pixel * size + index] = writers.resultAt(texel, index);
      }
    }
  }
  return { ...frame, cappedLoops: inOrder(...capped) };
}
