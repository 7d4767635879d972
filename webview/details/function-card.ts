import type { DrawScene } from "../../src/scene/scene";
import { link } from "../controls";
import { sceneOf } from "../derived";
import { type Child, element, setChildren } from "../dom";
import type { PanelStore } from "../state";
import { chooseEntry } from "../targets";

/** Offers the functions of a file that has no entry point, and says how the chosen one is drawn. */
export function functionCard(store: PanelStore): HTMLElement {
  const card = element("p", { class: "function-card" });
  store.watch(
    (state) => [state.latest?.offered, sceneOf(state)],
    (offered, scene) => {
      const legend = scene?.kind === "draw" ? legendOf(scene) : undefined;
      card.hidden = !offered?.length && !legend;
      card.classList.toggle("quiet", !offered?.length);
      setChildren(card, ...(offered?.length ? offer(store, offered) : [legend]));
    },
  );
  return card;
}

function offer(store: PanelStore, names: readonly string[]): Child[] {
  const links = names.flatMap((name, index) => [
    index > 0 && ", ",
    link(name, () => {
      chooseEntry(store, name);
    }),
  ]);
  return ["This file has no entry point. Preview one of its functions: ", ...links];
}

function legendOf({ entry, shownFunction }: DrawScene): string | undefined {
  if (!shownFunction) return undefined;
  const { swept, legend } = shownFunction;
  const sweep = `${swept.join(" and ")} ${swept.length > 1 ? "run" : "runs"} over the picture`;
  const how =
    swept.length > 0
      ? `${sweep}, between the ends that Inputs gives`
      : "it has no number to run over the picture";
  return `Previewing ${entry}: ${how}. Its result is shown as ${legend}.`;
}
