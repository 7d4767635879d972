import { type Debugging, fingerprintOf } from "../../src/protocol/debug";
import type { Pixel } from "../../src/scene/scene";
import { isOfLatestText } from "../derived";
import type { PanelState, Shot } from "../state";

const fingerprints = new WeakMap<Shot, string>();

/** The session, if it is of the file that the panel shows. */
export function currentDebugging({ debugging, latest }: PanelState): Debugging | undefined {
  return debugging?.uri === latest?.uri ? debugging : undefined;
}

export function debuggedPixel(state: PanelState): Pixel | undefined {
  const subject = currentDebugging(state)?.subject;
  return subject && "pixel" in subject ? subject.pixel : undefined;
}

/** Whether the picture is of the very text, size and inputs that were traced. */
export function showsTraced(state: PanelState): boolean {
  const [debugging, shot] = [currentDebugging(state), state.shown?.shot];
  if (!debugging || debugging.isOutdated || !shot || !isOfLatestText(state)) return false;
  const own =
    fingerprints.get(shot) ?? fingerprintOf(shot.loaded.job.instrumented.scene, shot.moment);
  fingerprints.set(shot, own);
  return own === debugging.fingerprint;
}
