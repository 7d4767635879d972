import type { DebugTarget, Debugged } from "../../src/protocol/debug";
import type { Hazard } from "../../src/scene/results";
import { link } from "../controls";
import { isOfLatestText } from "../derived";
import { post } from "../host";
import type { PanelStore } from "../state";

/** What is on the screen, with its time, inputs and camera. */
export function shownTarget({ state }: PanelStore, subject?: Debugged): DebugTarget | undefined {
  return state.shown && { moment: state.shown.shot.moment, subject };
}

export function debug(store: PanelStore, target: DebugTarget | undefined): void {
  const { latest, view, debugQueue = [] } = store.state;
  if (!target || !latest) return;
  const { subject } = target;
  if (subject && "pixel" in subject) store.update({ debugQueue: [...debugQueue, subject.pixel] });
  post({ kind: "debug", uri: latest.uri, view, target });
}

/** Given a hazard, the debugger stops at it. */
export function debugLink(
  store: PanelStore,
  subject: () => Debugged | undefined,
  hazard?: Pick<Hazard, "kind" | "span">,
): HTMLElement {
  const made = link("Debug", () => {
    const own = subject();
    const target = own && shownTarget(store, own);
    debug(store, target && { ...target, hazard: hazard && hazardToStopAt(store, hazard) });
  });
  made.title = hazard ? "Stop at this in the debugger" : "Step through this in the debugger";
  return made;
}

export function hazardToStopAt(
  { state }: PanelStore,
  { kind, span }: Pick<Hazard, "kind" | "span">,
): DebugTarget["hazard"] {
  return { kind, start: isOfLatestText(state) ? span.start : undefined };
}
