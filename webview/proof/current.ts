import type { Tile } from "../../src/proof/bound";
import type { Bounds, PanelState, Tiling } from "../state";
import { provedShot } from "./regions";

// A proof is shown only through these, so never beside a picture that it is not about.

export function currentTiling(state: PanelState): Tiling | undefined {
  return state.tiling?.shot === provedShot(state) ? state.tiling : undefined;
}

export function currentBounds(state: PanelState): Bounds | undefined {
  return state.bounds?.shot === provedShot(state) ? state.bounds : undefined;
}

export function hoveredTile(state: PanelState): Tile | undefined {
  return state.hovered && currentTiling(state)?.tiles.at(state.hovered);
}
