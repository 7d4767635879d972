import { chosenPixel, isAnimating } from "../derived";
import { type Child, cleared, element, setChildren } from "../dom";
import { boxOf } from "../picture/framing";
import { paintImage, paintMarker, paintOutline } from "../picture/paint-2d";
import { markerOf, stageOf } from "../picture/stage";
import { viewport } from "../picture/viewport";
import type { PanelState, PanelStore } from "../state";
import { describeTrouble } from "../trouble";
import { currentTiling, pointedTile } from "./current";
import { hatch } from "./hatch";
import { draggedRegion, rectangleBetween, whyUnprovable } from "./regions";

const TILE_COLOR = "white";
const DRAGGED_COLOR = "#4fd8ff";

/** The settled tiles, over a hatching that shows where none has settled. */
export function proofPane(store: PanelStore): HTMLElement {
  const pane = viewport(store, "Proof", (from, to) => {
    store.update({ dragged: rectangleBetween(from, to) });
  });
  // The tiles are many, so what follows the pointer has a canvas of its own.
  const [tiles, marks] = [element("canvas"), element("canvas")];
  const hatching = hatch();
  const message = element("p", { class: "placeholder", role: "status" });
  const cover = element("div", { class: "proof-pane" }, pane, message);
  setChildren(pane, tiles, marks);

  store.watch(
    (state) => [
      state.view.proofOpen,
      currentTiling(state)?.trouble,
      isAnimating(state),
      whyUnprovable(state),
    ],
    (isOpen) => {
      cover.hidden = !isOpen;
      const words = messageOf(store.state);
      message.hidden = words.length === 0;
      setChildren(message, element("span", {}, ...words));
    },
  );
  store.watch(
    (state) => [...settledSoFar(state), state.room, state.view.zoom],
    () => {
      const [tiling, stage] = [currentTiling(store.state), stageOf(store.state)];
      tiles.hidden = marks.hidden = !tiling || !stage || tiling.trouble !== undefined;
      if (!tiling || !stage) return;
      const context = paintImage(tiles, tiling.tiles.image, stage.framing, hatching);
      tiling.tiles.paintOutlines(context, stage.framing);
    },
  );
  store.watch(
    (state) => [...settledSoFar(state), state.room, state.view, state.hovered, state.dragged],
    () => {
      if (currentTiling(store.state)) paintMarks(marks, store.state);
    },
  );
  return cover;
}

/** Progress alone repaints nothing: with no GPU, that would leave the editor no time for a click. */
function settledSoFar(state: PanelState): unknown[] {
  const tiling = currentTiling(state);
  return [tiling?.tiles, tiling?.tiles.area, tiling?.status];
}

function messageOf(state: PanelState): Child[] {
  const obstacle = whyUnprovable(state);
  if (obstacle) return describeTrouble({ message: obstacle });
  if (isAnimating(state)) return ["A proof is about one moment. Pause to prove it."];
  const { status, trouble } = currentTiling(state) ?? {};
  if (!trouble) return [];
  const lead = status === "refused" ? "No proof, because of " : "The prover failed: ";
  return [lead, ...describeTrouble(trouble)];
}

function paintMarks(canvas: HTMLCanvasElement, state: PanelState): void {
  const stage = stageOf(state);
  if (!stage || !state.shown) return;
  const { framing, size } = stage;
  const context = cleared(canvas, framing.target);
  const [tile, dragged] = [pointedTile(state), draggedRegion(state, size)];
  if (tile) paintOutline(context, boxOf(framing, tile), TILE_COLOR);
  if (dragged) paintOutline(context, boxOf(framing, dragged), DRAGGED_COLOR);
  const choice = chosenPixel(state, state.shown.shot);
  if (choice) paintMarker(context, markerOf(framing, choice));
}
