import { DEEDS, LACKS_NEIGHBOUR } from "../../src/report/hazards";
import { writtenNames } from "../../src/dialects/places";
import { valueText } from "../../src/report/values";
import type { Hazard } from "../../src/scene/results";
import { counted } from "../../src/text/wording";
import { debugLink } from "../debug/start";
import { type Child, element } from "../dom";
import { sourceOf } from "../places";
import type { Loaded, PanelStore } from "../state";
import type { Chart, Spot } from "./chart";
import { chartRow, code, jumpLink, placeLink, quote } from "./quoting";

export function hazardSummary({ count = 0, status, progress, vertices, shot }: Chart): string {
  const { width, height } = shot.moment;
  const pixels = counted(width * height, "pixel");
  if (progress !== 1) return "Looking…";
  if (count > 0) return `${count.toLocaleString("en")} of ${pixels}`;
  if (status !== "done") return `None in ${pixels} so far`;
  return vertices?.lines.length ? "Only in the vertex stage" : `None in ${pixels}`;
}

export function hazardRows(
  store: PanelStore,
  { shot, lines = [], vertices }: Chart,
): HTMLElement[] {
  const { loaded } = shot;
  return [
    ...lines.map((line) =>
      chartRow(
        placeLink(loaded, line.span),
        deed(loaded, line),
        line.count === undefined ? "not counted yet" : counted(line.count, "pixel"),
        jumpLink(store, line.first),
        debugLink(store, () => ({ pixel: line.first }), line),
      ),
    ),
    ...(vertices?.lines ?? []).map(({ hazard, count, first: { vertex, instance } }) =>
      chartRow(
        placeLink(loaded, hazard.span),
        hazardWords(loaded, hazard),
        counted(count, "vertex", "vertices"),
        `at vertex ${vertex}${instance > 0 ? `, ${instance}` : ""}`,
        debugLink(store, () => ({ vertex, instance }), hazard),
      ),
    ),
  ];
}

export function hazardWords(loaded: Loaded, hazard: Hazard): Child[] {
  const { kind, span, operands } = hazard;
  if (kind === "domain" && operands.length === 0)
    return [quote(loaded, span), ` ${LACKS_NEIGHBOUR}`];
  const given = operands.flatMap(({ type, value }, index) => [
    index === 0 ? ", given " : " and ",
    code(valueText(type, value)),
  ]);
  return [...deed(loaded, hazard), ...given];
}

/** The first hazard at a pixel, and the calls that led to it. */
export function hazardSpot({ shot: { loaded }, hazards = [] }: Spot): Child[] {
  const [first, ...later] = hazards;
  if (!first) return ["no hazard"];
  const calls = first.stack.flatMap(({ name, span }, depth) => [
    depth === 0 ? "in " : ", called from ",
    code(writtenNames(sourceOf(loaded.job), name), "name"),
    depth > 0 && " on ",
    depth > 0 && placeLink(loaded, span),
  ]);
  const more =
    later.length > 0 && `; ${later.length === 1 ? "another follows" : "others follow"} it`;
  return [
    placeLink(loaded, first.span),
    ": ",
    ...hazardWords(loaded, first),
    element("div", { class: "quiet stack" }, ...calls, more),
  ];
}

function deed(loaded: Loaded, { kind, span }: Pick<Hazard, "kind" | "span">): Child[] {
  return [quote(loaded, span), ` ${DEEDS[kind]}`];
}
