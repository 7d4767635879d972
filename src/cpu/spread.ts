import type { Program } from "../language/program";
import type { Spread } from "../scene/geometry";
import type { LoopIndex } from "../scene/results";
import type { DrawScene } from "../scene/scene";
import { attempt } from "../text/diagnostic";
import { times } from "../text/lists";
import { coversPixel } from "./facets";
import { plainSetting } from "./stage";
import { type Surface, surfaceOf } from "./surface";

const SIDE = 16;
/** A trial runs at every edit, so it stops after this many triangles, and cuts loops short. */
const MAX_TRIANGLES = 2048;
const TRIAL_LOOP_LIMIT = 32;

/** Tries a scene's geometry on a small picture. */
export function spreadOf(program: Program, scene: DrawScene): Spread {
  const loopLimit = Math.min(scene.loopLimit, TRIAL_LOOP_LIMIT);
  const { facets = [], isCut = false } =
    trial(program, { ...scene, loopLimit }, MAX_TRIANGLES) ?? {};
  const covered = times(SIDE * SIDE, (index) =>
    facets.some((facet) => coversPixel(facet, index % SIDE, Math.floor(index / SIDE))),
  );
  return { area: covered.filter(Boolean).length, isCut };
}

/** A stopped loop is costly, so this takes more triangles only while it finds none. */
export function cappedVertexLoops(program: Program, scene: DrawScene): readonly LoopIndex[] {
  for (let triangles = 1; ; triangles *= 16) {
    const loops = trial(program, scene, triangles)?.cappedLoops ?? [];
    if (loops.length > 0 || triangles >= MAX_TRIANGLES) return loops;
  }
}

function trial(program: Program, scene: DrawScene, triangles: number): Surface | undefined {
  const setting = plainSetting(program, scene, { width: SIDE, height: SIDE, time: 0 });
  return attempt([], () => surfaceOf(setting, triangles));
}
