import type { LoopIndex } from "../../src/scene/results";
import type { Moment, Pixel, Scene } from "../../src/scene/scene";
import type { Runner } from "../engine/engine";
import { shrunkMoment } from "../picture/shrinking";
import type { Loaded, SizeLimit, Shot } from "../state";
import { FIRST_TRIAL_SIDE, findSlowSide } from "./slow-side";

// A GPU cannot be interrupted, and the editor is drawn by the same one, so a slow frame can freeze
// the window. A stopped loop ends, but only after its whole limit of passes in every pixel.

/** Where the pixels that are asked beforehand lie, along each side. */
const SCOUTS = [0.05, 0.5, 0.95];

/** No picture larger than this is tried until one with a stopped loop has been timed. */
const LARGEST_BLIND_SIDE = 64;

/** A frame with a stopped loop that takes longer than this is not followed by one of four times the area. */
const SLOW_TRIAL_MS = 150;

/** A picture may grow to this many times the area that was checked before it is checked again. */
const UNCHECKED_GROWTH = 2;

/** Why a shot may be too slow to draw. */
export type Doubt = "untried" | "other inputs" | "slow frame";

export function doubtOf(
  { loaded, moment }: Shot,
  checked: Shot | undefined,
  limit: SizeLimit | undefined,
): Doubt | undefined {
  // The shot is within this limit, which the user may have raised.
  if (limit?.loaded === loaded && limit.values === moment.values) return undefined;
  if (loaded !== checked?.loaded) return "untried";
  const { width, height, values } = checked.moment;
  if (moment.width * moment.height > UNCHECKED_GROWTH * width * height) return "untried";
  if (moment.values === values) return undefined;
  if (limit?.loaded === loaded) return "untried";
  return hasGuardedLoop(loaded) ? "other inputs" : undefined;
}

/** Gives nothing if the whole picture can be drawn. */
export async function findSizeLimit(
  { loaded, moment }: Shot,
  doubt: Doubt,
  signal: AbortSignal,
): Promise<SizeLimit | undefined> {
  const { runner, job } = loaded;
  const scouted = scoutedMoment(job.instrumented.scene, moment);
  if (!runner.trial || !scouted) return undefined;
  const tryAt = async (side: number): Promise<Trial> => {
    signal.throwIfAborted();
    const start = performance.now();
    const stopped = await runner.trial?.(shrunkMoment(moment, side));
    return { milliseconds: performance.now() - start, isCapped: Boolean(stopped?.length) };
  };
  const time = async (side: number): Promise<number> => (await tryAt(side)).milliseconds;
  const fullSide = Math.max(moment.width, moment.height);
  // A slider that is being dragged cannot wait for scouts at each step.
  const loops = doubt === "other inputs" ? [] : await scout(runner, scouted, signal);
  const side = await (loops.length > 0
    ? findCappedSide(tryAt, fullSide)
    : findSlowSide(time, fullSide, doubt === "slow frame"));
  return side === undefined ? undefined : { loaded, values: moment.values, side, loops };
}

interface Trial {
  readonly milliseconds: number;
  readonly isCapped: boolean;
}

async function findCappedSide(
  tryAt: (side: number) => Promise<Trial>,
  fullSide: number,
): Promise<number | undefined> {
  for (let side = FIRST_TRIAL_SIDE; side < fullSide; side *= 2) {
    const { milliseconds, isCapped } = await tryAt(side);
    if (isCapped ? milliseconds > SLOW_TRIAL_MS : side >= LARGEST_BLIND_SIDE) return side;
  }
  return undefined;
}

/** A loop with no guard makes a known number of passes, whatever the inputs are. */
function hasGuardedLoop({ job }: Loaded): boolean {
  const { main, passes = [main] } = job.instrumented;
  return passes.some(({ guarding }) => guarding !== "none");
}

/** Gives nothing if a smaller picture would be no less work. Asking about one texel runs a whole dispatch. */
function scoutedMoment(scene: Scene, moment: Moment): Moment | undefined {
  // A size that is written into the text cannot shrink.
  if (scene.size) return undefined;
  if (scene.kind === "draw") return moment;
  const shrinks = (scene.passes ?? [scene]).every(({ dispatch }) =>
    dispatch.some((extent) => typeof extent === "string"),
  );
  return shrinks && scene.picture ? shrunkMoment(moment, FIRST_TRIAL_SIDE) : undefined;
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
