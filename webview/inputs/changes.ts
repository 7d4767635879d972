import type { InputsMessage } from "../../src/protocol/panel";
import { type InputChanges, withChanges } from "../../src/protocol/panel-inputs";
import type { PanelStore } from "../state";

export function changeInputs(store: PanelStore, changes: InputChanges): void {
  store.update({ view: withChanges(store.state.view, changes) });
}

/**
 * Takes the changes that the host makes. A value that has moved into the file stays in the panel
 * until the new text is loaded, or the old text would be drawn without it in between.
 */
export function followHostInputs(store: PanelStore): (message: InputsMessage) => void {
  let held: { message: InputsMessage; after: number }[] = [];
  store.watch(
    ({ loaded, problem, latest }) => [loaded, problem, latest],
    (loaded, problem, latest) => {
      const reached = (problem ? latest : loaded)?.revision ?? 0;
      const due = held.filter(({ after }) => after < reached);
      held = held.filter((own) => !due.includes(own));
      for (const { message } of due) {
        if (message.uri === latest?.uri) changeInputs(store, { ...message.changes, options: {} });
      }
    },
  );
  return (message) => {
    const { latest } = store.state;
    if (message.uri !== latest?.uri) return;
    changeInputs(store, { options: message.changes.options });
    held.push({ message, after: latest.revision });
  };
}
