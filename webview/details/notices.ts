import { drawAtFullSize, restartEngine } from "../actions";
import { link } from "../controls";
import { hasCappedLoop, isPictureless, isStale } from "../derived";
import { type Child, element, setChildren } from "../dom";
import { whyUnprovable } from "../proof/regions";
import type { PanelStore } from "../state";
import { describeTrouble } from "../trouble";

const CAPPED =
  "A loop ran too long and was stopped, so some results are not what the shader would compute. " +
  "Problems shows which loop.";

const SHRUNK =
  "The picture has been made smaller, since at full size it would stall the GPU. " +
  "Its pixels and values are those of the smaller size. ";

/** What is wrong, at length. The badges above the picture say it in a word. */
export function notices(store: PanelStore): HTMLElement {
  const list = element("div", { class: "notices", role: "alert" });
  store.watch(
    (state) => [
      state.latest?.notes,
      // The offer of its functions takes the place of the complaint that a file has no entry point.
      state.latest?.offered?.length ? undefined : state.problem,
      isStale(state),
      state.fault,
      hasCappedLoop(state),
      state.shown?.shot.limit,
      // With no picture there is no proof pane to say it.
      state.view.proofOpen && isPictureless(state) ? whyUnprovable(state) : undefined,
    ],
    (notes = [], problem, stale, fault, capped, shrunk, noProof) => {
      const aside = stale && element("div", { class: "quiet" }, "The last good picture is shown.");
      const again = (): Child =>
        link("Try again", () => {
          restartEngine(store);
        });
      // With a stopped loop, a whole frame could take hours.
      const anyway =
        shrunk?.loops.length === 0 &&
        !capped &&
        link("Draw one frame at full size", () => {
          drawAtFullSize(store);
        });
      setChildren(
        list,
        problem &&
          notice("error", ...describeTrouble(problem), " ", problem.isFault && again(), aside),
        fault !== undefined && notice("error", `The engine failed: ${fault} `, again()),
        capped && notice("warning", CAPPED),
        shrunk && notice("warning", SHRUNK, anyway),
        ...notes.map((message) => notice("warning", ...describeTrouble({ message }))),
        noProof && notice("warning", ...describeTrouble({ message: noProof })),
      );
    },
  );
  return list;
}

function notice(severity: "error" | "warning", ...children: Child[]): HTMLElement {
  return element("div", { class: `notice ${severity}` }, ...children);
}
