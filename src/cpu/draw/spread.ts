import type { Program } from "../../language/program";
import type { Spread } from "../../scene/geometry";
import type { LoopIndex } from "../../scene/results";
import type { DrawScene } from "../../scene/scene";
import { attempt } from "../../text/diagnostic";
import { Recent } from "../../text/recent";
import { plainSetting } from "../stage";
import { type Facet, coversPixel } from "./facets";
import { type Surface, surfaceOf } from "./surface";
import { trialKey } from "./trial-key";

const SIDE = 16;
/** A trial may run at every edit, so it stops after this many triangles, and cuts loops short. */
const MAX_TRIANGLES = 2048;
const TRIAL_LOOP_LIMIT = 32;
const TRIALS_REMEMBERED = 32;

const spreads = new Recent<Spread>(TRIALS_REMEMBERED);
const runaways = new Recent<readonly LoopIndex[]>(TRIALS_REMEMBERED);

/** Tries a scene's geometry on a small picture. */
export function spreadOf(program: Program, scene: DrawScene): Spread {
  return remembered(spreads, program, scene, (bare) => {
    const loopLimit = Math.min(bare.loopLimit, TRIAL_LOOP_LIMIT);
    const { facets = [], isCut = false } =
      trial(program, { ...bare, loopLimit }, MAX_TRIANGLES) ?? {};
    return { area: areaOf(facets), isCut };
  });
}

/** A stopped loop is costly, so this takes more triangles only while it finds none. */
export function cappedVertexLoops(program: Program, scene: DrawScene): readonly LoopIndex[] {
  return remembered(runaways, program, scene, (bare) => {
    for (let triangles = 1; ; triangles *= 16) {
      const loops = trial(program, bare, triangles)?.cappedLoops ?? [];
      if (loops.length > 0 || triangles >= MAX_TRIANGLES) return loops;
    }
  });
}

/** Most edits leave the vertex stage alone. `run` is given only what is in the key. */
function remembered<T>(
  recent: Recent<T>,
  program: Program,
  scene: DrawScene,
  run: (bare: DrawScene) => T,
): T {
  const bare = { ...scene, options: [], faults: [] };
  const key = trialKey(program, bare);
  return key === undefined ? run(bare) : recent.get(key, () => run(bare));
}

function areaOf(facets: readonly Facet[]): number {
  const covered = new Set<number>();
  for (const facet of facets) {
    const { x: left, y: top, width, height } = facet.bounds;
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++)
        if (coversPixel(facet, x, y)) covered.add(y * SIDE + x);
    }
  }
  return covered.size;
}

function trial(program: Program, scene: DrawScene, triangles: number): Surface | undefined {
  const setting = plainSetting(program, scene, { width: SIDE, height: SIDE, time: 0 });
  return attempt([], () => surfaceOf(setting, triangles));
}
