import { CpuRenderer } from "../../src/cpu/renderer";
import type { Draft, Occasion, RenderedPicture } from "../../src/protocol/worker";
import type { LoopIndex } from "../../src/scene/results";
import type { Moment, Rectangle } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { type Bytes, displayBytes } from "../picture/display";
import { Pace, type Steps, quietly } from "./steps";

/** The sides of the squares that one pixel stands for, in each pass before the real one. */
const COARSE_BLOCKS = [32, 16, 8, 4];
const FINEST_BLOCK = Math.min(...COARSE_BLOCKS);

/** The next pass costs several times as much, so after this long a pass is worth showing. */
const PASS_WORTH_SHOWING_MS = 25;
const LONGEST_SILENCE_MS = 300;

/** The final pass goes a few quads at a time. */
const STRIP = { width: 16, height: 2 };

/** Draws coarse to fine. Only the last part is not a draft. */
export function* render(
  { program, scene }: Shader,
  { moment, start }: Occasion,
): Steps<RenderedPicture> {
  const { width, height } = moment;
  const renderer = new CpuRenderer(program, scene, moment, undefined, { start: start.contents });
  if (renderer.isWhole) {
    yield* renderWhole(renderer);
    return;
  }
  const bytes = new Uint8ClampedArray(width * height * 4);
  const capped = new Set<LoopIndex>();
  const pace = new Pace();

  const shade = (region: Rectangle): Float32Array => {
    const { pixels, cappedLoops } = renderer.render(region);
    for (const loop of cappedLoops) capped.add(loop);
    return pixels;
  };
  const picture = (draft?: Draft): RenderedPicture => ({
    bytes,
    cappedLoops: [...capped].sort((a, b) => a - b),
    draft,
  });

  for (const block of COARSE_BLOCKS) {
    const draft = { block, progress: 0 };
    for (const square of cells(moment, block, block)) {
      // A square whose corner an earlier pass has shaded already has that colour.
      const isKnown = block !== COARSE_BLOCKS[0] && (square.x | square.y) % (2 * block) === 0;
      if (isKnown) continue;
      fill(bytes, width, square, displayBytes(shade({ ...square, width: 1, height: 1 })));
      yield pace.isDue(LONGEST_SILENCE_MS) ? picture(draft) : undefined;
    }
    if (pace.isDue(PASS_WORTH_SHOWING_MS)) yield picture(draft);
  }

  for (const strip of cells(moment, STRIP.width, STRIP.height)) {
    const pixels = shade(strip);
    for (let index = 0; index < strip.width * strip.height; index++) {
      const [x, y] = [strip.x + (index % strip.width), strip.y + Math.floor(index / strip.width)];
      bytes.set(displayBytes(pixels, index * 4), (y * width + x) * 4);
    }
    const draft = { block: FINEST_BLOCK, progress: strip.y / height };
    yield pace.isDue(LONGEST_SILENCE_MS) ? picture(draft) : undefined;
  }
  yield picture();
}

/** A frame that must run in order has no drafts. */
function* renderWhole(renderer: CpuRenderer): Steps<RenderedPicture> {
  const { left } = yield* quietly(renderer.running());
  const { pixels, cappedLoops } = renderer.render();
  const bytes = new Uint8ClampedArray(pixels.length);
  for (let start = 0; start < pixels.length; start += 4)
    bytes.set(displayBytes(pixels, start), start);
  yield { bytes, cappedLoops, left: renderer.scene.keeps ? left : undefined };
}

function* cells({ width, height }: Moment, across: number, down: number): Generator<Rectangle> {
  for (let y = 0; y < height; y += down) {
    for (let x = 0; x < width; x += across) {
      yield { x, y, width: Math.min(across, width - x), height: Math.min(down, height - y) };
    }
  }
}

function fill(bytes: Uint8ClampedArray, stride: number, area: Rectangle, color: Bytes): void {
  const words = new Uint32Array(bytes.buffer);
  const [word = 0] = new Uint32Array(Uint8Array.from(color).buffer);
  for (let y = area.y; y < area.y + area.height; y++) {
    words.fill(word, y * stride + area.x, y * stride + area.x + area.width);
  }
}
