import type { Cause } from "../../src/portability/cause";
import { type DifferencesPart, type HazardsPart, MARKS } from "../../src/protocol/charts";
import type { ChartName } from "../../src/protocol/state";
import type { Hazard } from "../../src/scene/results";
import type { Pixel } from "../../src/scene/scene";
import { isAnimating, isPictureless, samePixel, sameShot, wantedShot } from "../derived";
import { clampPixel } from "../picture/framing";
import { pointedPixel } from "../proof/current";
import type { PanelState, Shot, Trouble } from "../state";

/** The marks of the Hazards or Differences view. It grows while it runs. */
export interface Chart extends HazardsPart, DifferencesPart {
  readonly shot: Shot;
  readonly name: ChartName;
  readonly status: "running" | "done" | "cancelled" | "failed";
  /** The GPU's picture. */
  readonly gpu?: Float32Array;
  readonly trouble?: Trouble;
}

/** Why one pixel of a chart is marked. */
export interface Spot {
  readonly shot: Shot;
  readonly name: ChartName;
  readonly pixel: Pixel;
  readonly hazards?: readonly Hazard[];
  readonly cause?: Cause;
  readonly trouble?: Trouble;
}

export type Obstacle = "playing" | "pictureless" | "kept" | "no-gpu";

/** What rules out the chosen view, for now. */
export function obstacleOf(state: PanelState): Obstacle | undefined {
  const { view, engine, shown } = state;
  if (view.chart === "differences" && engine?.name === "cpu") return "no-gpu";
  if (isPictureless(state)) return "pictureless";
  if (isAnimating(state)) return "playing";
  return shown?.shot.moment.step ? "kept" : undefined;
}

/** A chart is of the picture that is shown, and only while no other is on its way. */
export function chartedShot(state: PanelState): Shot | undefined {
  const shot = state.view.chart && !obstacleOf(state) ? state.shown?.shot : undefined;
  return shot && sameShot(shot, wantedShot(state)) ? shot : undefined;
}

// A chart is shown only through these, so never beside a picture that it is not about.

export function currentChart(state: PanelState): Chart | undefined {
  return isCurrent(state, state.chart) ? state.chart : undefined;
}

export function currentSpot(state: PanelState): Spot | undefined {
  const { spot } = state;
  return isCurrent(state, spot) && samePixel(spot?.pixel, spottedPixel(state)) ? spot : undefined;
}

export function spottedPixel(state: PanelState): Pixel | undefined {
  const [shot, pixel] = [chartedShot(state), pointedPixel(state)];
  return shot && pixel && clampPixel(pixel, shot.moment);
}

export function indexOf({ shot }: Chart, [x, y]: Pixel): number {
  return y * shot.moment.width + x;
}

export function markAt(chart: Chart, pixel: Pixel): number {
  return chart.marks?.[indexOf(chart, pixel)] ?? MARKS.unseen;
}

function isCurrent(state: PanelState, about: Chart | Spot | undefined): boolean {
  return about?.name === state.view.chart && about?.shot === chartedShot(state);
}
