import { FRESH, feedsBack } from "../cpu/bindings";
import { probePixel } from "../cpu/probe-pixel";
import { type Setting, codeOf } from "../cpu/stage";
import { type Surface, surfaceOf } from "../cpu/surface";
import type { DrawScene, Pixel, Rectangle } from "../scene/scene";
import { compiledBackend } from "../wasm/backend";
import type { Brief, Goal } from "./goal";
import { Marker, pixelsOf } from "./marker";
import { Meter } from "./meter";
import { type Point, choicesAt, withChoices } from "./ranged";
import type { Choice } from "./verdict";

interface Frame {
  readonly point: Point;
  readonly choices: readonly Choice[];
  readonly setting: Setting<DrawScene>;
  readonly surface: Surface;
}

/** A sweep can be stopped after each square of this side. */
export const SWEPT_SIDE = 32;

/** Runs pixels on the CPU engine. Every witness at a pixel comes from a probe, as `print` makes it. */
export class Trials {
  /** In milliseconds for each pixel. */
  readonly meter = new Meter(0.001);
  /** Whether each pixel depends on those before it, and so cannot be marked out of turn. */
  private readonly isOrdered: boolean;
  private frame?: Frame;
  private marker?: Marker;

  constructor(
    private readonly brief: Brief,
    private readonly scene: DrawScene,
  ) {
    const { shader } = brief;
    this.isOrdered = feedsBack(codeOf(shader.program, scene, scene.fragment, shader));
  }

  /** Gives the goals that this run is clear of. */
  run(pixel: Pixel, point: Point, goals: readonly Goal[]): Goal[] {
    const { setting, surface, choices } = this.frameAt(point);
    const report = probePixel(setting, surface, pixel);
    const run = { entry: this.scene.entry, at: { pixel }, choices };
    return goals.filter((goal) => goal.isOpen && goal.learn(this.brief.shader, report, run));
  }

  /** Whether the vertex stage stops no loop. */
  isPlacedAt(point: Point): boolean {
    return !this.scene.geometry || this.frameAt(point).surface.cappedLoops.length === 0;
  }

  /** Runs every pixel of a region, which is this share of all runs. */
  *sweep(region: Rectangle, point: Point, goals: readonly Goal[], share: number): Generator<undefined> {
    const shareOfPixel = share / (region.width * region.height);
    for (const square of this.frameAt(point).surface.split(region, SWEPT_SIDE)) {
      let clear = goals.filter((goal) => goal.isOpen);
      if (clear.length === 0) return;
      for (const pixel of this.suspectsIn(square, point)) {
        clear = this.meter.time(0, () => this.run(pixel, point, clear));
        if (clear.length === 0) break;
        yield;
      }
      for (const goal of clear) goal.cleared += shareOfPixel * square.width * square.height;
      yield;
    }
  }

  private suspectsIn(square: Rectangle, point: Point): Pixel[] {
    if (this.isOrdered) return pixelsOf(square);
    const { shader, goals } = this.brief;
    const { setting, surface } = this.frameAt(point);
    // A goal that has been met would go on marking pixels, and each of them would be probed.
    if (!this.marker || this.marker.goals.some(({ witness }) => witness)) {
      const open = goals.filter((goal) => goal.isOpen);
      this.marker = new Marker(shader, this.scene, open, setting.moment);
    }
    const { marker } = this;
    return this.meter.time(square.width * square.height, () =>
      marker.suspectsIn(square, setting.moment, surface),
    );
  }

  private frameAt(point: Point): Frame {
    if (this.frame?.point.every((value, axis) => Object.is(value, point[axis]))) return this.frame;
    const { shader, ranged } = this.brief;
    const choices = choicesAt(ranged, point, this.brief.moment);
    const setting = {
      program: shader.program,
      scene: this.scene,
      moment: withChoices(this.brief.moment, choices),
      prints: shader,
      start: FRESH,
      backend: compiledBackend,
    };
    return (this.frame = { point, choices, setting, surface: surfaceOf(setting) });
  }
}
