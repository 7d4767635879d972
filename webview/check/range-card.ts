import { hintText } from "../../src/check/survey-words";
import { at } from "../../src/text/lists";
import { link } from "../controls";
import { element, setText } from "../dom";
import { sourceOf } from "../places";
import type { PanelStore } from "../state";
import { describeTrouble, lineLink } from "../trouble";
import { placeLink } from "../views/quoting";
import { type Surveying, pictureSurvey, rangeSurvey } from "./current";
import { rangeTexts, surveyScope } from "./remarks";
import { Rows } from "./rows";
import type { CheckRuns } from "./runs";

/** The proved range of each print, over the picture or the dragged rectangle. */
export function rangeCard(store: PanelStore, runs: CheckRuns): HTMLElement {
  const { card, scope, rows } = surveyCard("Ranges");
  const again = link("Find them again", () => {
    runs.surveyAgain();
  });
  scope.after(again);
  store.watch(
    (state) => [rangeSurvey(state), state.surveyFault],
    (surveying, fault) => {
      const listed = surveying ? rangeRows(surveying) : [];
      card.hidden = listed.length === 0 && fault === undefined;
      again.hidden = fault === undefined;
      setText(
        scope,
        surveying ? `proved over ${surveyScope(surveying)}` : `failed: ${fault ?? ""}`,
      );
      rows.show(listed);
    },
  );
  return card;
}

/** The branches that no pixel takes, and the clamps that always saturate. */
export function hintCard(store: PanelStore): HTMLElement {
  const { card, scope, rows } = surveyCard("Hints");
  store.watch(
    (state) => [pictureSurvey(state)],
    (surveying) => {
      card.hidden = !surveying?.survey.hints.length;
      if (!surveying) return;
      const { loaded } = surveying.shot;
      setText(scope, `proved over ${surveyScope(surveying)}`);
      rows.show(
        surveying.survey.hints.map((hint) => {
          const message = hintText(sourceOf(loaded.job), hint);
          const make = (): HTMLElement =>
            element(
              "tr",
              {},
              element("td", { class: "place" }, placeLink(loaded, hint.span)),
              element("td", { class: "wide" }, ...describeTrouble({ message })),
            );
          return [`${loaded.revision} ${hint.span.start} ${message}`, make];
        }),
      );
    },
  );
  return card;
}

function surveyCard(title: string): { card: HTMLElement; scope: HTMLElement; rows: Rows } {
  const [scope, rows] = [element("span", { class: "quiet scope" }), new Rows()];
  const card = element(
    "section",
    { class: `survey ${title.toLowerCase()}`, "aria-label": title },
    element("header", {}, element("h2", {}, title), scope),
    rows.element,
  );
  return { card, scope, rows };
}

function rangeRows(surveying: Surveying): [string, () => HTMLElement][] {
  const { prints } = surveying.shot.loaded.job.instrumented;
  return rangeTexts(surveying).flatMap((range, index) => {
    if (!range) return [];
    const { expression, ...place } = at(prints, index);
    const isOfVertices = surveying.survey.ranges[index]?.over === "vertices";
    const make = (): HTMLElement =>
      element(
        "tr",
        {},
        element("th", { scope: "row", class: "code name", title: expression }, expression),
        element(
          "td",
          { class: "wide" },
          element("span", { class: "code value" }, range.full),
          isOfVertices && element("span", { class: "quiet" }, " over every vertex"),
        ),
        element("td", { class: "place" }, lineLink(place)),
      );
    return [
      [JSON.stringify([index, expression, place.file, place.line, range.full, isOfVertices]), make],
    ];
  });
}
