import type { Drawing } from "../cpu/draw/drawing";
import { type Facet, edgesThrough } from "../cpu/draw/facets";
import type { Outputs } from "../cpu/draw/fragments";
import { cornersOf } from "../cpu/regions";
import type { Interval } from "../ops/primitive";
import type { Rectangle } from "../scene/scene";
import { Occlusion, boundRank } from "./occlusion";

/** "none" and "full" are proved. "partial" is all the rest. */
export type Coverage = "none" | "partial" | "full";

export interface Shaded {
  /** Absent if every fragment is discarded. */
  readonly results?: readonly Interval[];
  readonly mayDiscard: boolean;
}

/** Shades a region's facets from the front, leaving out those that are known to be hidden. */
export function shadeFacets(
  { surface, setting }: Drawing,
  { fragDepth, sampleMask }: Outputs,
  region: Rectangle,
  shade: (facet: Facet) => Shaded,
): Coverage {
  const corners = cornersOf(region);
  const setsDepth = fragDepth !== undefined;
  const candidates = [];
  for (const facet of surface.facetsIn(region)) {
    const edges = edgesThrough(facet, corners);
    if (edges)
      candidates.push({ facet, edges, rank: boundRank(setting.scene, facet, corners, setsDepth) });
  }
  candidates.sort((p, q) => p.rank.lo - q.rank.lo || q.facet.order - p.facet.order);
  const occlusion = new Occlusion();
  let isDrawn = false;
  for (const { facet, edges, rank } of candidates) {
    // A stage that sets its depth runs even where it is hidden, and may stop a loop there.
    if (!setsDepth && occlusion.hides(facet, rank)) continue;
    const { results, mayDiscard } = shade(facet);
    if (!results) continue;
    isDrawn = true;
    // A sample mask that may leave out the one sample counts as a discard.
    const mask = sampleMask === undefined ? undefined : results[sampleMask];
    const keepsSample = !mask || (mask.lo === mask.hi && mask.lo % 2 === 1);
    if (!mayDiscard && keepsSample) occlusion.add(facet, edges, rank);
  }
  const [{ x, y, width, height }, { moment }] = [region, setting];
  const isInPicture = x >= 0 && y >= 0 && x + width <= moment.width && y + height <= moment.height;
  return isDrawn ? (occlusion.isFull && isInPicture ? "full" : "partial") : "none";
}
