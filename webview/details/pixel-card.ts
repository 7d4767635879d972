import { at } from "../../src/text/lists";
import { changeView } from "../actions";
import { iconButton, link } from "../controls";
import { debugLink } from "../debug/start";
import { hasPicture, isStale } from "../derived";
import { element, setChildren, setText } from "../dom";
import { cssColor, displayBytes } from "../picture/display";
import type { Choice, PanelStore } from "../state";
import { viewedPrint } from "../values/inquiries";
import { fragmentList } from "./fragments";
import { notationChooser } from "./notation";
import { PrintRow } from "./print-row";
import {
  caveatsOf,
  channelsText,
  copyReading,
  copyText,
  invocationOf,
  sourceOf,
} from "./reading-text";

const ROLES: Record<Choice["role"] | "typed", { title: string; hint: string }> = {
  pinned: { title: "Pinned pixel", hint: "Arrow keys move it." },
  hovered: { title: "Pixel", hint: "Click to pin it." },
  middle: { title: "Middle pixel", hint: "Hover over another." },
  typed: { title: "Invocation", hint: "" },
};

const NO_PIXEL = "Hover over the picture to read a pixel, and click to pin it.";
const NO_PRINTS =
  "To see a value here, right-click it in the shader and choose Debug Print This Value.";

/** The chosen pixel's colour and prints. It lies outside the picture, so it never hides the digits. */
export function pixelCard(store: PanelStore): HTMLElement {
  const title = element("h2");
  const source = element("span", { class: "quiet source" });
  const caveats = element("span", { class: "caveat" });
  const hint = element("span", { class: "quiet hint" });
  const unpin = link("Unpin", () => {
    changeView(store, { pinned: undefined });
  });
  const debug = debugLink(store, () => {
    const pixel = store.state.shown?.reading?.probed?.pixel;
    return pixel && { pixel };
  });
  const copyAll = link("Copy all", () => {
    copyReading(store);
  });
  const swatch = element("span", { class: "swatch" });
  const color = element("span", { class: "code value" });
  const copyColor = iconButton("copy", "Copy the colour", () => {
    copyText(color.textContent);
  });
  const colorRow = element(
    "tr",
    { class: "color" },
    element("th", { scope: "row" }, "Colour"),
    element("td", { class: "wide", colspan: "3" }, swatch, color),
    element("td", {}, element("span", { class: "row-actions" }, copyColor)),
  );
  const body = element("tbody");
  const values = element(
    "div",
    {},
    element(
      "header",
      {},
      title,
      source,
      caveats,
      hint,
      unpin,
      debug,
      notationChooser(store),
      copyAll,
    ),
    element("table", {}, body),
    fragmentList(store),
  );
  const noPixel = element("p", { class: "quiet no-pixel" }, NO_PIXEL);
  const noPrints = element("p", { class: "quiet" }, NO_PRINTS);
  const card = element(
    "section",
    { class: "card", "aria-label": "Pixel" },
    values,
    noPixel,
    noPrints,
  );

  let rows: PrintRow[] = [];
  store.watch(
    ({ shown }) => [shown?.shot.loaded],
    (loaded) => {
      rows = loaded?.job.instrumented.prints.map((print) => new PrintRow(store, print)) ?? [];
      setChildren(body, colorRow, ...rows.flatMap((row) => row.elements));
      card.hidden = !loaded;
      noPrints.hidden = rows.length > 0;
    },
  );
  store.watch(
    (state) => [
      state.shown?.reading,
      state.shown?.shot.loaded,
      state.view.notation,
      isStale(state),
    ],
    (reading, loaded, notation) => {
      values.hidden = !reading;
      noPixel.hidden = !values.hidden || !loaded || !hasPicture(loaded.job.instrumented.scene);
      if (!reading) return;
      const { shot, probed, outcomes } = reading;
      const role = probed?.role ?? "typed";
      setText(title, `${ROLES[role].title} ${probed?.pixel.join(", ") ?? invocationOf(reading)}`);
      setText(source, sourceOf(reading) ?? "");
      setText(hint, ROLES[role].hint);
      setText(caveats, caveatsOf(store.state, reading).join(", "));
      // Only a pin moved by the keyboard is announced: hovering would never stop talking.
      title.ariaLive = role === "pinned" ? "polite" : "off";
      debug.hidden = unpin.hidden = role !== "pinned";
      const channels = probed?.report.color ?? null;
      colorRow.hidden = !probed;
      setText(color, channelsText(shot, channels, notation));
      swatch.hidden = !channels;
      const { isLinear } = reading.shot.loaded.job.instrumented.scene;
      swatch.style.background = cssColor(displayBytes(channels ?? [], 0, isLinear));
      for (const [index, row] of rows.entries()) row.show(at(outcomes, index));
    },
  );
  store.watch(
    ({ shown, view }) => [shown?.shot.loaded, view.value?.print],
    (loaded) => {
      const viewed = loaded && viewedPrint(loaded, store.state.view.value);
      for (const [index, row] of rows.entries())
        row.markViewed(loaded?.job.instrumented.prints[index] === viewed);
    },
  );
  return card;
}
