import type { LoopIndex } from "../../src/scene/results";
import type { Moment, Pixel, Scene } from "../../src/scene/scene";
import type { Runner } from "../engine/engine";
import { shrunk } from "../picture/framing";
import type { SizeLimit, Shot } from "../state";

// A stopped loop ends, but only after its whole limit of passes in every pixel. A GPU cannot be
// interrupted, and the editor is drawn by the same one, so such a frame can freeze the window.

/** Where the pixels that are asked beforehand lie, along each side. */
const SCOUTS = [0.05, 0.5, 0.95];

const FIRST_TRIAL_SIDE = 16;

/** No picture larger than this is tried until one with a stopped loop has been timed. */
const LARGEST_BLIND_SIDE = 64;

/** A frame that takes longer than this is not followed by one of four times the area. */
const SLOW_TRIAL_MS = 150;

/** A picture may grow to this many times the area that was checked before it is checked again. */
const UNCHECKED_GROWTH = 2;

export function needsCheck({ loaded, moment }: Shot, checked: Shot | undefined): boolean {
  if (loaded !== checked?.loaded) return true;
  const { width, height } = checked.moment;
  return moment.width * moment.height > UNCHECKED_GROWTH * width * height;
}

/** Gives nothing if the whole picture can be drawn. Its trials spoil the runner's picture. */
export async function findSizeLimit(
  { loaded, moment }: Shot,
  beforeTrials: () => void,
  signal: AbortSignal,
): Promise<SizeLimit | undefined> {
  const { engine, runner, job } = loaded;
  // A size that is written into the text cannot shrink.
  const canShrink = engine.name === "gpu" && !job.instrumented.scene.size;
  const scouted = canShrink && scoutedMoment(job.instrumented.scene, moment);
  const loops = scouted ? await scout(runner, scouted, signal) : [];
  if (loops.length === 0) return undefined;
  beforeTrials();
  const fullSide = Math.max(moment.width, moment.height);
  for (let side = FIRST_TRIAL_SIDE; side < fullSide && !signal.aborted; side *= 2) {
    const start = performance.now();
    const isCapped = await drawUnseen(runner, { ...moment, ...shrunk(moment, side) }, signal);
    const isLast = isCapped
      ? performance.now() - start > SLOW_TRIAL_MS
      : side >= LARGEST_BLIND_SIDE;
    if (isLast) return { loaded, side, loops };
  }
  return undefined;
}

/** Asking about one texel runs a whole dispatch, so that must be one which shrinks with the picture. */
function scoutedMoment(scene: Scene, moment: Moment): Moment | undefined {
  if (scene.kind === "draw") return moment;
  const shrinks = (scene.passes ?? [scene]).every(({ dispatch }) =>
    dispatch.some((extent) => typeof extent === "string"),
  );
  return shrinks && scene.picture ? { ...moment, ...shrunk(moment, FIRST_TRIAL_SIDE) } : undefined;
}

async function scout(runner: Runner, moment: Moment, signal: AbortSignal): Promise<LoopIndex[]> {
  const pixels = SCOUTS.flatMap((down) =>
    SCOUTS.map((across): Pixel => [
      Math.floor(across * moment.width),
      Math.floor(down * moment.height),
    ]),
  );
  const reports = await Promise.all(pixels.map((pixel) => runner.probe(moment, pixel, signal)));
  return [...new Set(reports.flatMap((report) => report?.cappedLoops ?? []))];
}

/** Gives whether a loop was stopped. */
async function drawUnseen(runner: Runner, moment: Moment, signal: AbortSignal): Promise<boolean> {
  let isCapped = false;
  const reportCapped = (loops: readonly LoopIndex[]): void => {
    isCapped = loops.length > 0;
  };
  await runner.draw(moment, { show: () => undefined, fail: () => undefined, reportCapped }, signal);
  return isCapped;
}
