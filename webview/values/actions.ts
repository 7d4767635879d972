import type { PrintInfo } from "../../src/prints/print";
import { type ValueView, nameOfPrint } from "../../src/values/view";
import { changeView } from "../actions";
import type { PanelStore } from "../state";
import { viewedPrint } from "./inquiries";

/** Shows one of the shown shader's prints in place of the picture, or else the picture again. */
export function showValue(store: PanelStore, print: PrintInfo | undefined): void {
  const prints = store.state.shown?.shot.loaded.job.instrumented.prints ?? [];
  changeView(store, {
    value: print && { print: nameOfPrint(prints, print) },
    chart: undefined,
    followsCursor: false,
  });
}

export function changeValue(store: PanelStore, changes: Partial<ValueView>): void {
  const { value } = store.state.view;
  if (value) changeView(store, { value: { ...value, ...changes } });
}

/** A count has nothing in common with the value, so between them the colours are chosen afresh. */
export function choosePass(store: PanelStore, pass: ValueView["pass"]): void {
  const isOther = (pass === "count") !== (store.state.view.value?.pass === "count");
  changeValue(store, { pass, ...(isOther && { map: undefined, range: undefined }) });
}

/** Keeps the name of the shown print up with edits, since a nearby line may be all that finds it. */
export function followPrint(store: PanelStore): void {
  store.watch(
    ({ loaded }) => [loaded],
    (loaded) => {
      const { value } = store.state.view;
      const print = loaded && value?.print.among && viewedPrint(loaded, value);
      if (!print) return;
      const name = nameOfPrint(loaded.job.instrumented.prints, print);
      if (JSON.stringify(name) !== JSON.stringify(value.print)) changeValue(store, { print: name });
    },
  );
}
