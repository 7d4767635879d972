import { writtenNames } from "../../src/dialects/places";
import type { Job } from "../../src/protocol/panel";
import { countSettings } from "../../src/protocol/panel-inputs";
import type { SettingFault } from "../../src/scene/option";
import type { Scene } from "../../src/scene/scene";
import { changeView } from "../actions";
import { button } from "../controls";
import { wantedShot } from "../derived";
import { element, setText } from "../dom";
import { post } from "../host";
import { sourceOf } from "../places";
import type { PanelState, PanelStore } from "../state";
import { changeInputs } from "./changes";
import { bareConditions } from "./conditions";
import { guessesIn } from "./guesses";
import { itemList } from "./list";
import { type Actions, Messages } from "./row";
import { type Items, treeOf } from "./tree";

/** What the shader is given, where each value came from, and the controls that change it. */
export function inputsPanel(store: PanelStore): HTMLElement {
  const actions: Actions = {
    change(changes) {
      changeInputs(store, changes);
    },
    pickFile(option) {
      const uri = store.state.latest?.uri;
      if (uri) post({ kind: "pickFile", uri, option });
    },
    refresh() {
      show();
    },
  };
  const save = button(
    "Save to File",
    () => {
      const { latest, view } = store.state;
      if (latest) post({ kind: "saveInputs", uri: latest.uri, view });
    },
    { title: "Write what is set in this panel into the shader, as @set lines" },
  );
  const resetAll = button("Reset All", () => {
    changeView(store, { values: undefined, options: undefined, camera: undefined });
  });
  const summary = element("summary");
  const body = element("div");
  const tools = element("div", { class: "input-tools" }, save, resetAll);
  const fold = element("details", {}, summary, tools, bareConditions(store), body);
  const unclaimed = new Messages();
  const panel = element(
    "section",
    { class: "inputs", "aria-label": "Inputs" },
    unclaimed.element,
    fold,
  );
  fold.addEventListener("toggle", () => {
    const isOpenedByUser = fold.open && !store.state.view.inputsOpen;
    changeView(store, { inputsOpen: fold.open });
    if (!isOpenedByUser) return;
    show();
    // The toolkit's controls get their size a frame later.
    requestAnimationFrame(() => {
      panel.scrollIntoView({ block: "nearest" });
    });
  });

  let list = itemList("the inputs", actions);
  let known: { scene: Scene; tree: Items } | undefined;
  const show = (): void => {
    const { view, shown } = store.state;
    const job = jobOf(store.state);
    const settings = countSettings(view);
    // A setting may be why there is no scene, and it must be possible to take it back.
    panel.hidden = !job && settings === 0 && !store.state.latest?.conditions?.length;
    body.hidden = !job;
    save.disabled = resetAll.disabled = settings === 0;
    const scene = job?.instrumented.scene;
    setText(summary, heading(scene ? guessesIn(scene, view.values) : 0, settings));
    const claimed = new Set<SettingFault>();
    if (scene && view.inputsOpen) {
      if (known?.scene !== scene)
        known = { scene, tree: treeOf(scene, (name) => writtenNames(sourceOf(job), name)) };
      const moment = (shown?.shot ?? wantedShot(store.state))?.moment;
      list.show(known.tree, { scene, panel: view, applied: job.request.options, moment, claimed });
    }
    const faults = scene?.faults.filter((fault) => !claimed.has(fault)) ?? [];
    unclaimed.show(faults.map(({ message }) => message));
  };

  store.watch(
    ({ latest }) => [latest?.uri],
    () => {
      list = itemList("the inputs", actions);
      body.replaceChildren(list.element);
    },
  );
  store.watch(
    ({ view }) => [view.inputsOpen ?? false],
    (isOpen) => (fold.open = isOpen),
  );
  store.watch((state) => {
    const { values, options, camera, inputsOpen } = state.view;
    return [
      jobOf(state),
      state.latest,
      values,
      options,
      camera,
      inputsOpen,
      inputsOpen && state.shown?.shot,
    ];
  }, show);
  return panel;
}

/** Opens the panel, and gives it the focus. */
export function revealInputs(): void {
  const fold = document.querySelector<HTMLDetailsElement>(".inputs > details");
  if (!fold) return;
  fold.open = true;
  fold.querySelector("summary")?.focus();
}

/** The newest, even if an engine has refused it, since an input may be the reason. */
function jobOf({ latest, loaded }: PanelState): Job | undefined {
  return latest?.job ?? loaded?.job;
}

function heading(guesses: number, settings: number): string {
  const counts = [guesses > 0 && `${guesses} guessed`, settings > 0 && `${settings} set in panel`];
  const notes = counts.filter(Boolean).join(", ");
  return notes ? `Inputs (${notes})` : "Inputs";
}
