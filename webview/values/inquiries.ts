import type { StagedPrint } from "../../src/prints/print";
import { colorScalar } from "../../src/report/values";
import type { Rectangle } from "../../src/scene/scene";
import {
  type ValueFrame,
  type ValueRequest,
  valueParts,
  whyNoFrame,
} from "../../src/scene/value-frame";
import { messageOf } from "../../src/text/diagnostic";
import { type ValueView, findPrint } from "../../src/values/view";
import { hasPicture } from "../derived";
import { framingOf, visibleRegion } from "../picture/framing";
import type { Inquiry } from "../preview/inquiries";
import type { Loaded, PanelState, Shot } from "../state";
import { gatherInSlices } from "./gather";
import { gridScale } from "./grid-scale";

/** A print at every pixel of a shot, or why that cannot be had. */
export interface ValueAnswer {
  readonly print: StagedPrint;
  readonly request: Required<ValueRequest>;
  readonly frame?: ValueFrame;
  readonly refusal?: string;
}

/** The unclamped colours of a part of the picture, row by row. */
export interface Colors {
  readonly region: Rectangle;
  readonly pixels: Float32Array;
}

/** Colours are read in squares of this side, so that most of a pan asks for nothing. */
const BLOCK = 16;

export function viewedPrint({ job }: Loaded, view: ValueView | undefined): StagedPrint | undefined {
  if (view?.print.isAtCursor) return job.request.peek && job.instrumented.prints.at(-1);
  return view && findPrint(job.instrumented.prints, view.print);
}

/** What runs the viewed print. The value at the cursor has a job of its own. */
export function valueSource({ view, cursorPeek }: PanelState, loaded: Loaded): Loaded {
  const companion = view.value?.print.isAtCursor ? cursorPeek?.companion : undefined;
  return companion?.base === loaded ? companion.loaded : loaded;
}

export function valueInquiry(
  state: PanelState,
  { loaded: shown, moment }: Shot,
): Inquiry<ValueAnswer> | undefined {
  const loaded = valueSource(state, shown);
  const print = viewedPrint(loaded, state.view.value);
  if (!print) return undefined;
  const { scene, prints } = loaded.job.instrumented;
  const { pass, component, part = 0 } = state.view.value ?? {};
  const isWhole = pass !== "count" && component === undefined;
  const request = {
    print: prints.indexOf(print),
    hit: typeof pass === "number" ? pass : ("last" as const),
    // An edit may have changed the type.
    part: part > 0 && part < valueParts(print.type).length ? part : 0,
  };
  return {
    key: JSON.stringify([request, loaded.job.request.peek]),
    async answer(ask) {
      const refusal = whyNoFrame(scene, print);
      if (refusal) return { print, request, refusal };
      try {
        const frame = await ask((_, signal) => loaded.runner.valueFrame(moment, request, signal));
        if (frame && isWhole) await gatherInSlices(frame);
        return frame && { print, request, frame };
      } catch (error) {
        return { print, request, refusal: messageOf(error) };
      }
    },
  };
}

/** For the digit grid, while it shows no print. */
export function colorsInquiry(
  state: PanelState,
  { loaded, moment }: Shot,
): Inquiry<Colors> | undefined {
  const { scene } = loaded.job.instrumented;
  const { room, view } = state;
  const print = viewedPrint(valueSource(state, loaded), view.value);
  if (!room || !hasPicture(scene) || (print && !whyNoFrame(scene, print))) return undefined;
  const framing = framingOf(room, moment, view.zoom);
  if (!gridScale({ room, framing }, { scalar: colorScalar(scene), size: 4 }, view.notation))
    return undefined;
  const region = visibleRegion(framing, moment, BLOCK);
  return {
    key: JSON.stringify(region),
    async answer(ask) {
      const pixels = await ask((runner, signal) => runner.colors(moment, region, signal));
      return pixels && { region, pixels };
    },
  };
}
