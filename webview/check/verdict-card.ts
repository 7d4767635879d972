import {
  DEFAULT_BUDGET_SECONDS,
  type Verdict,
  countVerdicts,
  surplusUnknowns,
} from "../../src/check/verdict";
import { verdictText } from "../../src/check/words";
import { counted } from "../../src/text/wording";
import { link } from "../controls";
import { type Child, element, setChildren, setText } from "../dom";
import { sourceOf } from "../places";
import type { PanelStore } from "../state";
import { describeTrouble } from "../trouble";
import { placeLink } from "../views/quoting";
import { type Checking, currentChecking } from "./current";
import { checkScope, isPending } from "./remarks";
import { Rows } from "./rows";
import type { CheckRuns } from "./runs";
import { debugWitnessLink, witnessLink } from "./witness";

const LONGER = 6;
const ORDER: readonly Verdict["verdict"][] = ["refuted", "unknown", "proved"];

/** Assertions and what is wrong or in doubt, with the hazards that are proved absent folded away. */
export function verdictCard(store: PanelStore, runs: CheckRuns): HTMLElement {
  const tally = element("span", { class: "tally", role: "status" });
  const stop = link("Stop", () => {
    runs.stop();
  });
  const longer = link("", () => {
    runs.start(secondsNext(currentChecking(store.state)));
  });
  const [listed, folded] = [new Rows(), new Rows()];
  const [summary, scope] = [
    element("summary", { class: "quiet" }),
    element("p", { class: "quiet" }),
  ];
  const fold = element("details", {}, summary, folded.element);
  const heading = element("h2", {}, "Verdicts");
  const card = element(
    "section",
    { class: "verdicts", "aria-label": "Verdicts" },
    element("header", {}, heading, tally, element("span", { class: "actions" }, stop, longer)),
    listed.element,
    fold,
    scope,
  );

  store.watch(
    (state) => [currentChecking(state)],
    (checking) => {
      card.hidden = !checking;
      if (!checking) return;
      const { verdicts, status, trouble } = checking;
      setText(tally, tallyText(checking));
      tally.ariaBusy = String(status === "running");
      stop.hidden = status !== "running";
      const wasCutShort = verdicts.some((own) => own.verdict === "unknown" && own.wasCutShort);
      longer.hidden = status === "running" || (status === "done" && !wasCutShort);
      setText(longer, status === "done" ? `Search for ${secondsNext(checking)} s` : "Check again");

      const absent = verdicts.filter(
        ({ kind, verdict }) => verdict === "proved" && kind !== "assert",
      );
      const known = verdicts.filter((own) => own.kind === "assert" || !isPending(own));
      const surplus = surplusUnknowns(known);
      const notable = known
        .filter((own) => !absent.includes(own) && !surplus.includes(own))
        .sort((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
      listed.show(notable.map((own) => rowOf(store, checking, own)));
      folded.show([...surplus, ...absent].map((own) => rowOf(store, checking, own)));
      const groups = [
        ...(surplus.length > 0 ? [`${surplus.length} more unknown`] : []),
        ...(absent.length > 0
          ? [`${counted(absent.length, "possible hazard")} proved absent`]
          : []),
      ];
      fold.hidden = groups.length === 0;
      setText(summary, groups.join(", and "));
      if (trouble) setChildren(scope, ...describeTrouble(trouble));
      else setText(scope, `Checked on the CPU engine over ${checkScope(checking)}.`);
    },
  );
  return card;
}

function secondsNext(checking: Checking | undefined): number {
  if (!checking) return DEFAULT_BUDGET_SECONDS;
  return checking.status === "done" ? checking.seconds * LONGER : checking.seconds;
}

function tallyText({ verdicts, status }: Checking): string {
  if (status === "failed") return "The check failed";
  const decided = verdicts.filter((own) => !isPending(own));
  const counts = countVerdicts(decided);
  const parts = ORDER.flatMap((name) => (counts[name] > 0 ? `${counts[name]} ${name}` : []));
  const left = verdicts.length - decided.length;
  if (status === "running") parts.push(left > 0 ? `checking ${left} more…` : "checking…");
  if (parts.length > 0) return parts.join(", ");
  return status === "done" ? "Nothing here can go wrong, and nothing is asserted" : "Stopped";
}

function rowOf(store: PanelStore, { shot }: Checking, own: Verdict): [string, () => HTMLElement] {
  const { loaded, moment } = shot;
  const word = isPending(own) ? "checking" : own.verdict;
  const message = verdictText(sourceOf(loaded.job), own);
  const witness = own.verdict === "refuted" ? own.witness : undefined;
  const make = (): HTMLElement => {
    const example: Child[] = witness
      ? [
          " ",
          witnessLink(store, witness, moment),
          " ",
          debugWitnessLink(store, witness, moment, own),
        ]
      : [];
    return element(
      "tr",
      {},
      element("td", { class: `place verdict ${word}` }, word),
      element("td", { class: "place" }, placeLink(loaded, own.span)),
      element("td", { class: "wide" }, ...describeTrouble({ message }), ...example),
    );
  };
  const place = [loaded.revision, own.span.start, moment.width, moment.height, witness];
  return [JSON.stringify([word, message, place]), make];
}
