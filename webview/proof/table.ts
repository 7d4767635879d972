import { formatFloat } from "../../src/digits/format";
import type { Interval } from "../../src/ops/primitive";
import { hasNumbers } from "../../src/ops/scalar/interval";
import type { Bound, Tile } from "../../src/proof/bound";
import type { BoundedRegion } from "../../src/protocol/worker";
import type { Rectangle } from "../../src/scene/scene";
import { at } from "../../src/text/lists";
import { type Child, element, setChildren, setText, tableHead } from "../dom";
import type { PanelState, PanelStore, Tiling } from "../state";
import { currentUnsettled, unsettledWords } from "./blame";
import { currentBounds, currentTiling, pointedPixel, pointedTile } from "./current";
import { draggedRegion, regionKey, squaresAroundPin } from "./regions";

const CHANNELS = ["Red", "Green", "Blue", "Alpha"];

const CLAIM =
  "A proof bounds exactly the f32 colours of the CPU reference renderer at this size, time and " +
  "inputs; a GPU may round differently.";

/** Each channel's range on the hovered tile, the dragged rectangle and squares around the pin. */
export function boundsTable(store: PanelStore): HTMLElement {
  const [tile, regions] = [element("tbody"), element("tbody")];
  const hint = element("p", { class: "quiet" });
  const section = element(
    "section",
    { class: "bounds", "aria-label": "Bounds" },
    element("table", {}, tableHead(["CPU bounds", ...CHANNELS]), tile, regions),
    hint,
    element("p", { class: "quiet" }, CLAIM),
  );
  store.watch(
    (state) => [currentTiling(state), pointedPixel(state)?.join(), currentUnsettled(state)],
    (tiling) => {
      section.hidden = !tiling || tiling.trouble !== undefined;
      setChildren(tile, tiling && tileRow(store.state, tiling));
    },
  );
  store.watch(
    (state) => [currentBounds(state), state.dragged, state.view.pinned],
    (_bounds, dragged, pinned) => {
      setChildren(regions, ...regionRows(store.state));
      const hints = [
        !dragged && "Drag over the proof, or press B on it, to bound a rectangle.",
        !pinned && "Pin a pixel to see the bounds tighten around it.",
      ];
      setText(hint, hints.filter(Boolean).join(" "));
    },
  );
  return section;
}

function tileRow(state: PanelState, { status }: Tiling): HTMLElement {
  const [pixel, tile] = [pointedPixel(state), pointedTile(state)];
  if (tile) return boundRow("Tile", tile, tile);
  if (!pixel) return row("Tile", undefined, remark("Hover over a tile to see its ranges."));
  const when = status === "done" ? "" : " yet";
  const text = `No settled tile holds pixel ${pixel.join(", ")}${when}.`;
  const cause = unsettledWords(state);
  return row("Tile", undefined, remark(text, ...(cause ? [" ", ...cause] : [])));
}

function regionRows(state: PanelState): HTMLElement[] {
  const bounds = currentBounds(state);
  if (!bounds) return [];
  const { shot, results, status, trouble } = bounds;
  const rowFor = (name: string, region: Rectangle): HTMLElement => {
    const result = results.find((known) => regionKey(known.region) === regionKey(region));
    if (result) return boundRow(name, region, result);
    const text = status === "running" ? "…" : (trouble?.message ?? "Cancelled.");
    return row(name, region, remark(text));
  };
  const dragged = draggedRegion(state, shot.moment);
  return [
    ...(dragged ? [rowFor("Drag", dragged)] : []),
    ...squaresAroundPin(state, shot.moment).map((square) => rowFor("Pin", square)),
  ];
}

function boundRow(name: string, region: Rectangle, proved: Tile | BoundedRegion): HTMLElement {
  const made = row(name, region, ...boundCells(proved.bound));
  made.firstElementChild?.append(...caveats(proved));
  return made;
}

function row(name: string, region: Rectangle | undefined, ...cells: Child[]): HTMLElement {
  const heading = element(
    "th",
    { scope: "row" },
    element("div", {}, name, region && ` ${region.width}×${region.height}`),
    region && element("div", { class: "quiet" }, `at ${region.x}, ${region.y}`),
  );
  return element("tr", { class: name.toLowerCase() }, heading, ...cells);
}

function remark(...words: Child[]): HTMLElement {
  return element("td", { class: "quiet", colspan: String(CHANNELS.length) }, ...words);
}

function caveats(proved: Tile | BoundedRegion): HTMLElement[] {
  const coverage = "coverage" in proved && proved.coverage;
  const texts = [
    coverage === "none" && "not drawn",
    coverage === "partial" && "may be partly drawn",
    proved.mayCapLoop && "a loop may be stopped",
  ];
  return texts.flatMap((text) => (text ? element("div", { class: "caveat" }, text) : []));
}

function boundCells(bound: Bound): HTMLElement[] {
  return bound.map((channel, index) =>
    element(
      "td",
      { class: "code", "data-channel": at(CHANNELS, index).charAt(0) },
      ...rangeWords(channel).flatMap((word) => [element("span", {}, word), " "]),
    ),
  );
}

/** Each end is written in full, since fewer digits could claim a tighter bound than was proved. */
function rangeWords(range: Interval): string[] {
  const { lo, hi, nan } = range;
  if (!hasNumbers(range)) return [nan ? "NaN" : "none"];
  const ends = Object.is(lo, hi)
    ? [formatFloat(lo)]
    : [`[${formatFloat(lo)},`, `${formatFloat(hi)}]`];
  return nan ? [...ends, "or NaN"] : ends;
}
