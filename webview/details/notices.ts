import { hasCappedLoop, isShrunk, isStale } from "../derived";
import { type Child, element, setChildren } from "../dom";
import type { PanelStore } from "../state";
import { describeTrouble } from "../trouble";

const CAPPED =
  "A loop ran too long and was stopped, so some pixels are not what the shader would draw. " +
  "Problems shows which loop.";

const SHRUNK = " The picture has been made smaller, since at full size it would stall the GPU.";

/** What is wrong, at length. The badges above the picture say it in a word. */
export function notices(store: PanelStore): HTMLElement {
  const list = element("div", { class: "notices", role: "alert" });
  store.watch(
    (state) => [state.problem, isStale(state), state.fault, hasCappedLoop(state), isShrunk(state)],
    (problem, stale, fault, capped, shrunk) => {
      const aside = stale && element("div", { class: "quiet" }, "The last good picture is shown.");
      setChildren(
        list,
        problem && notice("error", ...describeTrouble(problem), aside),
        fault !== undefined && notice("error", `The engine failed: ${fault}`),
        capped && notice("warning", CAPPED, shrunk && SHRUNK),
      );
    },
  );
  return list;
}

function notice(severity: "error" | "warning", ...children: Child[]): HTMLElement {
  return element("div", { class: `notice ${severity}` }, ...children);
}
