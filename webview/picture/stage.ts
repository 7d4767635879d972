import type { Rgb } from "../../src/digits/plate";
import type { Marker } from "../../src/gpu/present-pass";
import type { Rectangle } from "../../src/scene/scene";
import { pinnedPixel } from "../derived";
import type { Choice, PanelState } from "../state";
import { type Framing, type Stage, boxOf, framingOf, isInView } from "./framing";

const PINNED_COLOR: Rgb = [1, 0.8, 0];
const UNPINNED_COLOR: Rgb = [1, 1, 1];

/** Where the shown picture lies. Both panes are the same size, so it is the same in each. */
export function stageOf({ room, shown, view }: PanelState): Stage | undefined {
  if (!room || !shown) return undefined;
  const size = shown.shot.moment;
  return { room, size, zoom: view.zoom, framing: framingOf(room, size, view.zoom) };
}

/** The device pixels that show the pin, if there is one and it is in view. */
export function visiblePin(state: PanelState): Rectangle | undefined {
  const stage = stageOf(state);
  const pixel = stage && pinnedPixel(state, stage.size);
  if (!pixel) return undefined;
  const { box } = markerOf(stage.framing, { pixel, role: "pinned" });
  return isInView(stage.framing, box) ? box : undefined;
}

export function markerOf(framing: Framing, { pixel: [x, y], role }: Choice): Marker {
  const color = role === "pinned" ? PINNED_COLOR : UNPINNED_COLOR;
  return { box: boxOf(framing, { x, y, width: 1, height: 1 }), color };
}
