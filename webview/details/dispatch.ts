import { readIndices } from "../../src/report/pages";
import { invocationCounts, workgroupCounts } from "../../src/scene/dispatch";
import type { ComputeScene, Moment } from "../../src/scene/scene";
import { changeView } from "../actions";
import { link, textField } from "../controls";
import { hasPicture } from "../derived";
import { element, setText } from "../dom";
import type { PanelStore } from "../state";

const BY_HOVER = "or hover over the picture for the one that stored a texel.";

/** What a compute scene dispatched, and the choice of the invocation that is printed. */
export function dispatchCard(store: PanelStore): HTMLElement {
  const facts = element("span", { class: "dispatched" });
  const guessed = element("span", { class: "caveat" });
  const refusal = element("span", { class: "caveat", role: "alert" });
  const hint = element("span", { class: "quiet" }, BY_HOVER);
  const field = textField("Invocation to print, as x, y, z", (text) => {
    setText(refusal, choose(store, text) ?? "");
  });
  const label = element("span", { "aria-hidden": "true" }, "Print invocation");
  const forget = link("Clear", () => {
    changeView(store, { invocation: undefined });
  });
  const choice = element("div", { class: "choice" }, label, field, forget, refusal, hint);
  const card = element(
    "section",
    { class: "invocation", "aria-label": "Dispatch" },
    element("div", {}, facts, " ", guessed),
    choice,
  );
  store.watch(
    ({ shown }) => [shown?.shot],
    (shot) => {
      const { scene, prints = [] } = shot?.loaded.job.instrumented ?? {};
      card.hidden = scene?.kind !== "compute";
      if (!shot || scene?.kind !== "compute") return;
      setText(facts, dispatchText(scene, shot.moment));
      const origin = scene.options.find(({ name }) => name === "scene:dispatch")?.origin;
      setText(guessed, origin === "guess" ? "The count is guessed." : "");
      choice.hidden = prints.length === 0;
      hint.hidden = !hasPicture(scene);
    },
  );
  store.watch(
    ({ view, shown }) => [
      view.invocation,
      shown && hasPicture(shown.shot.loaded.job.instrumented.scene),
    ],
    (invocation, isPictured) => {
      field.value = invocation?.join(", ") ?? (isPictured ? "" : "0, 0, 0");
      forget.hidden = !invocation || !isPictured;
      setText(refusal, "");
    },
  );
  return card;
}

/** Gives the reason if the text is refused. A pin would outrank the choice, so it goes. */
function choose(store: PanelStore, text: string): string | undefined {
  const shot = store.state.shown?.shot;
  const scene = shot?.loaded.job.instrumented.scene;
  if (!shot || scene?.kind !== "compute") return undefined;
  const counts = invocationCounts(scene, shot.moment);
  const [x, y = 0, z = 0] = readIndices(text, counts) ?? [];
  if (x !== undefined) changeView(store, { invocation: [x, y, z], pinned: undefined });
  else if (text.trim() === "") changeView(store, { invocation: undefined });
  else return `Give a global id from 0, 0, 0 to ${counts.map((count) => count - 1).join(", ")}.`;
  return undefined;
}

function dispatchText(scene: ComputeScene, moment: Moment): string {
  const [x, y, z] = invocationCounts(scene, moment);
  const groups = workgroupCounts(scene, moment).join(" × ");
  const total = `${(x * y * z).toLocaleString("en-US")} ${x * y * z === 1 ? "invocation" : "invocations"}`;
  return `Dispatched ${groups} workgroups of ${scene.workgroupSize.join(" × ")}: ${total}.`;
}
