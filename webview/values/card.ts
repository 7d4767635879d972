import { link } from "../controls";
import { hasCappedLoop, isStale, isUpdating, isOfLatestText, shrunkCaveats } from "../derived";
import { type Child, element, scrollToTop, setChildren, setText } from "../dom";
import { clampPixel } from "../picture/framing";
import type { PanelState, PanelStore } from "../state";
import { describeTrouble } from "../trouble";
import { code } from "../views/quoting";
import { showValue } from "./actions";
import { valueControls } from "./controls";
import { type ShownValue, isValuePending, shownValue } from "./current";
import { figuresTable } from "./figures";
import { valueSource, viewedPrint } from "./inquiries";
import { legendOf } from "./legend";
import { valuePlots } from "./plots";
import { squeezeAt, titleOf, valueTextAt } from "./words";

/** What the value that replaces the picture comes to, and how it is coloured. */
export function valueCard(store: PanelStore): HTMLElement {
  const title = element("h2", { class: "code name" });
  const spot = element("span", { class: "spot" });
  const caveat = element("span", { class: "caveat" });
  const back = link("Back to the picture", () => {
    showValue(store, undefined);
    document.querySelector<HTMLElement>(".viewport")?.focus();
  });
  const message = element("p", { class: "obstacle", role: "status" });
  const decoding = element("p", { class: "decoding" });
  const legend = element("div", { class: "value-legend", role: "group", "aria-label": "Legend" });
  const parts = [valueControls(store), legend, decoding, figuresTable(store), valuePlots(store)];
  const body = element("div", { class: "value-body" }, ...parts);
  const card = element(
    "section",
    { class: "card value-card", "aria-label": "Value at every pixel" },
    element("header", {}, title, spot, caveat, back),
    message,
    body,
  );

  store.watch(
    (state) => [state.view.value?.print.expression, shownValue(state), obstacleOf(state)],
    (expression, value, obstacle) => {
      const isOpening = card.hidden;
      card.hidden = expression === undefined;
      body.hidden = !value;
      setText(title, value ? titleOf(value) : (expression ?? ""));
      setChildren(message, ...(obstacle ? describeTrouble({ message: obstacle }) : []));
      setChildren(legend, ...(value ? legendOf(value) : []));
      if (isOpening && !card.hidden) scrollToTop(card);
    },
  );
  store.watch(
    (state) => [caveatsOf(state, shownValue(state)).join(", ")],
    (text) => {
      setText(caveat, text);
    },
  );
  store.watch(
    (state) => [shownValue(state), state.hovered ?? state.view.pinned, state.view.notation],
    (value, pointed, notation) => {
      const pixel = value && pointed && clampPixel(pointed, value.frame);
      const exact = pixel && code(valueTextAt(value, pixel, notation));
      setChildren(
        spot,
        ...(pixel
          ? [element("span", { class: "quiet" }, `at ${pixel.join(", ")} is`), " ", exact]
          : []),
      );
      setChildren(
        decoding,
        ...(value?.scheme.map === "squeeze" ? decodingWords(pixel && squeezeAt(value, pixel)) : []),
      );
    },
  );
  return card;
}

function decodingWords(squeezed: ReturnType<typeof squeezeAt>): Child[] {
  if (!squeezed)
    return [element("span", { class: "quiet" }, "Point at a finite value to decode its colour.")];
  return ["Colour ", code(squeezed.color), " decodes to ", code(squeezed.decodings.join(", "))];
}

/** Why the picture is still the shader's own. */
function obstacleOf(state: PanelState): string | undefined {
  const { shown, view } = state;
  if (!shown || !view.value || shownValue(state)) return undefined;
  const isPrinted = viewedPrint(valueSource(state, shown.shot.loaded), view.value) !== undefined;
  if (!isPrinted && !view.value.print.isAtCursor)
    return `\`${view.value.print.expression}\` is not printed now, so the picture is the shader's own.`;
  return !isPrinted || isValuePending(state)
    ? "Computing it at every pixel…"
    : shown.value?.refusal;
}

function caveatsOf(state: PanelState, value: ShownValue | undefined): string[] {
  if (!value) return [];
  const { whole, frame, view } = value;
  const isBehind = isUpdating(state) || isValuePending(state) || !isOfLatestText(state);
  const isLength = view.pass !== "count" && view.component === "length" && frame !== whole;
  return [
    isStale(state) ? "stale" : isBehind && "updating…",
    whole.loopLimit === undefined
      ? (whole.cappedLoops.length > 0 || hasCappedLoop(state)) && "a loop was stopped"
      : `a loop was given only ${whole.loopLimit} passes`,
    ...shrunkCaveats(state.shown?.shot),
    state.shown?.shot.loaded.engine.name === "cpu" && "computed by the CPU",
    isLength && "length worked out from the components",
  ].filter((text) => text !== false);
}
