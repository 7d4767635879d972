import type { ToDebugPanel } from "../../src/protocol/debug";
import type { ViewState } from "../../src/protocol/state";
import { numberToJson } from "../../src/scene/json";
import { changeView, inWhole } from "../actions";
import { hasPicture, samePixel, sameSize, sceneOf, shownPin } from "../derived";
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
    const { latest, view } = store.state;
    const scene = sceneOf(store.state);
    const pixel = scene && hasPicture(scene) && shownPin(store.state);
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
      const { view, shown, debugQueue = [] } = store.state;
      const pinned = shown?.shot.limit ? shownPin(store.state) : view.pinned;
      // The trace is of the whole picture or of the smaller one, whichever was asked for.
      const isAtPin = [pinned, view.pinned].some((own) =>
        samePixel(own, debugQueue.at(-1) ?? pixel),
      );
      if (debugging && serial !== followed) {
        // A picture that had to be made smaller stays so, and the size that was asked for is not lost.
        const whole =
          shown && sameSize(shown.shot.moment, debugging.moment)
            ? shown.shot.moment.whole
            : undefined;
        const [{ width, height }, { time }] = [whole ?? debugging.moment, debugging.moment];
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
        if (pixel && !isOvertaken)
          changeView(store, { pinned: whole ? inWhole(store, pixel) : pixel });
        if ("invocation" in subject) changeView(store, { ...subject, pinned: undefined });
      } else if (pixel && pinned && !isAtPin) {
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
