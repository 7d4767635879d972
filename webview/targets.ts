import type { Option } from "../src/scene/option";
import type { Scene } from "../src/scene/scene";
import { changeView } from "./actions";
import { Chooser } from "./controls";
import { sceneOf } from "./derived";
import type { PanelStore } from "./state";

const TARGET = "scene:target";

/** Absent unless there are several colour targets, or several storage textures, to choose from. */
function targetOption(scene: Scene | undefined): Option | undefined {
  return scene?.options.find(({ name }) => name === TARGET);
}

/** The name of what the picture shows, where that could be in doubt. */
export function targetName(scene: Scene): string | undefined {
  if (scene.kind === "compute") return scene.picture;
  return targetOption(scene) || hasSuppliedFragment(scene) ? scene.output.member : undefined;
}

export function hasSuppliedFragment(scene: Scene): boolean {
  return scene.kind === "draw" && scene.fragment !== scene.entry && !scene.shownFunction;
}

/** Another entry point has other targets and invocations. */
export function chooseEntry(store: PanelStore, entry: string): void {
  const { options } = store.state.view;
  const others = Object.entries(options ?? {}).filter(([name]) => name !== TARGET);
  const kept = options && Object.fromEntries(others);
  changeView(store, { entry, options: kept, invocation: undefined });
}

export function showNextTarget(store: PanelStore): void {
  const option = targetOption(sceneOf(store.state));
  if (!option) return;
  const { choices } = option.control;
  const index = choices.indexOf(store.state.view.options?.[TARGET] ?? option.value);
  showTarget(store, choices[(index + 1) % choices.length] ?? option.value);
}

export function targetChooser(store: PanelStore): HTMLElement {
  const chooser = new Chooser<string>("Target shown (T for the next)", (name) => {
    showTarget(store, name);
  });
  store.watch(
    (state) => [targetOption(sceneOf(state))],
    (option) => {
      chooser.element.hidden = !option;
      const items = option?.control.choices.map((value) => ({ text: value, value }));
      chooser.show(items ?? [], option?.value ?? "");
    },
  );
  return chooser.element;
}

function showTarget(store: PanelStore, name: string): void {
  changeView(store, { options: { ...store.state.view.options, [TARGET]: name } });
}
