import { link } from "../controls";
import { element, setText } from "../dom";
import { post } from "../host";
import type { PanelStore } from "../state";

/** Names the engine, and leads to choosing another. On the CPU it is a badge. */
export function engineControl(store: PanelStore): HTMLElement {
  const name = element("button", { type: "button" });
  name.addEventListener("click", () => {
    post({ kind: "chooseEngine" });
  });
  const help = link("Turn WebGPU on…", () => {
    post({ kind: "explainWebGpu" });
  });
  const group = element("span", { class: "group engine-control" }, name, help);
  store.watch(
    ({ engine, settings }) => [engine, settings?.engine],
    (engine, wanted) => {
      const isCpu = engine?.name === "cpu";
      group.hidden = !engine;
      help.hidden = !isCpu || wanted === "cpu";
      help.title = engine?.reason ?? "";
      name.className = isCpu ? "badge plain" : "quiet";
      name.dataset.badge = engine?.name;
      const why = engine?.reason ? `${engine.reason} ` : "";
      setText(name, isCpu ? "CPU" : "GPU");
      name.title = `${why}The picture and its values are computed by the ${name.textContent}. Press to choose the engine.`;
    },
  );
  return group;
}
