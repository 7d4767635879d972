import { hurried, runPatiently, sceneToTry } from "../../src/cpu/patience";
import { CpuRenderer } from "../../src/cpu/renderer";
import { finish } from "../../src/cpu/work";
import { BAND_ROWS } from "../../src/cpu/shading";
import type { Draft, InputOf, PartOf, RenderedPicture } from "../../src/protocol/worker";
import type { Shader } from "../../src/shader/prepare";
import { compiledBackend as backend } from "../../src/wasm/backend";
import { displayWord } from "../picture/display";
import { Bands } from "./bands";
import { Pace, type Steps, quietly } from "./steps";

/** A pass is skipped if the finer one after it will be done within this time. */
const SOON_MS = 100;
const LONGEST_SILENCE_MS = 300;

/** Draws a share of the picture, coarse to fine. Only the last part is not a draft. */
export function* render(
  { program, scene: asked, vertexRunaways }: Shader,
  { moment, start, share }: InputOf<"render">,
): Steps<PartOf<"render">> {
  const scene = share.isHurried ? hurried(asked) : sceneToTry(asked, vertexRunaways);
  const renderer = new CpuRenderer(program, scene, moment, undefined, {
    start: start.contents,
    backend,
  });
  if (renderer.isWhole) {
    const hasEnded = yield* quietly(runPatiently(renderer));
    yield hasEnded ? wholePicture(renderer) : "impatient";
    return;
  }
  const bands = new Bands(renderer, share);
  const silence = new Pace();
  let pace: RenderedPicture["pace"];
  /** The block of the finest pass that is finished. */
  let finished: number | undefined;
  const picture = (draft?: Draft): RenderedPicture => ({
    bytes: bands.bytes,
    cappedLoops: bands.cappedLoops,
    loopLimit: scene.loopLimit,
    draft,
    pace,
  });

  passes: for (let block = share.block ?? BAND_ROWS; ;) {
    const began = performance.now();
    for (const progress of bands.pass(block)) {
      if (bands.isImpatient) {
        yield "impatient";
        return;
      }
      if (!silence.isDue(LONGEST_SILENCE_MS)) yield;
      else if (finished === undefined && block < BAND_ROWS) {
        // The frame is far slower than the last one was.
        block = BAND_ROWS;
        continue passes;
      } else yield picture({ block: finished ?? block, progress: block === 1 ? progress : 0 });
    }
    const milliseconds = performance.now() - began;
    pace = { block, milliseconds };
    if (block === 1) break;

    finished = block;
    const timeAt = (finer: number): number => milliseconds * (block / finer) ** 2;
    let next = block / 2;
    while (next > 1 && timeAt(next / 2) < SOON_MS) next /= 2;
    if (block === share.block || timeAt(next) > SOON_MS) yield picture({ block, progress: 0 });
    block = next;
  }
  yield picture();
}

/** A frame that must run in order has no drafts. */
function wholePicture(renderer: CpuRenderer): RenderedPicture {
  const { keeps, loopLimit, isLinear } = renderer.scene;
  const { left } = finish(renderer.running());
  const { pixels, cappedLoops } = renderer.render();
  const words = new Uint32Array(pixels.length / 4);
  for (let index = 0; index < words.length; index++)
    words[index] = displayWord(pixels, index * 4, isLinear);
  const bytes = new Uint8ClampedArray(words.buffer);
  return { bytes, cappedLoops, loopLimit, left: keeps ? left : undefined };
}
