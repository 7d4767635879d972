import type { LoopIndex } from "../scene/results";
import { RUNAWAY_LIMIT, type Scene } from "../scene/scene";
import { hasManyVertices } from "../scene/vertex-data";
import { cached } from "../text/cached";
import type { CpuRenderer } from "./renderer";
import type { Work } from "./work";

// An endless loop that runs to its limit at every pixel could take hours. So once stopped loops have
// cost enough, the frame is run again with a low limit.

/** In passes of a quad. */
const PATIENCE = 1 << 23;

const hurriedScenes = new WeakMap<Scene, Scene>();

/** The scene with a low loop limit. It is always the same object, so that it is compiled once. */
export function hurried(scene: Scene): Scene {
  if (scene.loopLimit <= RUNAWAY_LIMIT) return scene;
  return cached(hurriedScenes, scene, () => ({ ...scene, loopLimit: RUNAWAY_LIMIT }));
}

/** The vertex stage runs all at once, so it is hurried beforehand if it is known to stop a loop. */
export function sceneToTry(scene: Scene, vertexRunaways: readonly LoopIndex[]): Scene {
  const geometry = scene.kind === "draw" && scene.geometry;
  const mustHurry = geometry && vertexRunaways.length > 0 && hasManyVertices(geometry);
  return mustHurry ? hurried(scene) : scene;
}

/** How many passes may go on a frame with a stopped loop. */
export function patienceFor({ loopLimit }: Scene): number {
  return loopLimit > RUNAWAY_LIMIT ? PATIENCE : Infinity;
}

/** An even width of band in which stopping a loop everywhere costs only a few times the patience. */
export function affordableWidth({ loopLimit }: Scene, patience: number): number {
  return 2 * Math.ceil(patience / loopLimit / 2);
}

/** Runs the whole frame, and gives whether it ended before patience did. */
export function* runPatiently(renderer: CpuRenderer): Work<boolean> {
  const patience = patienceFor(renderer.scene);
  for (const progress of renderer.running()) {
    if (renderer.hasCapped && renderer.loopPasses > patience) return false;
    yield progress;
  }
  return true;
}
