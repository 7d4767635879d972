import type { Pixel } from "../../src/scene/scene";
import type { ValueFrame } from "../../src/scene/value-frame";
import { type Scheme, schemeOf, viewedFrame } from "../../src/values/scheme";
import { type Statistics, statisticsOf } from "../../src/values/statistics";
import type { ValueView } from "../../src/values/view";
import type { PanelState } from "../state";
import { type ValueAnswer, valueInquiry } from "./inquiries";

/** The value that is on the screen. All of it comes from one frame of the shown shot. */
export interface ShownValue {
  readonly answer: ValueAnswer;
  /** As the engine gave it. */
  readonly whole: ValueFrame;
  readonly mostPasses: number;
  readonly view: ValueView;
  /** What the view takes from the whole. */
  readonly frame: ValueFrame;
  readonly statistics: Statistics;
  readonly scheme: Scheme;
  /** Whether a NaN in the frame has the bits that a GPU gave it. */
  readonly hasOwnBits: boolean;
}

let last: ShownValue | undefined;

/** Until a new choice of print or pass is answered, the one before stays, under its own name. */
export function shownValue(state: PanelState): ShownValue | undefined {
  const [answer, view] = [state.shown?.value, state.view.value];
  const whole = answer?.frame;
  if (!answer || !whole || !view) return (last = undefined);
  const known = last?.answer === answer ? last : undefined;
  if (known?.view === view || isValuePending(state)) return known;
  const isAlike = known && known.view.pass === view.pass && known.view.component === view.component;
  const frame = isAlike ? known.frame : viewedFrame(whole, view);
  const statistics = isAlike ? known.statistics : statisticsOf(frame);
  const mostPasses =
    view.pass === "count" ? statistics.components[0]?.finite?.maximum : statistics.mostHits;
  const scheme = schemeOf(frame, statistics, view);
  const hasOwnBits = state.shown?.shot.loaded.engine.name === "gpu" && view.component !== "length";
  return (last = {
    answer,
    whole,
    mostPasses: mostPasses ?? 0,
    view,
    frame,
    statistics,
    scheme,
    hasOwnBits,
  });
}

export function bitsAt({ frame, hasOwnBits }: ShownValue, [x, y]: Pixel): number[] | undefined {
  const start = (y * frame.width + x) * frame.size;
  return hasOwnBits ? [...frame.words.subarray(start, start + frame.size)] : undefined;
}

/** Whether the view asks for a frame other than the one that is there. */
export function isValuePending(state: PanelState): boolean {
  const { shown } = state;
  return shown !== undefined && valueInquiry(state, shown.shot)?.key !== shown.asked.value;
}
