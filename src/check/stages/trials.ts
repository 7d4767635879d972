import { probePixel } from "../../cpu/draw/probe-pixel";
import { type Surface, surfaceOf } from "../../cpu/draw/surface";
import { pixelsOf } from "../../cpu/regions";
import { type Setting, codeOf, plainSetting } from "../../cpu/stage";
import { feedsBack } from "../../ir/effects";
import type { DrawScene, Moment, Pixel, Rectangle } from "../../scene/scene";
import { placingInputs } from "../../shader/inputs-read";
import { compiledBackend } from "../../wasm/backend";
import { type Brief, type Doubts, type Goal, learnFrom } from "../claims/goal";
import { Meter } from "../search/meter";
import { type Point, choicesAt, withChoices } from "../search/ranged";
import type { Trier } from "../search/search";
import type { Choice } from "../verdict";
import { Marker } from "./marker";

interface Frame {
  readonly point: Point;
  readonly choices: readonly Choice[];
  readonly setting: Setting<DrawScene>;
  readonly surface: Surface;
}

/** A sweep can be stopped after each square of this side. */
export const SWEPT_SIDE = 32;
const GLANCED_PIXELS = 4;
const PROBES_WORTH_A_COMPILE = 256;

/** Runs pixels on the CPU engine. Every witness at a pixel comes from a probe, as `print` makes it. */
export class Trials implements Trier {
  readonly meter = new Meter(0.001);
  /** Whether each pixel depends on those before it, and so cannot be marked out of turn. */
  private readonly isOrdered: boolean;
  /** The ranged scalars that the triangles depend on. */
  private readonly placingAxes: readonly number[];
  private frame?: Frame;
  private marker?: Marker;
  private wastedProbes = 0;

  constructor(
    private readonly brief: Brief,
    private readonly scene: DrawScene,
  ) {
    const { shader, ranged } = brief;
    const placing = placingInputs(shader);
    this.placingAxes = ranged.flatMap(({ input }, axis) => (placing.includes(input) ? axis : []));
    this.isOrdered = feedsBack(codeOf(shader.program, scene, scene.fragment, shader));
  }

  run(pixel: Pixel, point: Point): Doubts {
    const { setting, surface, choices } = this.frameAt(point);
    const report = probePixel(setting, surface, pixel);
    return learnFrom(this.brief, report, { entry: this.scene.entry, at: { pixel }, choices });
  }

  /** Looks for a witness in a square, and clears nothing. */
  *glance(square: Rectangle, point: Point): Generator<undefined> {
    for (const pixel of this.suspectsIn(square, point).slice(0, GLANCED_PIXELS)) {
      this.run(pixel, point);
      yield;
    }
    yield;
  }

  isPlacedAt(point: Point): boolean {
    return !this.scene.geometry || this.frameAt(point).surface.cappedLoops.length === 0;
  }

  *sweep(
    region: Rectangle,
    point: Point,
    goals: readonly Goal[],
    share: number,
  ): Generator<undefined> {
    const shareOfPixel = share / (region.width * region.height);
    for (const square of this.frameAt(point).surface.split(region, SWEPT_SIDE)) {
      let clear = goals.filter((goal) => goal.isOpen);
      if (clear.length === 0) return;
      for (const pixel of this.suspectsIn(square, point)) {
        const doubts = this.meter.time(0, () => this.run(pixel, point));
        clear = clear.filter((goal) => goal.accountFor(doubts.get(goal)));
        if (clear.length === 0) break;
        yield;
      }
      for (const goal of clear) goal.cleared += shareOfPixel * square.width * square.height;
      yield;
    }
  }

  private suspectsIn(square: Rectangle, point: Point): Pixel[] {
    if (this.isOrdered) return pixelsOf(square);
    const { setting, surface } = this.frameAt(point);
    const marker = (this.marker ??= this.compile(setting.moment, surface));
    const suspects = this.meter.time(square.width * square.height, () =>
      marker.suspectsIn(square, setting.moment, surface),
    );
    // A goal that has been met goes on marking pixels, and each of them would be probed.
    if (marker.goals.some(({ witness }) => witness)) this.wastedProbes += suspects.length;
    if (this.wastedProbes < PROBES_WORTH_A_COMPILE) return suspects;
    [this.marker, this.wastedProbes] = [undefined, 0];
    return this.suspectsIn(square, point);
  }

  /** Its first use does the compiling, which is kept out of the meter. */
  private compile(moment: Moment, surface: Surface): Marker {
    const { shader, goals } = this.brief;
    const marker = new Marker(
      shader,
      this.scene,
      goals.filter((goal) => goal.isOpen),
      moment,
    );
    marker.suspectsIn({ x: 0, y: 0, width: 1, height: 1 }, moment, surface);
    return marker;
  }

  private frameAt(point: Point): Frame {
    const { frame } = this;
    const isSame = (axis: number): boolean => Object.is(frame?.point[axis], point[axis]);
    if (frame && [...point.keys()].every(isSame)) return frame;
    const { shader, ranged } = this.brief;
    const choices = choicesAt(ranged, point, this.brief.moment);
    const moment = withChoices(this.brief.moment, choices);
    const setting = plainSetting(shader.program, this.scene, moment, {
      prints: shader,
      backend: compiledBackend,
    });
    const surface = frame && this.placingAxes.every(isSame) ? frame.surface : surfaceOf(setting);
    return (this.frame = { point, choices, setting, surface });
  }
}
