import { type Contents, FRESH } from "../cpu/bindings";
import { blankCanvas } from "../cpu/frame";
import { hurried, patienceFor, runPatiently, sceneToTry } from "../cpu/patience";
import { CpuRenderer } from "../cpu/renderer";
import { finish } from "../cpu/work";
import { loopsOf } from "../language/walk";
import type { Frame } from "../scene/results";
import type { Moment, Scene } from "../scene/scene";
import { compiledBackend } from "../wasm/backend";
import { BandPainter, bandCount } from "./bands";
import { momentAt } from "./frames";
import type { ShaderFile } from "./shader-file";

/** Draws a frame that need not run in order. Gives nothing if stopped loops cost more passes than this. */
export type Spreader = (renderer: CpuRenderer, patience: number) => Promise<Frame | undefined>;

/** Runs whole frames. One whose stopped loops cost too much is hurried, and its warnings give the low limit. */
export class CpuFrames {
  /** What the frames before the file's moment have left. */
  readonly start: Contents = FRESH;
  /** That of the latest frame, or else one that is ready for the file's moment. */
  renderer: CpuRenderer;
  private scene: Scene;

  constructor(private readonly file: ShaderFile) {
    const { moment } = file;
    const { scene, vertexRunaways } = file.requireShader();
    this.scene = sceneToTry(scene, vertexRunaways);
    this.renderer = this.rendererAt(momentAt(moment, 0));
    const steps = this.scene.keeps && this.renderer.isWhole ? (moment.step ?? 0) : 0;
    for (let step = 1; step <= steps; step++) {
      this.render();
      this.start = finish(this.renderer.running()).left;
      this.renderer = this.rendererAt(momentAt(moment, step));
    }
    if (steps !== (moment.step ?? 0)) this.renderer = this.rendererAt(moment);
  }

  /** Stopped loops are reported to the file, since only here is their limit known. */
  render(): Frame {
    const draw = this.renderer.isWhole ? atOnce : inBands;
    return this.accept(draw(this.renderer)) ?? this.render();
  }

  /** The same frame, with the work shared out where that is possible. */
  async renderBy(spread: Spreader): Promise<Frame> {
    if (this.renderer.isWhole) return this.render();
    return (
      this.accept(await spread(this.renderer, patienceFor(this.scene))) ?? this.renderBy(spread)
    );
  }

  /** The scene for a question that runs much of the frame. Its loop limit is low if it has to be. */
  affordableScene(): Scene {
    const { renderer } = this;
    const hasLoops = loopsOf(this.file.requireShader().program).length > 0;
    if (hasLoops && renderer.isWhole && !atOnce(renderer)) this.accept(undefined);
    return this.scene;
  }

  /** Given no frame, it gets ready to try again with a low limit. */
  private accept(frame: Frame | undefined): Frame | undefined {
    const { renderer, scene } = this;
    if (frame) {
      this.file.reportCapped(frame.cappedLoops, scene.loopLimit);
      return { pixels: frame.pixels, cappedLoops: [] };
    }
    this.scene = hurried(scene);
    this.renderer = this.rendererAt(renderer.moment);
    return undefined;
  }

  private rendererAt(moment: Moment): CpuRenderer {
    const { program } = this.file.requireShader();
    return new CpuRenderer(program, this.scene, moment, undefined, {
      start: this.start,
      backend: compiledBackend,
    });
  }
}

function atOnce(renderer: CpuRenderer): Frame | undefined {
  return finish(runPatiently(renderer)) ? renderer.render() : undefined;
}

function inBands(renderer: CpuRenderer): Frame | undefined {
  const patience = patienceFor(renderer.scene);
  const canvas = blankCanvas({ x: 0, y: 0, ...renderer.moment });
  const painter = new BandPainter(renderer, canvas, patience);
  for (let band = 0; band < bandCount(renderer.moment) && painter.wasted <= patience; band++)
    painter.paint(band);
  return painter.wasted > patience
    ? undefined
    : { pixels: canvas.pixels, cappedLoops: [...painter.capped] };
}
