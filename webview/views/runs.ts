import { colorGap } from "../../src/portability/difference";
import { MARKS } from "../../src/protocol/charts";
import type { ChartName } from "../../src/protocol/state";
import type { Pixel } from "../../src/scene/scene";
import { Lane, subjectOf } from "../lane";
import type { PanelState, PanelStore, Shot } from "../state";
import { troubleOf } from "../trouble";
import { type Chart, type Spot, chartedShot, currentChart, currentSpot } from "./chart";
import { indexOf, markAt, spottedPixel } from "./chart";

/** Keeps the chart, and the word on the pointed pixel, up to date with the picture that is shown. */
export class ChartRuns {
  // A worker each, so that a pixel is explained at once while the chart goes on.
  private readonly lanes = { chart: new Lane(), spot: new Lane() };
  private control = new AbortController();
  private spotControl = new AbortController();
  private isAsking = false;

  constructor(private readonly store: PanelStore) {
    store.watch(
      (state) => [chartedShot(state), state.view.chart],
      (_, name) => {
        this.restart();
        this.spotControl.abort();
        if (!name) for (const lane of Object.values(this.lanes)) lane.rest();
      },
    );
    store.watch(
      (state) => [chartedShot(state), state.view.chart, askedPixel(state)?.join()],
      () => {
        if (!this.isAsking) void this.askAboutPixels();
      },
    );
  }

  /** What has been marked so far stays. */
  cancel(): void {
    this.control.abort();
    const { chart } = this.store.state;
    if (chart?.status === "running")
      this.store.update({ chart: { ...chart, status: "cancelled" } });
  }

  restart(): void {
    this.control.abort();
    const { signal } = (this.control = new AbortController());
    const [shot, name] = [chartedShot(this.store.state), this.store.state.view.chart];
    if (shot && name) void this.chart(shot, name, signal);
    else this.store.update({ chart: undefined, spot: undefined });
  }

  private async chart(shot: Shot, name: ChartName, signal: AbortSignal): Promise<void> {
    const [{ loaded, moment }, subject] = [shot, subjectOf(shot)];
    let chart: Chart = { shot, name, status: "running" };
    const report = (changes: Partial<Chart>): void => {
      if (!signal.aborted) this.store.update({ chart: (chart = { ...chart, ...changes }) });
    };
    report({});
    try {
      if (name === "hazards") {
        await this.lanes.chart.run({ name, subject, input: { moment } }, report, signal);
      } else {
        const gpu = await loaded.runner.readPicture?.(moment);
        if (!gpu) throw new Error("The GPU gave no picture.");
        report({ gpu });
        await this.lanes.chart.run({ name, subject, input: { moment, gpu } }, report, signal);
      }
      report({ status: "done" });
    } catch (error) {
      report({ status: "failed", trouble: troubleOf(loaded.job, error) });
    }
  }

  /** One question is out at a time, and the pixels that the pointer passed meanwhile are skipped. */
  private async askAboutPixels(): Promise<void> {
    const { store } = this;
    this.isAsking = true;
    for (;;) {
      const [chart, pixel] = [currentChart(store.state), askedPixel(store.state)];
      if (!chart || !pixel || currentSpot(store.state)) break;
      const { shot, name } = chart;
      const { signal } = (this.spotControl = new AbortController());
      const answer = await this.ask(chart, pixel, signal).catch((error: unknown) => ({
        trouble: troubleOf(shot.loaded.job, error),
      }));
      if (!signal.aborted) store.update({ spot: { shot, name, pixel, ...answer } });
    }
    this.isAsking = false;
  }

  private ask(chart: Chart, pixel: Pixel, signal: AbortSignal): Promise<Partial<Spot> | undefined> {
    const { shot, gpu, cpu } = chart;
    const [subject, input] = [subjectOf(shot), { moment: shot.moment, pixel }];
    if (!gpu || !cpu) return this.lanes.spot.ask({ name: "hazardsAt", subject, input }, signal);
    const gap = colorGap(gpu, cpu, indexOf(chart, pixel));
    return this.lanes.spot.ask({ name: "causeAt", subject, input: { ...input, gap } }, signal);
  }
}

/** A pixel's hazards can be had before the chart comes to it. A difference needs both colours. */
function askedPixel(state: PanelState): Pixel | undefined {
  const [chart, pixel] = [currentChart(state), spottedPixel(state)];
  if (!chart || !pixel || chart.trouble || markAt(chart, pixel) === MARKS.clear) return undefined;
  return chart.name === "hazards" || chart.cpu ? pixel : undefined;
}
