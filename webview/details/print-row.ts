import { scalarCount, typeName } from "../../src/ops/types";
import type { PrintInfo } from "../../src/prints/print";
import { hitsText, valueText } from "../../src/report/values";
import type { Hits } from "../../src/scene/results";
import { iconButton, link } from "../controls";
import { type Child, element, setChildren } from "../dom";
import { lineLink } from "../trouble";
import { copyText } from "./reading-text";

/** Thousands of passes would take longer to lay out than a frame takes to draw. */
const SCALARS_AT_FIRST = 64;
const SCALARS_AT_A_TIME = 1024;

/** One print in the card. The row outlives its values, so its buttons can be pressed in playback. */
export class PrintRow {
  readonly element: HTMLElement;
  private readonly passes = element("span", { class: "code value" });
  private readonly rest = element("span", { class: "quiet" });
  private readonly more = link("Show more", () => {
    this.scalars += SCALARS_AT_A_TIME;
    this.show(this.hits);
  });
  private scalars = SCALARS_AT_FIRST;
  private hits: Hits = { values: [], dropped: 0 };

  constructor(private readonly print: PrintInfo) {
    const { expression, type, line } = print;
    const copy = iconButton("copy", `Copy ${expression}`, () => {
      copyText(hitsText(type, this.hits));
    });
    this.element = element(
      "tr",
      { class: "print" },
      element("th", { scope: "row", class: "code name", title: expression }, expression),
      element("td", { class: "wide" }, this.passes, " ", this.rest, " ", this.more),
      element("td", { class: "code quiet type", title: typeName(type) }, typeName(type)),
      element("td", { class: "place" }, lineLink(line)),
      element("td", {}, copy),
    );
  }

  show(hits: Hits): void {
    this.hits = hits;
    const { type } = this.print;
    const { values, dropped } = hits;
    const shown = values.slice(0, Math.ceil(this.scalars / scalarCount(type)));
    const count = values.length + dropped;
    const pass = (flat: readonly number[], index: number): Child[] => [
      index > 0 && " ",
      element("span", { class: "pass", "data-pass": String(index + 1) }, valueText(type, flat)),
    ];
    setChildren(this.passes, ...(count > 1 ? shown.flatMap(pass) : [hitsText(type, hits)]));
    this.passes.classList.toggle("quiet", count === 0);
    this.more.hidden = shown.length === values.length;
    const lost = dropped > 0 ? `; only the first ${values.length} were kept` : "";
    setChildren(this.rest, shown.length < count && `… of ${count} passes${lost}.`);
  }
}
