import type { Pixel, Rectangle } from "../../src/scene/scene";
import { isAnimating, pinnedPixel } from "../derived";
import type { Size } from "../picture/framing";
import type { PanelState, Shot } from "../state";

const SIDES = [64, 16, 4, 2, 1];

/** A proof is about the picture that is shown, and only while it stands still. */
export function provedShot(state: PanelState): Shot | undefined {
  const isProved = state.view.proofOpen && !isAnimating(state) && !whyUnprovable(state);
  return isProved ? state.shown?.shot : undefined;
}

/** What rules out a proof of the whole scene. The prover itself names any construct that does. */
export function whyUnprovable({ shown }: PanelState): string | undefined {
  const scene = shown?.shot.loaded.job.instrumented.scene;
  if (scene?.kind === "compute" && !scene.picture)
    return `No tiles, because \`${scene.entry}\` is a compute stage that stores no picture.`;
  if (!scene?.keeps || scene.kind === "compute") return undefined;
  return "No tiles, because this scene keeps its buffers, so each frame depends on those before it.";
}

/** Each holds the next, and the last is the pinned pixel. */
export function squaresAroundPin(state: PanelState, size: Size): Rectangle[] {
  const pinned = pinnedPixel(state, size);
  if (!pinned) return [];
  const squares = SIDES.flatMap((side) => {
    const before = Math.floor(side / 2);
    const square = { x: pinned[0] - before, y: pinned[1] - before, width: side, height: side };
    return clipped(square, size) ?? [];
  });
  // At an edge, two may be cut to the same pixels.
  return [...new Map(squares.map((square) => [regionKey(square), square])).values()];
}

export function draggedRegion({ dragged }: PanelState, size: Size): Rectangle | undefined {
  return dragged && clipped(dragged, size);
}

/** Both corners are inside it. */
export function rectangleBetween(a: Pixel, b: Pixel): Rectangle {
  const [x, y] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return { x, y, width: Math.abs(a[0] - b[0]) + 1, height: Math.abs(a[1] - b[1]) + 1 };
}

export function regionKey({ x, y, width, height }: Rectangle): string {
  return [x, y, width, height].join();
}

export function clipped(region: Rectangle, size: Size): Rectangle | undefined {
  const [x, y] = [Math.max(region.x, 0), Math.max(region.y, 0)];
  const width = Math.min(region.x + region.width, size.width) - x;
  const height = Math.min(region.y + region.height, size.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}
