import { formatFloat } from "../../src/digits/format";
import type { Fragment } from "../../src/scene/results";
import { element, setChildren, setText, tableHead } from "../dom";
import type { PanelStore, Reading } from "../state";
import { channelsText } from "./reading-text";

const HEADINGS = ["Fragments", "Instance", "Triangle", "Depth", "Colour"];

/** Every fragment at the chosen pixel, where there is more than one. */
export function fragmentList(store: PanelStore): HTMLElement {
  const body = element("tbody");
  const more = element("p", { class: "quiet" });
  const table = element("table", {}, tableHead(HEADINGS), body);
  const list = element("div", { class: "fragments" }, table, more);
  store.watch(
    ({ shown }) => [shown?.reading],
    (reading) => {
      const { fragments = [], dropped = 0 } = reading?.probed?.report.coverage ?? {};
      list.hidden = fragments.length < 2;
      if (!reading || list.hidden) return;
      setChildren(body, ...fragments.map((fragment, index) => row(reading, fragment, index === 0)));
      setText(more, dropped > 0 ? `And ${dropped} more.` : "");
    },
  );
  return list;
}

function row(reading: Reading, fragment: Fragment, isReported: boolean): HTMLElement {
  const { instance, triangle, depth, color } = fragment;
  const reported = reading.probed?.report.color ? "visible" : "reported";
  const cells = [instance, triangle, formatFloat(depth)].map(String);
  return element(
    "tr",
    isReported ? {} : { class: "quiet" },
    element("th", { scope: "row" }, isReported ? reported : "hidden"),
    ...cells.map((text) => element("td", { class: "code" }, text)),
    element("td", { class: "code" }, color ? channelsText(reading.shot, color) : "discarded"),
  );
}
