import { changeView } from "../actions";
import { link } from "../controls";
import { askedSize, sameSize, sceneOf } from "../derived";
import { element, setChildren } from "../dom";
import type { Size } from "../picture/framing";
import type { PanelState, PanelStore } from "../state";

/** A shader that has a window's size written into it shows only a corner of itself at any other. */
export function sizeOffer(store: PanelStore): HTMLElement {
  const offer = element("p", { class: "quiet size-offer" });
  store.watch(
    (state) => [otherSize(state)],
    (size) => {
      const words = size && [
        `This shader seems to be written for ${size.width} × ${size.height}. `,
        link("Use that size", () => {
          changeView(store, { size, zoom: undefined });
        }),
      ];
      setChildren(offer, ...(words ?? []));
    },
  );
  return offer;
}

function otherSize(state: PanelState): Size | undefined {
  const [scene, size] = [sceneOf(state), askedSize(state)];
  const assumed = scene?.kind === "draw" ? scene.assumedSize : undefined;
  return assumed && size && !sameSize(assumed, size) ? assumed : undefined;
}
