import type { Pixel } from "../../src/scene/scene";
import { valueAt, valueParts } from "../../src/scene/value-frame";
import { at, times } from "../../src/text/lists";
import { changeView, inWhole } from "../actions";
import { element } from "../dom";
import { revealing } from "../picture/framing";
import { stageOf } from "../picture/stage";
import type { PanelStore, Reading } from "../state";
import { choosePass } from "./actions";
import { type ShownValue, shownValue } from "./current";
import { type Drawing, Plot, axisText } from "./plot";
import { COMPONENTS } from "./words";

/** A histogram for each component, the chosen pixel's row, and a loop's passes at that pixel. */
export function valuePlots(store: PanelStore): HTMLElement {
  const histograms = COMPONENTS.map(() => new Plot("histogram"));
  const row = new Plot("row", (x) => {
    const [stage, pixel] = [stageOf(store.state), store.state.shown?.reading?.probed?.pixel];
    if (stage && pixel)
      changeView(store, {
        pinned: inWhole(store, [x, pixel[1]]),
        zoom: revealing(stage, [x, pixel[1]]),
      });
  });
  const passes = new Plot("passes", (pass) => {
    choosePass(store, pass);
  });
  store.watch(
    (state) => [shownValue(state)],
    (value) => {
      for (const [component, plot] of histograms.entries())
        plot.show(value && histogramOf(value, component));
    },
  );
  store.watch(
    (state) => [shownValue(state), state.shown?.reading],
    (value, reading) => {
      const pixel = reading?.probed?.pixel;
      row.show(value && pixel && rowOf(value, pixel));
      passes.show(value && pixel && passesOf(value, reading, pixel));
    },
  );
  return element(
    "div",
    { class: "plots" },
    ...[row, passes, ...histograms].map((plot) => plot.element),
  );
}

function histogramOf({ statistics, frame }: ShownValue, component: number): Drawing | undefined {
  const finite = statistics.components[component]?.finite;
  if (!finite) return undefined;
  return {
    caption: frame.size > 1 ? `Histogram of ${at(COMPONENTS, component)}` : "Histogram",
    series: [finite.histogram.counts],
    ends: [axisText(finite.minimum), axisText(finite.maximum)],
    isFilled: true,
  };
}

function rowOf({ frame }: ShownValue, [chosen, y]: Pixel): Drawing {
  const values = times(frame.width, (x) => valueAt(frame, [x, y]));
  const series = times(frame.size, (component) =>
    values.map((value) => (typeof value === "string" ? undefined : value[component])),
  );
  return { caption: `Along row ${y}`, series, ends: ["0", String(frame.width - 1)], chosen };
}

function passesOf(value: ShownValue, { outcomes }: Reading, pixel: Pixel): Drawing | undefined {
  const {
    answer: { print, request },
    view,
    whole,
    frame,
    mostPasses,
  } = value;
  // The value at the cursor is not among the pixel's prints.
  if (mostPasses < 2 || !outcomes[request.print]) return undefined;
  const { values = [], dropped = 0 } = outcomes[request.print]?.own ?? {};
  const { start, size } = at(valueParts(print.type), request.part);
  const vectors = values.map((flat) => flat.slice(start, start + size));
  const component = view.pass !== "count" && frame.size < whole.size ? view.component : undefined;
  const picked = (index: number): number[] => vectors.map((vector) => at(vector, index));
  let series = times(size, picked);
  if (component === "length") series = [vectors.map((vector) => Math.hypot(...vector))];
  else if (component !== undefined) series = [picked(component)];
  const lost = dropped > 0 ? ` (first ${values.length} of ${values.length + dropped})` : "";
  return {
    caption: `Passes at ${pixel.join(", ")}${lost}`,
    series,
    ends: values.length > 0 ? ["#1", `#${values.length}`] : ["not reached", ""],
    chosen: typeof view.pass === "number" ? view.pass : undefined,
  };
}
