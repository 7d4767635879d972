import type { Pixel } from "../../src/scene/scene";
import { samePixel, shownPin } from "../derived";
import { post } from "../host";
import { placeIn } from "../places";
import type { PanelStore, Shot } from "../state";
import { chartedShot, currentSpot } from "./chart";

/** A click or Enter on a marked pixel shows its line, as soon as that is known. The keys stay with the pane. */
export function followClicks(store: PanelStore, pane: HTMLElement): void {
  let clicked: { shot?: Shot; pixel?: Pixel } = {};
  const follow = (): void => {
    const spot = currentSpot(store.state);
    if (!spot || spot.shot !== clicked.shot || !samePixel(spot.pixel, clicked.pixel)) return;
    clicked = {};
    const span = spot.hazards?.[0]?.span ?? spot.cause?.span;
    const place = span && placeIn(spot.shot.loaded.job, span);
    if (!place) return;
    const { file, line, column, endLine, endColumn } = place;
    post({ kind: "reveal", file, line, column, through: { line: endLine, column: endColumn } });
  };
  pane.addEventListener("click", () => {
    const { hovered } = store.state;
    // A drag ends in a click too, but pins nothing.
    const pixel = samePixel(shownPin(store.state), hovered) ? hovered : undefined;
    clicked = { shot: chartedShot(store.state), pixel };
    follow();
  });
  pane.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    clicked = { shot: chartedShot(store.state), pixel: shownPin(store.state) };
    follow();
  });
  store.watch((state) => [currentSpot(state)], follow);
}
