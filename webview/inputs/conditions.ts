import { checkbox } from "../controls";
import { element, setChildren } from "../dom";
import type { PanelStore } from "../state";
import { changeInputs } from "./changes";
import { rowElement } from "./row";

/** The conditions of a shader that has never compiled, since one of them may be the reason. */
export function bareConditions(store: PanelStore): HTMLElement {
  const list = element("div");
  store.watch(
    ({ latest, loaded }) => [latest?.job || loaded ? undefined : latest?.conditions],
    (conditions = []) => {
      const flags = conditions.filter(({ control }) => !control.typed);
      const rows = flags.map(({ name, label, value }) => {
        const box = checkbox(label, (isChecked) => {
          changeInputs(store, { options: { [name]: String(isChecked) } });
        });
        box.show(value === "true");
        return rowElement(
          name,
          label,
          name,
          element("div", { class: "input-controls" }, box.element),
        );
      });
      setChildren(list, ...rows);
    },
  );
  return list;
}
