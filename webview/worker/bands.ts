import { affordableWidth, patienceFor } from "../../src/cpu/patience";
import type { CpuRenderer } from "../../src/cpu/renderer";
import { inOrder } from "../../src/cpu/stage";
import { BAND_ROWS } from "../../src/cpu/shading";
import type { Share } from "../../src/protocol/worker";
import type { LoopIndex } from "../../src/scene/results";
import type { Rectangle } from "../../src/scene/scene";
import { displayWord } from "../picture/display";

/** A strip is one step of the task, so it is narrowed when it takes longer than this. */
const STEP_MS = 8;
/** In samples. */
const [NARROWEST_STRIP, EFFICIENT_STRIP, WIDEST_STRIP] = [2, 32, 512];

/** One worker's bands of the picture, as they are displayed. */
export class Bands {
  readonly bytes: Uint8ClampedArray<ArrayBuffer>;
  private readonly words: Uint32Array;
  private readonly tops: number[] = [];
  private readonly capped = new Set<LoopIndex>();
  private stripWidth = NARROWEST_STRIP;
  private readonly widestStrip: number;
  /** The passes that have gone on strips with a stopped loop. */
  private wasted = 0;

  constructor(
    private readonly renderer: CpuRenderer,
    { index, count }: Share,
  ) {
    const { width, height } = renderer.moment;
    let rows = 0;
    for (let top = index * BAND_ROWS; top < height; top += count * BAND_ROWS) {
      this.tops.push(top);
      rows += Math.min(BAND_ROWS, height - top);
    }
    this.bytes = new Uint8ClampedArray(width * rows * 4);
    this.words = new Uint32Array(this.bytes.buffer);
    const { scene, code } = renderer;
    const affordable = code.loopCount > 0 ? affordableWidth(scene, patienceFor(scene)) : Infinity;
    this.widestStrip = Math.min(Math.max(affordable, EFFICIENT_STRIP), WIDEST_STRIP);
    // This compiles the shader and runs the vertex stage, which a pass's time must leave out.
    renderer.render({ x: 0, y: 0, width: 0, height: 0 });
  }

  get cappedLoops(): LoopIndex[] {
    return inOrder(this.capped);
  }

  get isImpatient(): boolean {
    return this.wasted > patienceFor(this.renderer.scene);
  }

  /** Gives each square of this side the colour of its top left pixel. It yields the share that is done. */
  *pass(block: number): Generator<number> {
    const { renderer, tops } = this;
    const { width, height } = renderer.moment;
    for (const [band, y] of tops.entries()) {
      for (let x = 0; x < width;) {
        const strip = {
          x,
          y,
          width: Math.min(this.stripWidth * block, width - x),
          height: Math.min(BAND_ROWS, height - y),
        };
        const [began, passes] = [performance.now(), renderer.loopPasses];
        const { pixels, cappedLoops } =
          block > 1 ? renderer.sample(strip, block) : renderer.render(strip);
        const factor = performance.now() - began > STEP_MS ? 1 / 2 : 2;
        this.stripWidth = Math.min(
          Math.max(this.stripWidth * factor, NARROWEST_STRIP),
          this.widestStrip,
        );
        for (const loop of cappedLoops) this.capped.add(loop);
        if (cappedLoops.length > 0) this.wasted += renderer.loopPasses - passes;
        this.fill({ ...strip, y: band * BAND_ROWS }, block, pixels);
        x += strip.width;
        yield band / tops.length;
      }
    }
  }

  private fill({ x, y, width, height }: Rectangle, block: number, samples: Float32Array): void {
    const { words } = this;
    const stride = this.renderer.moment.width;
    const { isLinear } = this.renderer.scene;
    for (let row = 0, sample = 0; row < height; row++) {
      const start = (y + row) * stride + x;
      if (row % block > 0) {
        words.copyWithin(start, start - stride, start - stride + width);
        continue;
      }
      for (let column = 0; column < width; sample += 4) {
        const word = displayWord(samples, sample, isLinear);
        for (const end = Math.min(column + block, width); column < end; column++)
          words[start + column] = word;
      }
    }
  }
}
