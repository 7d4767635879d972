import { isSettled } from "../../src/proof/bound";
import type { Rectangle } from "../../src/scene/scene";
import { messageOf } from "../../src/text/diagnostic";
import { isOfLatestText } from "../derived";
import type { Child } from "../dom";
import { Lane, subjectOf } from "../lane";
import type { PanelState, PanelStore, Shot } from "../state";
import { placeLink, quote } from "../views/quoting";
import { currentTiling, pointedPixel, pointedTile } from "./current";
import { clipped, regionKey } from "./regions";

/** Bounds the smallest tile under the pointer, where none has settled, to learn why. */
export function followUnsettled(store: PanelStore): void {
  const lane = new Lane();
  let control = new AbortController();
  store.watch(
    (state) => {
      const wanted = wantedTile(state);
      return [wanted?.shot, wanted && regionKey(wanted.region), state.view.proofOpen];
    },
    (_shot, _key, isOpen) => {
      control.abort();
      control = new AbortController();
      if (!isOpen) lane.rest();
      const { shot, region } = wantedTile(store.state) ?? {};
      if (!shot || !region) return;
      const input = { moment: shot.moment, regions: [region] };
      lane.ask({ name: "bound", subject: subjectOf(shot), input }, control.signal).then(
        (bounded) => {
          if (bounded) store.update({ unsettled: { ...bounded, shot } });
        },
        (error: unknown) => {
          store.update({ fault: messageOf(error) });
        },
      );
    },
  );
}

export function currentUnsettled(state: PanelState): PanelState["unsettled"] {
  const [wanted, { unsettled }] = [wantedTile(state), state];
  if (!wanted || unsettled?.shot !== wanted.shot) return undefined;
  return regionKey(unsettled.region) === regionKey(wanted.region) ? unsettled : undefined;
}

/** A sentence on why the tile under the pointer did not settle. */
export function unsettledWords(state: PanelState): Child[] | undefined {
  const unsettled = currentUnsettled(state);
  if (!unsettled) return undefined;
  const { shot, bound, coverage, blame } = unsettled;
  if (coverage === "partial") return ["The tile may be only partly drawn."];
  if (isSettled(bound, state.view.tolerance)) return undefined;
  if (!blame) return ["The colour jumps within the tile, or is not finite."];
  const { loaded } = shot;
  return [
    "The width blows up on ",
    placeLink(loaded, blame.span),
    ", at ",
    quote(loaded, blame.span),
  ];
}

function wantedTile(state: PanelState): { shot: Shot; region: Rectangle } | undefined {
  const [tiling, pixel] = [currentTiling(state), pointedPixel(state)];
  if (!tiling || tiling.trouble || !pixel || !isOfLatestText(state) || pointedTile(state))
    return undefined;
  const { shot } = tiling;
  const region = clipped({ x: pixel[0] & ~1, y: pixel[1] & ~1, width: 2, height: 2 }, shot.moment);
  return region && { shot, region };
}
