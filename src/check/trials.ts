import { FRESH } from "../cpu/bindings";
import { CpuRenderer } from "../cpu/renderer";
import type { Pixel, Rectangle } from "../scene/scene";
import type { Brief } from "./enumerate";
import type { Goal } from "./goal";
import { Meter } from "./meter";
import { type Point, choicesAt, withChoices } from "./ranged";
import type { Choice } from "./verdict";

interface Setup {
  readonly point: Point;
  readonly choices: readonly Choice[];
  readonly renderer: CpuRenderer;
}

/** Runs pixels on the CPU engine, just as `print` does. Every witness at a pixel comes from here. */
export class Trials {
  private readonly meter = new Meter(0.05);
  private setup?: Setup;

  constructor(private readonly brief: Brief) {}

  /** In milliseconds, for each pixel of a sweep. */
  costFor(_goals: readonly Goal[]): number {
    return this.meter.each;
  }

  /** Gives the goals that this run is clear of. */
  run(pixel: Pixel, point: Point, goals: readonly Goal[]): Goal[] {
    const { shader } = this.brief;
    const { renderer, choices } = this.setupAt(point);
    const report = this.meter.time(1, () => renderer.probe(pixel));
    const run = { entry: shader.scene.entry, at: { pixel }, choices };
    return goals.filter((goal) => goal.isOpen && goal.learn(shader, report, run));
  }

  /** Runs every pixel of a region, which is this share of all runs. */
  *sweep(region: Rectangle, point: Point, goals: readonly Goal[], share: number): Generator<undefined> {
    const { x, y, width, height } = region;
    for (let index = 0; index < width * height && goals.some((goal) => goal.isOpen); index++) {
      const pixel: Pixel = [x + (index % width), y + Math.floor(index / width)];
      for (const goal of this.run(pixel, point, goals)) goal.cleared += share / (width * height);
      yield;
    }
  }

  private setupAt(point: Point): Setup {
    if (this.setup?.point.every((value, axis) => Object.is(value, point[axis]))) return this.setup;
    const { shader, ranged, moment } = this.brief;
    const choices = choicesAt(ranged, point, moment);
    const renderer = new CpuRenderer(shader.program, shader.scene, withChoices(moment, choices), shader, { start: FRESH });
    return (this.setup = { point, choices, renderer });
  }
}
