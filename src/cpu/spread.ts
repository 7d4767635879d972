import type { Program } from "../language/program";
import type { Spread } from "../scene/geometry";
import type { LoopIndex } from "../scene/results";
import type { DrawScene } from "../scene/scene";
import { attempt } from "../text/diagnostic";
import { times } from "../text/lists";
import { coversPixel } from "./facets";
import { plainSetting } from "./stage";
import { surfaceOf } from "./surface";

const SIDE = 16;
/** A trial runs at every edit, so it stops after this many. */
const MAX_TRIANGLES = 2048;

/** Tries a scene's geometry on a small picture. */
export function spreadOf(
  program: Program,
  scene: DrawScene,
): Spread & { readonly cappedLoops: readonly LoopIndex[] } {
  const setting = plainSetting(program, scene, { width: SIDE, height: SIDE, time: 0 });
  const surface = attempt([], () => surfaceOf(setting, MAX_TRIANGLES));
  const { facets = [], cappedLoops = [], isCut = false } = surface ?? {};
  const covered = times(SIDE * SIDE, (index) =>
    facets.some((facet) => coversPixel(facet, index % SIDE, Math.floor(index / SIDE))),
  );
  return { area: covered.filter(Boolean).length, isCut, cappedLoops };
}
