import type { ToDebugPanel } from "../../src/protocol/debug";
import type { ViewState } from "../../src/protocol/state";
import { numberToJson } from "../../src/scene/json";
import { changeView } from "../actions";
import { hasPicture, pinnedPixel, samePixel, sceneOf } from "../derived";
import { post } from "../host";
import type { PanelStore } from "../state";
import { currentDebugging, debuggedPixel, showsTraced } from "./current";
import { debug, shownTarget } from "./start";

/** Keeps the picture and the debugger on the same run. Gives what takes the host's messages. */
export function followDebugger(store: PanelStore): (message: ToDebugPanel) => void {
  followTraces(store);
  reportColor(store);
  return (message) => {
    if (message.kind === "debugging") {
      store.update({ debugging: message.debugging });
      return;
    }
    const { shown, latest, view } = store.state;
    const scene = sceneOf(store.state);
    const pixel =
      shown && scene && hasPicture(scene) && pinnedPixel(store.state, shown.shot.moment);
    const invocation = scene?.kind === "compute" ? view.invocation : undefined;
    const subject = pixel ? { pixel } : invocation && { invocation };
    post({ kind: "debugTarget", uri: latest?.uri, target: shownTarget(store, subject) });
  };
}

/** A new trace brings the picture to its moment, and a new pin brings the debugger to its pixel. */
function followTraces(store: PanelStore): void {
  let followed: number | undefined;
  store.watch(
    (state) => [currentDebugging(state)?.serial, state.view.pinned?.join(), isHeld(state.view)],
    (serial) => {
      const [debugging, pixel] = [currentDebugging(store.state), debuggedPixel(store.state)];
      const { view, debugQueue = [] } = store.state;
      const { pinned } = view;
      if (debugging && serial !== followed) {
        const { width, height, time } = debugging.moment;
        const { subject } = debugging;
        const isOvertaken = debugQueue.slice(0, -1).some((own) => samePixel(own, pixel));
        if (!isOvertaken) store.update({ debugQueue: [] });
        // The debugger's views take room, and a fitted picture would become another.
        const size = {
          width,
          height,
          ...((view.size === "fit" || isHeld(view)) && { isHeld: true }),
        };
        changeView(store, { playing: false, time, size });
        if (pixel && !isOvertaken) changeView(store, { pinned: pixel });
        if ("invocation" in subject) changeView(store, { ...subject, pinned: undefined });
      } else if (pixel && pinned && !samePixel(pinned, debugQueue.at(-1) ?? pixel)) {
        debug(store, shownTarget(store, { pixel: pinned }));
      }
      if (!debugging && isHeld(view)) changeView(store, { size: "fit" });
      followed = serial;
    },
  );
}

function isHeld({ size }: ViewState): boolean {
  return size !== "fit" && size.isHeld === true;
}

/** Once for each trace, as soon as the GPU has drawn what was traced. */
function reportColor(store: PanelStore): void {
  let reported: number | undefined;
  store.watch(
    (state) => [state.shown?.reading, currentDebugging(state), showsTraced(state)],
    (reading, debugging, isSame) => {
      const { shot, probed } = reading ?? {};
      if (!isSame || !debugging || debugging.serial === reported || !probed) return;
      if (
        shot?.loaded.engine.name !== "gpu" ||
        !samePixel(probed.pixel, debuggedPixel(store.state))
      )
        return;
      reported = debugging.serial;
      const color = probed.report.color?.map(numberToJson) ?? null;
      const drawn = { fingerprint: debugging.fingerprint, pixel: probed.pixel, color };
      post({ kind: "debugColor", drawn });
    },
  );
}
