import type { Facet, HalfPlane } from "../cpu/draw/facets";
import { storedDepth } from "../cpu/draw/fragments";
import { rankOf } from "../cpu/draw/surface";
import type { DrawScene, Pixel } from "../scene/scene";
import { areComplements, boundVarying } from "./facets";

/** The least and greatest `rankOf` that a facet's fragments can have in a region. */
export interface Ranks {
  readonly lo: number;
  readonly hi: number;
}

/** Each pixel of it is drawn, by a fragment of at most this rank and at least this order. */
interface Cover {
  readonly rank: number;
  readonly order: number;
}

export function boundRank(
  { geometry }: DrawScene,
  facet: Facet,
  corners: readonly Pixel[],
  setsDepth: boolean,
): Ranks {
  const { lo, hi } = setsDepth ? { lo: 0, hi: 1 } : boundVarying(facet.depth, corners, "f32");
  const ends = [lo, hi].map((depth) => rankOf(geometry, storedDepth(depth)));
  return { lo: Math.min(...ends), hi: Math.max(...ends) };
}

/** What is known to be drawn in one region, from facets that never discard. */
export class Occlusion {
  private whole?: Cover;
  /** Those that cover all that is on one side of an edge. */
  private readonly sides: (Cover & { readonly edge: HalfPlane })[] = [];

  get isFull(): boolean {
    return this.whole !== undefined;
  }

  hides({ order }: Facet, { lo }: Ranks): boolean {
    const { whole } = this;
    return whole !== undefined && (lo > whole.rank || (lo === whole.rank && order < whole.order));
  }

  /** `edges` are those of the facet that pass through the region. */
  add({ order }: Facet, edges: readonly HalfPlane[], { hi: rank }: Ranks): void {
    const [edge, ...others] = edges;
    if (others.length > 0) return;
    const rest = edge
      ? this.sides.find((side) => areComplements(side.edge, edge))
      : { rank, order };
    if (edge) this.sides.push({ edge, rank, order });
    if (!rest) return;
    const cover = { rank: Math.max(rank, rest.rank), order: Math.min(order, rest.order) };
    if (!this.whole || cover.rank < this.whole.rank) this.whole = cover;
  }
}
