import type { StagedPrint } from "../src/prints/print";
import type { ChartName } from "../src/protocol/state";
import { whyNoFrame } from "../src/scene/value-frame";
import { showChart } from "./actions";
import { Chooser, type Item } from "./controls";
import { isPictureless } from "./derived";
import type { Loaded, PanelStore } from "./state";
import { showValue } from "./values/actions";
import { viewedPrint } from "./values/inquiries";
import { lineText } from "./places";

/** A number is a print's place in the shown shader. */
type View = ChartName | "cursor" | number | undefined;

const VIEWS: readonly Item<View>[] = [
  { text: "Picture", value: undefined },
  { text: "Hazards", value: "hazards" },
  { text: "Differences", value: "differences" },
];

const AT_CURSOR: Item<View> = { text: "Cursor", value: "cursor" };

/** The picture, a chart over it, or a print in its place. */
export function viewChooser(store: PanelStore): HTMLElement {
  let [items, chosen]: [readonly Item<View>[], View] = [VIEWS, undefined];
  const chooser = new Chooser<string>("View", (text) => {
    const view = items.find((item) => item.text === text)?.value;
    if (view === chosen || view === "cursor") return;
    if (typeof view !== "number") showChart(store, view);
    else showValue(store, store.state.shown?.shot.loaded.job.instrumented.prints[view]);
  });
  chooser.element.classList.add("view-chooser");
  store.watch(
    (state) => [
      state.view.chart,
      isPictureless(state),
      state.shown?.shot.loaded,
      state.view.followsCursor,
      state.view.value?.print,
    ],
    (chart, hasNoPane, loaded, follows) => {
      const print = loaded && viewedPrint(loaded, store.state.view.value);
      const wanted = follows
        ? "cursor"
        : (chart ?? (print && loaded.job.instrumented.prints.indexOf(print)));
      items = [...VIEWS, ...(follows ? [AT_CURSOR] : []), ...(loaded ? printItems(loaded) : [])];
      const item = items.find(({ value }) => value === wanted);
      chosen = item?.value;
      chooser.element.hidden = hasNoPane && !chart;
      chooser.show(
        items.map(({ text }) => ({ text, value: text })),
        item?.text ?? "Picture",
      );
    },
  );
  return chooser.element;
}

function printItems({ job }: Loaded): Item<View>[] {
  const { scene, prints } = job.instrumented;
  const textOf = (print: StagedPrint): string => `${print.expression} (${lineText(print)})`;
  const seen = new Map<string, number>();
  return prints.flatMap((print, value) => {
    const count = (seen.get(textOf(print)) ?? 0) + 1;
    seen.set(textOf(print), count);
    const text = count > 1 ? `${textOf(print)} ${count}` : textOf(print);
    return whyNoFrame(scene, print) ? [] : { text, value };
  });
}
