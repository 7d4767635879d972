import { element, fill, setText, svgElement } from "../dom";
import { onPlainKeys } from "../focus";
import { roughText } from "./words";

/** One value for each place along a plot. It has a gap where there is none. */
export type Series = readonly (number | undefined)[];

export interface Drawing {
  readonly caption: string;
  readonly series: readonly Series[];
  /** What is written under its two ends. */
  readonly ends: readonly [string, string];
  /** The place that is picked out. */
  readonly chosen?: number;
  /** Filled down to zero, as a histogram is. */
  readonly isFilled?: boolean;
}

const HEIGHT = 100;

/** So few values are each given a dot. */
const MOST_DOTS = 48;

/** A small chart with a line for each component. A tick along its top is a NaN or an infinity. */
export class Plot {
  readonly element: HTMLElement;
  private readonly caption = element("figcaption");
  private readonly graph = svgElement("svg", { preserveAspectRatio: "none", role: "img" });
  private readonly ends = [element("span"), element("span")] as const;
  private readonly extent = element("span", { class: "extent" });
  private length = 0;
  private chosen?: number;

  /** A click or an arrow key picks a place. */
  constructor(name: string, pick?: (place: number) => void) {
    const axis = element("div", { class: "axis quiet" }, this.ends[0], this.extent, this.ends[1]);
    this.element = element(
      "figure",
      { class: "plot", "data-plot": name },
      this.caption,
      this.graph,
      axis,
    );
    if (!pick) return;
    fill(this.graph, { class: "pickable", role: "slider", tabindex: "0", "aria-valuemin": "0" });
    // What is drawn as chosen comes a frame after the key, and the next key may come sooner.
    let keyed: number | undefined;
    const step = (places: number) => (): void => {
      const wanted = (keyed ?? this.chosen ?? -1) + places;
      if (this.length > 0) pick((keyed = Math.min(Math.max(wanted, 0), this.length - 1)));
    };
    onPlainKeys(this.graph, {
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      Home: step(-Infinity),
      End: step(Infinity),
    });
    for (const ending of ["blur", "pointerdown"])
      this.graph.addEventListener(ending, () => (keyed = undefined));
    // A click would be lost whenever playback replaced the line under the pointer.
    this.graph.addEventListener("pointerdown", ({ clientX, button }) => {
      const { left, width } = this.graph.getBoundingClientRect();
      const place = Math.floor(((clientX - left) / width) * this.length);
      if (button === 0 && place >= 0 && place < this.length) pick(place);
    });
  }

  show(drawing: Drawing | undefined): void {
    this.element.hidden = !drawing;
    if (!drawing) return;
    const { caption, series, ends, chosen, isFilled } = drawing;
    this.length = Math.max(0, ...series.map(({ length }) => length));
    this.chosen = chosen;
    if (this.graph.role === "slider") {
      this.graph.ariaValueMax = String(Math.max(0, this.length - 1));
      this.graph.ariaValueNow = String(chosen ?? 0);
      this.graph.ariaValueText = chosen === undefined ? "none" : `${chosen + 1} of ${this.length}`;
    }
    let [low, high] = [isFilled ? 0 : Infinity, -Infinity];
    for (const value of series.flat())
      if (isPlotted(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
    const heightOf = (value: number): string =>
      (low === high ? HEIGHT / 2 : (HEIGHT * (high - value)) / (high - low)).toFixed(2);
    const path = (kind: string, steps: string): SVGElement =>
      svgElement("path", { class: kind, d: steps });
    this.graph.setAttribute("viewBox", `0 0 ${Math.max(1, this.length)} ${HEIGHT}`);
    this.graph.replaceChildren(
      path("zero", low < 0 && high > 0 ? `M0 ${heightOf(0)}H${this.length}` : ""),
      path(
        "chosen",
        chosen === undefined || chosen >= this.length ? "" : `M${chosen + 0.5} 0V${HEIGHT}`,
      ),
      ...series.flatMap((values, index) => {
        const color = series.length > 1 ? `series-${index}` : "";
        if (isFilled) return path(`bars ${color}`, barsOf(values, high));
        const { line, dots, ticks } = marksOf(values, heightOf);
        return [path(`line ${color}`, line), path(`dots ${color}`, dots), path("ticks", ticks)];
      }),
    );
    const range = low === high ? axisText(low) : `${axisText(low)} to ${axisText(high)}`;
    const extent = isFilled
      ? `tallest ${high.toLocaleString("en")}`
      : low > high
        ? "no finite value"
        : range;
    setText(this.caption, caption);
    setText(this.ends[0], ends[0]);
    setText(this.ends[1], ends[1]);
    setText(this.extent, `↕ ${extent}`);
    this.graph.ariaLabel = `${caption}, from ${ends[0]} to ${ends[1]}: ${extent}`;
  }
}

/** Rounded, but never an integer that an i32 or a u32 could be. */
export function axisText(value: number): string {
  return Number.isInteger(value) && Math.abs(value) < 2 ** 32 ? String(value) : roughText(value);
}

function isPlotted(value: number | undefined): value is number {
  return Number.isFinite(value);
}

function marksOf(
  values: Series,
  heightOf: (value: number) => string,
): Record<"line" | "dots" | "ticks", string> {
  const marks = { line: "", dots: "", ticks: "" };
  for (const [place, value] of values.entries()) {
    if (value === undefined) continue;
    if (Number.isFinite(value)) {
      const point = `${place + 0.5} ${heightOf(value)}`;
      const isJoined = isPlotted(values[place - 1]);
      marks.line += (isJoined ? "L" : "M") + point;
      if (values.length <= MOST_DOTS || !(isJoined || isPlotted(values[place + 1])))
        marks.dots += `M${point}h0`;
    } else marks.ticks += `M${place + 0.5} 0v${HEIGHT / 8}`;
  }
  return marks;
}

/** A bin with one pixel in it must not look empty. */
function barsOf(counts: Series, tallest: number): string {
  const barOf = (count: number | undefined, place: number): string => {
    if (!count) return "";
    const height = Math.max(HEIGHT / 25, (HEIGHT * count) / tallest);
    return `M${place + 0.05} ${HEIGHT}v${-height}h0.9V${HEIGHT}z`;
  };
  return counts.map(barOf).join("");
}
