import { valuesOf } from "../../src/check/search/ranged";
import type { Verdict, Witness } from "../../src/check/verdict";
import { choiceSetting, witnessText } from "../../src/check/words";
import type { Moment } from "../../src/scene/scene";
import { isOverride } from "../../src/scene/values";
import { changeView, jumpTo } from "../actions";
import { link } from "../controls";
import { debug, hazardToStopAt } from "../debug/start";
import { wantedShot } from "../derived";
import type { Child } from "../dom";
import { changeInputs } from "../inputs/changes";
import type { PanelStore } from "../state";

export function witnessLink(store: PanelStore, witness: Witness, moment: Moment): Child {
  const text = `At ${witnessText(witness, moment)}`;
  if ("vertex" in witness.at && witness.choices.length === 0) return text;
  const made = link(text, () => {
    showWitness(store, witness, moment);
  });
  made.title = witness.isInFirstFrame
    ? "Go back to the first frame, and show this run"
    : "Show this run";
  made.classList.add("witness");
  return made;
}

export function debugWitnessLink(
  store: PanelStore,
  witness: Witness,
  moment: Moment,
  verdict: Verdict,
): Child {
  const made = link("Debug", () => {
    const hazard = hazardToStopAt(store, verdict);
    showWitness(store, witness, moment);
    const shown = wantedShot(store.state);
    debug(store, shown && { moment: shown.moment, subject: witness.at, hazard });
  });
  made.title = "Stop at this in the debugger";
  return made;
}

function showWitness(
  store: PanelStore,
  { at, choices, isInFirstFrame }: Witness,
  { width, height, mouse = store.state.view.mouse }: Moment,
): void {
  if (isInFirstFrame) store.update({ stepping: undefined, stepsDue: 0 });
  const overrides = choices.filter(({ input }) => isOverride(input));
  changeInputs(store, {
    values: valuesOf(choices.filter((choice) => !overrides.includes(choice))),
    options: Object.fromEntries(overrides.map((own) => [own.input.name, choiceSetting(own)])),
  });
  // In a refitted picture the pixel would be another run.
  changeView(store, { size: { width, height }, mouse });
  if ("pixel" in at) jumpTo(store, at.pixel, { width, height });
  else if ("invocation" in at) changeView(store, { invocation: at.invocation, pinned: undefined });
}
