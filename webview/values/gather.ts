import type { ValueFrame } from "../../src/scene/value-frame";
import { gatherStatistics } from "../../src/values/statistics";

const SLICE_MS = 12;

/** Takes a frame's statistics in slices, so that the page stays responsive while a large one is read. */
export async function gatherInSlices(frame: ValueFrame): Promise<void> {
  const work = gatherStatistics(frame);
  for (let start = performance.now(); !work.next().done;) {
    if (performance.now() - start < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    start = performance.now();
  }
}
