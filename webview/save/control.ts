import { SAVEABLES, type Saveable } from "../../src/protocol/saving";
import { messageOf } from "../../src/text/diagnostic";
import { iconButton } from "../controls";
import { isPictureless } from "../derived";
import { post } from "../host";
import type { PanelStore } from "../state";
import { offerer } from "./offers";

/** Where there is more than the picture to save, the host asks which. */
export function saveButton(store: PanelStore): HTMLElement {
  const button = iconButton("save", "Save", () => {
    const among = SAVEABLES.filter((what) => typeof offerer(store.state, what) !== "string");
    if (among.length > 1) post({ kind: "chooseSave", among });
    else void offerToSave(store, "picture");
  });
  store.watch(
    (state) => [isPictureless(state)],
    (hasNoPane) => {
      button.hidden = hasNoPane;
    },
  );
  return button;
}

/** The files are made before a name is asked for, so they are of the frame that was on show. */
export async function offerToSave({ state }: PanelStore, what: Saveable): Promise<void> {
  const [make, uri = ""] = [offerer(state, what), state.shown?.shot.loaded.message.uri];
  try {
    if (typeof make === "string") post({ kind: "cannotSave", reason: make });
    else post({ kind: "offer", uri, what, offer: await make() });
  } catch (error) {
    post({ kind: "cannotSave", reason: `Nothing was saved. ${messageOf(error)}` });
  }
}
