import type { Notation } from "../../src/digits/format";
import { scalarText } from "../../src/report/values";
import type { Pixel } from "../../src/scene/scene";
import { at } from "../../src/text/lists";
import { changeView, jumpTo } from "../actions";
import { link } from "../controls";
import { isAnimating } from "../derived";
import { element, setText } from "../dom";
import type { PanelStore } from "../state";
import { type ShownValue, shownValue } from "./current";
import { COMPONENTS } from "./words";

/** Enough to tell any two f32 values apart. The tooltip has the rest. */
const MEAN_DIGITS = 9;

/** A row of statistics for each component. Rows outlive their figures, to be pressed in playback. */
export function figuresTable(store: PanelStore): HTMLElement {
  const rows = COMPONENTS.map((_, component) => new FiguresRow(store, component));
  store.watch(
    (state) => [shownValue(state), state.view.notation],
    (value, notation) => {
      if (value) for (const row of rows) row.show(value, notation);
    },
  );
  const body = element("tbody", {}, ...rows.map((row) => row.element));
  return element("table", { class: "figures", "aria-label": "Statistics over all pixels" }, body);
}

class FiguresRow {
  readonly element: HTMLElement;
  private readonly name: HTMLElement;
  private readonly minimum: HTMLElement;
  private readonly maximum: HTMLElement;
  private readonly mean = element("span", { class: "code" });
  private readonly nan = element("span", { class: "code" });
  private places: readonly Pixel[] = [];

  constructor(
    store: PanelStore,
    private readonly component: number,
  ) {
    const jump = (end: number): HTMLElement => {
      const made = link("", () => {
        const pixel = this.places[end];
        const time = store.state.shown?.shot.moment.time;
        if (!pixel || time === undefined) return;
        // It is the least or the greatest only at this moment.
        if (isAnimating(store.state)) changeView(store, { playing: false, time });
        jumpTo(store, pixel);
      });
      made.classList.add("code");
      return made;
    };
    [this.minimum, this.maximum] = [jump(0), jump(1)];
    this.name = element(
      "th",
      { scope: "row", class: `code series-${component}` },
      at(COMPONENTS, component),
    );
    const cells = Object.entries({
      min: this.minimum,
      max: this.maximum,
      mean: this.mean,
      NaN: this.nan,
    }).map(([title, figure]) =>
      element("td", {}, element("span", { class: "quiet" }, title), " ", figure),
    );
    this.element = element("tr", {}, this.name, ...cells);
  }

  show({ statistics, frame }: ShownValue, notation: Notation | undefined): void {
    const own = statistics.components[this.component];
    this.element.hidden = !own;
    if (!own) return;
    const { finite, nan } = own;
    this.name.hidden = frame.size === 1;
    this.places = finite ? [finite.minimumAt, finite.maximumAt] : [];
    // These are never rounded, and binary is too long for a column.
    const exact = notation?.radix === 16 ? notation : undefined;
    for (const [end, word] of (["minimum", "maximum"] as const).entries()) {
      const text = finite ? scalarText(finite[word], frame.scalar, exact) : "none";
      setText(this[word], text);
      this[word].toggleAttribute("disabled", !finite);
      this[word].title = finite
        ? `Pin the pixel of the ${word}: ${at(this.places, end).join(", ")}`
        : "";
      this[word].ariaLabel = `Go to the ${word}, ${text}`;
    }
    setText(this.mean, finite ? meanText(finite.mean) : "none");
    this.mean.title = finite
      ? `${finite.mean}, over ${finite.count.toLocaleString("en")} finite values`
      : "";
    setText(this.nan, nan.toLocaleString("en"));
  }
}

/** No digit of its whole part is lost while it could be a mean of integers. */
function meanText(mean: number): string {
  const digits = Math.abs(mean) >= 1e7 && Math.abs(mean) < 2 ** 32 ? MEAN_DIGITS + 3 : MEAN_DIGITS;
  return String(Number(mean.toPrecision(digits)));
}
