import { type Facet, holds } from "../cpu/draw/facets";
import { storedDepth } from "../cpu/draw/fragments";
import { type Surface, rankOf } from "../cpu/draw/surface";
import { overlap } from "../cpu/regions";
import type { Setting } from "../cpu/stage";
import type { DrawScene, Pixel } from "../scene/scene";

/** A GPU may snap a triangle's corners to as few as 16 steps to a pixel. */
const REACH = 1 / 16;
const NUDGES = [-REACH, 0, REACH].flatMap((x) => [-REACH, 0, REACH].map((y): Pixel => [x, y]));
/** A few steps of an f32 depth. */
const DEPTH_ERROR = 2 ** -21;

export interface Rival {
  readonly kind: "edge" | "depth";
  /** What lies at the pixel if it wins, foremost first. */
  readonly facets: readonly Facet[];
}

/** The other ways that a pixel's triangles may fall on a GPU that rounds differently. */
export function rivalsAt(
  { scene: { geometry }, moment }: Setting<DrawScene>,
  surface: Surface,
  [x, y]: Pixel,
): Rival[] {
  const round = overlap({ x: x - 1, y: y - 1, width: 3, height: 3 }, { x: 0, y: 0, ...moment });
  if (!geometry || !round) return [];
  const near = surface.facetsIn(round);
  const lyingAt = ([across, down]: Pixel): { facet: Facet; rank: number }[] => {
    const point = [x + 0.5 + across, y + 0.5 + down] as const;
    return near
      .filter(({ edges }) => edges.every((edge) => holds(edge, ...point)))
      .map((facet) => ({ facet, rank: rankOf(geometry, storedDepth(facet.depth.at(...point))) }))
      .sort((a, b) => a.rank - b.rank || b.facet.order - a.facet.order);
  };
  const [front, ...behind] = geometry.depth === "always" ? [] : lyingAt([0, 0]);
  const level = behind.filter(({ rank }) => front && rank - front.rank <= DEPTH_ERROR);
  return [
    ...level.map(({ facet }): Rival => ({ kind: "depth", facets: [facet] })),
    ...NUDGES.map((nudge): Rival => ({
      kind: "edge",
      facets: lyingAt(nudge).map(({ facet }) => facet),
    })),
  ];
}
