import { scalarCount, typeName } from "../../src/ops/types";
import type { StagedPrint } from "../../src/prints/print";
import { type Outcome, outcomeText } from "../../src/report/at-pixel";
import { hitsText, valueText } from "../../src/report/values";
import type { Hits } from "../../src/scene/results";
import { whyNoFrame } from "../../src/scene/value-frame";
import { iconButton, link } from "../controls";
import { type Child, element, setChildren } from "../dom";
import type { PanelStore } from "../state";
import { lineLink } from "../trouble";
import { showValue } from "../values/actions";
import { CornerRows } from "./corner-rows";
import { copyText } from "./reading-text";

/** Thousands of passes would take longer to lay out than a frame takes to draw. */
const SCALARS_AT_FIRST = 64;
const SCALARS_AT_A_TIME = 1024;

const NO_HITS: Hits = { values: [], dropped: 0 };

/** One print in the card. The row outlives its values, so its buttons can be pressed in playback. */
export class PrintRow {
  readonly elements: readonly HTMLElement[];
  private readonly passes = element("span", { class: "code value" });
  private readonly rest = element("span", { class: "quiet" });
  private readonly more = link("Show more", () => {
    this.scalars += SCALARS_AT_A_TIME;
    if (this.outcome) this.show(this.outcome);
  });
  private scalars = SCALARS_AT_FIRST;
  private outcome?: Outcome;
  private readonly toggle: HTMLElement;
  private readonly corners: CornerRows;

  constructor(
    private readonly store: PanelStore,
    print: StagedPrint,
  ) {
    const { expression, type } = print;
    this.corners = new CornerRows(store, type);
    const copy = iconButton("copy", `Copy ${expression}`, () => {
      if (this.outcome) copyText(outcomeText(this.outcome, Infinity, store.state.view.notation));
    });
    this.toggle = iconButton("picture", `Show ${expression} as the picture`, () => {
      showValue(store, this.toggle.ariaPressed === "true" ? undefined : print);
    });
    this.toggle.classList.add("show-value");
    const scene = store.state.shown?.shot.loaded.job.instrumented.scene;
    this.toggle.hidden = !scene || whyNoFrame(scene, print) !== undefined;
    const row = element(
      "tr",
      { class: "print" },
      element("th", { scope: "row", class: "code name", title: expression }, expression),
      element(
        "td",
        { class: "wide" },
        this.passes,
        " ",
        this.rest,
        " ",
        this.more,
        this.corners.interpolated,
      ),
      element("td", { class: "code quiet type", title: typeName(type) }, typeName(type)),
      element("td", { class: "place" }, lineLink(print)),
      element("td", {}, element("span", { class: "row-actions" }, this.toggle, copy)),
    );
    this.elements = [row, this.corners.row];
  }

  markViewed(isViewed: boolean): void {
    this.toggle.setAttribute("aria-pressed", String(isViewed));
  }

  show(outcome: Outcome): void {
    this.outcome = outcome;
    const { print, own, between, absence } = outcome;
    const [{ type }, hits] = [print, own ?? NO_HITS];
    const { notation } = this.store.state.view;
    this.corners.show(between);
    const { values, dropped } = hits;
    const shown = values.slice(0, Math.ceil(this.scalars / scalarCount(type)));
    const count = values.length + dropped;
    const pass = (flat: readonly number[], index: number): Child[] => [
      index > 0 && " ",
      element(
        "span",
        { class: "pass", "data-pass": String(index + 1) },
        valueText(type, flat, notation, hits.bits?.[index]),
      ),
    ];
    const isOfCornersOnly = between !== undefined && count === 0;
    const alone = absence ?? (!isOfCornersOnly && hitsText(type, hits, Infinity, notation));
    setChildren(this.passes, ...(count > 1 ? shown.flatMap(pass) : [alone]));
    this.passes.classList.toggle("quiet", count === 0);
    this.more.hidden = shown.length === values.length;
    const lost = dropped > 0 ? `; only the first ${values.length} were kept` : "";
    setChildren(this.rest, shown.length < count && `… of ${count} passes${lost}.`);
  }
}
