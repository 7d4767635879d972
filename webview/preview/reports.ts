import type { PixelValues } from "../../src/protocol/panel";
import type { ViewState } from "../../src/protocol/state";
import { BRIEF, hitsText } from "../../src/report/values";
import { at } from "../../src/text/lists";
import { isAnimating, isStale } from "../derived";
import { post, saveView } from "../host";
import type { PanelState, PanelStore, Reading } from "../state";
import { throttled } from "../throttle";

/** The host redraws or stores something for each message, so it is not sent one for each frame. */
const MESSAGE_INTERVAL_MS = 80;

/** How many scalars of one print the editor's hover is sent. */
const AT_LENGTH = 1024;

/** Tells the host what it needs to know: the view, the stopped loops and the printed values. */
export function reportToHost(store: PanelStore): void {
  const sendView = throttled(MESSAGE_INTERVAL_MS, saveView);
  store.watch(
    (state) => [state.latest?.uri, JSON.stringify(viewWorthSaving(state))],
    (uri) => {
      if (uri) sendView(uri, store.state.view);
    },
  );

  store.watch(
    ({ capped }) => [capped?.loaded, capped?.loops.join()],
    () => {
      const { capped } = store.state;
      if (capped) post({ kind: "capped", revision: capped.loaded.revision, loops: capped.loops });
    },
  );

  const sendValues = throttled(MESSAGE_INTERVAL_MS, () => {
    const { shown, latest } = store.state;
    if (!latest || (shown && shown.shot.loaded.message !== latest)) return;
    const values = shown?.reading && !isStale(store.state) ? valuesOf(shown.reading) : undefined;
    post({ kind: "values", revision: latest.revision, values });
  });
  store.watch(
    (state) => [state.shown?.shot.loaded, state.shown?.reading, isStale(state)],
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

function valuesOf({ shot, pixel, report }: Reading): PixelValues {
  const prints = shot.loaded.job.instrumented.prints.map(({ type }, index) => {
    const hits = at(report.prints, index);
    return { brief: hitsText(type, hits, BRIEF), full: hitsText(type, hits, AT_LENGTH) };
  });
  return { pixel, engine: shot.loaded.engine.name, capped: report.cappedLoops.length > 0, prints };
}
