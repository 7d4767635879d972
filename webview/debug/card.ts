import { subjectText } from "../../src/headless/subject";
import type { Debugging } from "../../src/protocol/debug";
import { counted } from "../../src/text/wording";
import { checkbox, link } from "../controls";
import { isUpdating, sceneOf } from "../derived";
import { element, setText } from "../dom";
import { post } from "../host";
import type { PanelStore } from "../state";
import { currentDebugging, showsTraced } from "./current";
import { debug, shownTarget } from "./start";

const SHADE = "Shade the pixels that reach this line";

/** What is being debugged, and whether the picture is still of that run. */
export function debugCard(store: PanelStore): HTMLElement {
  const title = element("h2");
  const hint = element("span", { class: "quiet" }, "Pin another pixel to go there.");
  const caveat = element("span", { class: "caveat" });
  const again = link("Debug what is shown", () => {
    debug(store, shownTarget(store, currentDebugging(store.state)?.subject));
  });
  const shading = checkbox(
    SHADE,
    (isShading) => {
      post({ kind: "debugShading", isShading });
    },
    SHADE,
  );
  const tally = element("span", { class: "quiet reached", role: "status" });
  const reachRow = element("div", { class: "reach" }, shading.element, tally);
  const card = element(
    "section",
    { class: "debugging", "aria-label": "Debugger" },
    element("header", {}, title, hint, caveat, again),
    reachRow,
  );
  store.watch(
    (state) => [currentDebugging(state), showsTraced(state), isUpdating(state), sceneOf(state)],
    (debugging, isSame, isBehind, scene) => {
      card.hidden = !debugging;
      if (!debugging) return;
      const { subject, isOutdated = false, isShading } = debugging;
      const differs = isOutdated || (!isSame && !isBehind);
      const why = isOutdated
        ? "The shader has been edited since it was traced."
        : "The picture is not of the inputs that were traced.";
      setText(title, `Debugging ${subjectText(subject, scene).replace(/,(?=\d)/g, ", ")}`);
      setText(caveat, differs ? why : "");
      again.hidden = !differs;
      reachRow.hidden = hint.hidden = differs || !("pixel" in subject);
      shading.show(isShading);
      setText(tally, isShading ? tallyText(debugging) : "");
    },
  );
  return card;
}

function tallyText({ reach, place, moment: { width, height, step } }: Debugging): string {
  if (place === undefined) return "";
  if (typeof reach !== "object") return reach ?? "Looking…";
  const share = `${reach.count.toLocaleString("en")} of ${counted(width * height, "pixel")}`;
  const memory = step ? ", from the memory that the first frame leaves" : "";
  return `${share} reach ${place}, on the CPU${memory}${reach.isCapped ? ". A loop was stopped" : ""}.`;
}
