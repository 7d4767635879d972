import type { Tile } from "../../src/proof/bound";
import type { Pixel } from "../../src/scene/scene";
import { shownPin } from "../derived";
import type { Bounds, PanelState, Tiling } from "../state";
import { provedShot } from "./regions";

// A proof is shown only through these, so never beside a picture that it is not about.

export function currentTiling(state: PanelState): Tiling | undefined {
  return state.tiling?.shot === provedShot(state) ? state.tiling : undefined;
}

export function currentBounds(state: PanelState): Bounds | undefined {
  return state.bounds?.shot === provedShot(state) ? state.bounds : undefined;
}

/** The pointer outranks the pin here, so that tiles can be looked over with a pixel pinned. */
export function pointedPixel(state: PanelState): Pixel | undefined {
  return state.hovered ?? shownPin(state);
}

export function pointedTile(state: PanelState): Tile | undefined {
  const pixel = pointedPixel(state);
  return pixel && currentTiling(state)?.tiles.at(pixel);
}
