import { isFloat } from "../../src/ops/types";
import { scalarText } from "../../src/report/values";
import { at, times } from "../../src/text/lists";
import { categoriesOf, colorerOf } from "../../src/values/coloring";
import { ODDITIES, type Oddity } from "../../src/values/looks";
import { CATEGORY_COUNT, colorWord } from "../../src/values/palettes";
import { unsqueeze } from "../../src/values/squeeze";
import { type Child, element } from "../dom";
import type { ShownValue } from "./current";
import { lookTile, swatch } from "./swatches";
import { COMPONENTS, roughText } from "./words";

const CATEGORIES_LISTED = 16;
const GRADIENT_STOPS = 33;
const SWATCH_SIDE = 12;

const CHANNELS = [colorWord(255, 0, 0), colorWord(0, 255, 0), colorWord(0, 0, 255)];

/** What each colour of the picture stands for. */
export function legendOf(value: ShownValue): Child[] {
  const { scheme, frame } = value;
  if (scheme.map === "categories") return [...categoryKeys(value), ...oddityKeys(value)];
  const channels = CHANNELS.slice(0, frame.size > 1 ? frame.size : 0).map((color, index) =>
    key(swatch([color]), at(COMPONENTS, index)),
  );
  const scale = scheme.map === "squeeze" ? squeezeScale(value) : rangeScale(value);
  return [scale, ...channels, ...oddityKeys(value)];
}

function rangeScale(value: ShownValue): HTMLElement {
  const { scheme, statistics } = value;
  const [low, high] = scheme.range;
  const colorOf = colorerOf(scheme, 1);
  const gradient = (from: number, to: number): HTMLElement => {
    const valueOf = (stop: number): number => from + ((to - from) * stop) / (GRADIENT_STOPS - 1);
    return swatch(
      times(GRADIENT_STOPS, (stop) => colorOf([valueOf(stop)], 0)),
      "gradient",
    );
  };
  const hasZero = scheme.map === "diverging" && low < 0 && high > 0;
  const middle = hasZero ? [gradient(low, 0), "0", gradient(0, high)] : [gradient(low, high)];
  const finites = statistics.components.slice(0, 3).flatMap(({ finite }) => finite ?? []);
  const under = finites.some(({ minimum }) => minimum < low) ? "≤ " : "";
  const over = finites.some(({ maximum }) => maximum > high) ? "≥ " : "";
  return scale([under + endText(value, low), ...middle, over + endText(value, high)]);
}

/** An end of the range. One that was typed need not be a value of the print's type. */
export function endText({ frame }: ShownValue, end: number): string {
  return isFloat(frame.scalar) && Math.fround(end) === end ? scalarText(end, "f32") : String(end);
}

function squeezeScale({ scheme }: ShownValue): HTMLElement {
  const quarter = (index: number): HTMLElement => {
    const greys = [index, index + 1].map((end) => Math.round((255 * end) / 4));
    return swatch(
      greys.map((grey) => colorWord(grey, grey, grey)),
      "gradient",
    );
  };
  const unit = roughText(unsqueeze(0.25, scheme.factor));
  return scale([
    "0",
    quarter(0),
    unit,
    quarter(1),
    "∞ | -0",
    quarter(2),
    `-${unit}`,
    quarter(3),
    "-∞",
  ]);
}

function categoryKeys({ frame, scheme }: ShownValue): HTMLElement[] {
  const categories = frame.size === 1 ? categoriesOf(frame, CATEGORIES_LISTED) : undefined;
  if (!categories) {
    const text = `Equal values share a colour, and there are ${CATEGORY_COUNT} colours. Hover to read one.`;
    return [element("span", { class: "quiet" }, text)];
  }
  const colorOf = colorerOf(scheme, 1);
  return categories.map(([own, count]) =>
    key(swatch([colorOf([own], 0)]), scalarText(own, frame.scalar), count),
  );
}

/** In a vector, the count is of components. */
function oddityKeys({ statistics: { components, drawn, reached, pixels } }: ShownValue): Child[] {
  const total = (name: "nan" | "positiveInfinity" | "negativeInfinity"): number =>
    components.reduce((sum, component) => sum + component[name], 0);
  const counts: Record<Oddity, number> = {
    NaN: total("nan"),
    "+Inf": total("positiveInfinity"),
    "-Inf": total("negativeInfinity"),
    "not reached": drawn - reached,
  };
  return [
    ...ODDITIES.map(
      (name) => counts[name] > 0 && key(lookTile(name, SWATCH_SIDE), name, counts[name]),
    ),
    drawn < pixels &&
      key(element("span", { class: "swatch undrawn" }), "not drawn", pixels - drawn),
  ];
}

function scale(parts: readonly Child[]): HTMLElement {
  return element("span", { class: "scale code" }, ...parts);
}

function key(sample: HTMLElement, name: string, count?: number): HTMLElement {
  const amount =
    count !== undefined && element("span", { class: "quiet" }, ` ×${count.toLocaleString("en")}`);
  return element("span", { class: "key" }, sample, element("b", {}, name), amount);
}
