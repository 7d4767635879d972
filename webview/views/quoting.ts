import { excerpt } from "../../src/check/words";
import type { Pixel } from "../../src/scene/scene";
import type { Span } from "../../src/text/span";
import { jumpTo } from "../actions";
import { link } from "../controls";
import { type Child, element } from "../dom";
import { placeIn, sourceOf } from "../places";
import type { Loaded, PanelStore } from "../state";
import { lineLink } from "../trouble";

export function placeLink(loaded: Loaded, span: Span): Child {
  const place = placeIn(loaded.job, span);
  return place ? lineLink(place) : "the added stage";
}

export function quote(loaded: Loaded, span: Span): HTMLElement {
  return code(excerpt(sourceOf(loaded.job), span), "name");
}

export function code(text: string, role = "value"): HTMLElement {
  return element("span", { class: `code ${role}` }, text);
}

export function jumpLink(store: PanelStore, pixel: Pixel): HTMLElement {
  const made = link(`Go to ${pixel.join(", ")}`, () => {
    jumpTo(store, pixel);
  });
  made.title = "Pin this pixel and zoom in on it";
  return made;
}

/** One finding of a chart: where in the text, what, how much, and an example. */
export function chartRow(
  place: Child,
  words: Child[],
  amount: string,
  example: Child,
  action?: Child,
): HTMLElement {
  return element(
    "tr",
    {},
    element("td", { class: "place" }, place),
    element("td", { class: "wide" }, ...words),
    element("td", { class: "place amount" }, amount),
    element("td", { class: "place" }, example),
    action && element("td", { class: "place" }, action),
  );
}
