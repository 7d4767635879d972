import { readIndices } from "../../src/report/pages";
import { invocationCounts, workgroupCounts } from "../../src/scene/dispatch";
import type { ComputeScene, InvocationId, Moment } from "../../src/scene/scene";
import { type Turn, idIn, turnOf, turnText, turnsAt, turnsOf } from "../../src/scene/turns";
import { at } from "../../src/text/lists";
import { changeView } from "../actions";
import { Menu, link, textField } from "../controls";
import { offerInMenu } from "../debug/menus";
import { debugLink } from "../debug/start";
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
  const label = element("span", { "aria-hidden": "true" });
  const forget = link("Clear", () => {
    changeView(store, { invocation: undefined });
  });
  const turns = new Menu<number>("Dispatch to print", (turn) => {
    const [x, y, z] = store.state.view.invocation ?? [0, 0, 0];
    changeView(store, { invocation: [x, y, z, turn], pinned: undefined });
  });
  const typed = (): { invocation: InvocationId } => ({
    invocation: store.state.view.invocation ?? [0, 0, 0],
  });
  const choice = element(
    "div",
    { class: "choice" },
    label,
    field,
    turns.element,
    debugLink(store, typed),
    forget,
    refusal,
    hint,
  );
  const card = element(
    "section",
    { class: "invocation", "aria-label": "Dispatch" },
    element("div", {}, facts, " ", guessed),
    choice,
  );
  offerInMenu(store, card, typed);
  store.watch(
    ({ shown, view }) => [shown?.shot, view.invocation],
    (shot, invocation) => {
      const { scene, prints = [] } = shot?.loaded.job.instrumented ?? {};
      card.hidden = scene?.kind !== "compute";
      if (!shot || scene?.kind !== "compute") return;
      const turn = chosenTurn(scene, invocation);
      setText(facts, dispatchText(scene, turn, shot.moment));
      const setting = turn.pass ? `pass:${turn.scene.entry}.workgroups` : "scene:dispatch";
      const origin = scene.options.find(({ name }) => name === setting)?.origin;
      setText(guessed, origin === "guess" ? "The count is guessed." : "");
      setText(label, prints.length > 0 ? "Print invocation" : "Invocation");
      hint.hidden = !hasPicture(scene);
    },
  );
  store.watch(
    ({ shown, view }) => [shown?.shot.loaded.job.instrumented.scene, view.invocation],
    (scene, invocation) => {
      if (scene?.kind !== "compute") return;
      const items = turnsOf(scene).map((own) => ({ text: turnText(own), value: own.index }));
      turns.element.hidden = items.length < 2;
      turns.show(items, chosenTurn(scene, invocation).index);
    },
  );
  store.watch(
    ({ view, shown }) => [
      view.invocation,
      shown && hasPicture(shown.shot.loaded.job.instrumented.scene),
    ],
    (invocation, isPictured) => {
      field.value = invocation?.slice(0, 3).join(", ") ?? (isPictured ? "" : "0, 0, 0");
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
  const turn = chosenTurn(scene, store.state.view.invocation);
  const counts = invocationCounts(turn.scene, shot.moment);
  const [x, y = 0, z = 0] = readIndices(text, counts) ?? [];
  if (x !== undefined)
    changeView(store, { invocation: idIn(scene, turn, [x, y, z]), pinned: undefined });
  else if (text.trim() === "") changeView(store, { invocation: undefined });
  else return `Give a global id from 0, 0, 0 to ${counts.map((count) => count - 1).join(", ")}.`;
  return undefined;
}

/** An edit may have taken away the one that was chosen. */
function chosenTurn(scene: ComputeScene, id: InvocationId = [0, 0, 0]): Turn {
  return turnOf(scene, id) ?? turnOf(scene, [0, 0, 0]) ?? at(turnsOf(scene), 0);
}

function dispatchText(whole: ComputeScene, turn: Turn, moment: Moment): string {
  const [{ scene }, turns] = [turn, turnsAt(whole, moment)];
  if (!turns.includes(turn)) return `Only the first frame dispatches ${scene.entry}.`;
  const deed =
    turnsOf(whole).length > 1
      ? `Dispatch ${turns.indexOf(turn) + 1} of ${turns.length} in this frame ran ${scene.entry} in`
      : "Dispatched";
  const [x, y, z] = invocationCounts(scene, moment);
  const groups = workgroupCounts(scene, moment).join(" × ");
  const total = `${(x * y * z).toLocaleString("en-US")} ${x * y * z === 1 ? "invocation" : "invocations"}`;
  return `${deed} ${groups} workgroups of ${scene.workgroupSize.join(" × ")}: ${total}.`;
}
