import type { Notation } from "../../src/digits/format";
import type { PixelValues, Printed } from "../../src/protocol/panel";
import type { ViewState } from "../../src/protocol/state";
import {
  type Outcome,
  listedCorners,
  outcomeText,
  outcomeTextAtLength,
} from "../../src/report/at-pixel";
import { briefScalars } from "../../src/report/values";
import { globalIdOf, turnOf, turnText } from "../../src/scene/turns";
import { isAnimating, isStale } from "../derived";
import { post, saveView } from "../host";
import type { PanelState, PanelStore, Reading, Shot } from "../state";
import { throttled } from "../throttle";

/** The host redraws or stores something for each message, so it is not sent one for each frame. */
const MESSAGE_INTERVAL_MS = 80;

/** How many scalars of one print the editor's hover is sent. */
export const AT_LENGTH = 1024;

/** Tells the host what it needs to know: the view, the stopped loops and the printed values. */
export function reportToHost(store: PanelStore): void {
  let sendView = saveView;
  // One file's first view must not take the place of another's last, which may still be waiting.
  store.watch(
    ({ latest }) => [latest?.uri],
    () => (sendView = throttled(MESSAGE_INTERVAL_MS, saveView)),
  );
  store.watch(
    (state) => [state.latest?.uri, JSON.stringify(viewWorthSaving(state))],
    (uri) => {
      if (uri) sendView(uri, store.state.view);
    },
  );

  store.watch(
    ({ capped }) => [capped?.loaded, capped?.loops.join(), capped?.limit],
    () => {
      const { capped } = store.state;
      if (!capped) return;
      const { loaded, loops, limit } = capped;
      post({ kind: "capped", revision: loaded.revision, loops, limit });
    },
  );

  const sendValues = throttled(MESSAGE_INTERVAL_MS, () => {
    const { shown, latest, view } = store.state;
    if (!latest || (shown && shown.shot.loaded.message !== latest)) return;
    const values =
      shown?.reading && !isStale(store.state) ? valuesOf(shown.reading, view.notation) : undefined;
    post({ kind: "values", revision: latest.revision, values });
  });
  store.watch(
    (state) => [
      state.shown?.shot.loaded,
      state.shown?.reading,
      isStale(state),
      state.view.notation,
    ],
    () => {
      sendValues();
    },
  );
}

/** Running time counts as a change once a second. */
function viewWorthSaving(state: PanelState): ViewState {
  const { view } = state;
  return isAnimating(state) ? { ...view, time: Math.floor(view.time) } : view;
}

export function valuesOf(
  { shot, probed, invocation, outcomes, cappedLoops }: Reading,
  notation?: Notation,
): PixelValues {
  const { scene } = shot.loaded.job.instrumented;
  const turn =
    scene.kind === "compute" && invocation?.[3] !== undefined && turnOf(scene, invocation);
  const pass = turn ? turnText(turn) : undefined;
  const prints = outcomes.map((outcome) => ({
    brief: outcomeText(outcome, briefScalars(notation), notation),
    full: outcomeTextAtLength(outcome, AT_LENGTH, notation),
    of: invocation
      ? ({ kind: "invocation", id: globalIdOf(invocation), pass } as const)
      : cornersListed(outcome),
  }));
  return { ...originOf(shot), pixel: probed?.pixel, capped: cappedLoops.length > 0, prints };
}

export function originOf({
  loaded,
  moment,
  limit,
}: Shot): Pick<PixelValues, "engine" | "shrunkTo"> {
  return { engine: loaded.engine.name, shrunkTo: limit && [moment.width, moment.height] };
}

function cornersListed(outcome: Outcome): Printed | undefined {
  const corners = listedCorners(outcome);
  if (!corners?.[0]) return undefined;
  const vertices = corners.map(({ vertex }) => vertex);
  return { kind: "vertices", vertices, instance: corners[0].instance };
}
