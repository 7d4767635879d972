import { isFloat } from "../ops/types";
import { type ValueFrame, countFrame, numbersOf } from "../scene/value-frame";
import { DEFAULT_FACTOR } from "./squeeze";
import type { Statistics } from "./statistics";
import type { MapName, ValueView } from "./view";

export type Range = readonly [low: number, high: number];

/** How a frame is coloured, with nothing left to choose. */
export interface Scheme {
  readonly map: MapName;
  /** Values beyond it take the colours of its ends. Categories and squeeze have no use for it. */
  readonly range: Range;
  readonly factor: number;
}

type Shape = Pick<ValueFrame, "scalar" | "size">;

/** What the view shows of an engine's frame: all of it, a component, the length or the count. */
export function viewedFrame(
  frame: ValueFrame,
  { pass, component }: Pick<ValueView, "pass" | "component">,
): ValueFrame {
  if (pass === "count") return countFrame(frame);
  if (component === undefined || frame.size === 1) return frame;
  if (component === "length") return frame.scalar === "bool" ? frame : lengthFrame(frame);
  if (component >= frame.size) return frame;
  const words = new Uint32Array(frame.counts.length);
  for (let index = 0; index < words.length; index++)
    words[index] = frame.words[index * frame.size + component] ?? 0;
  return { ...frame, size: 1, words };
}

/** The maps that can show such a value. */
export function mapsFor({ scalar, size }: Shape): MapName[] {
  if (size > 1) return isFloat(scalar) ? ["rgb", "squeeze"] : ["rgb", "categories", "squeeze"];
  if (scalar === "bool") return ["categories"];
  const ramps: MapName[] = ["perceptual", "diverging", "heat", "squeeze"];
  return isFloat(scalar) ? ramps : ["categories", ...ramps];
}

export function hasRange(map: MapName): boolean {
  return map !== "categories" && map !== "squeeze";
}

/** For a viewed frame and its statistics. A map that does not suit the value is passed over. */
export function schemeOf(
  frame: Shape,
  statistics: Statistics,
  view: Omit<ValueView, "print">,
): Scheme {
  const extent = extentOf(statistics);
  const map = mapsFor(frame).find((own) => own === view.map) ?? suitedMap(frame, extent, view);
  const range = view.range ?? suitedRange(map, extent);
  return { map, range, factor: view.factor ?? DEFAULT_FACTOR };
}

/** Of the finite values, in the components that get a channel. */
function extentOf({ components }: Statistics): Range {
  const finites = components.slice(0, 3).flatMap(({ finite }) => finite ?? []);
  if (finites.length === 0) return [0, 1];
  return [
    Math.min(...finites.map(({ minimum }) => minimum)),
    Math.max(...finites.map(({ maximum }) => maximum)),
  ];
}

function suitedMap({ scalar, size }: Shape, [low]: Range, view: Pick<ValueView, "pass">): MapName {
  if (view.pass === "count") return "heat";
  if (size > 1) return "rgb";
  if (!isFloat(scalar)) return "categories";
  return low < 0 ? "diverging" : "perceptual";
}

function suitedRange(map: MapName, [low, high]: Range): Range {
  const reach = Math.max(-low, high);
  if (map === "diverging") return [0 - reach, reach];
  // A vector that is a colour should look like that colour.
  return map === "rgb" && low >= 0 && high <= 1 ? [0, 1] : [low, high];
}

function lengthFrame(frame: ValueFrame): ValueFrame {
  const [{ size }, numbers] = [frame, numbersOf(frame)];
  const lengths = new Float32Array(frame.counts.length);
  for (let index = 0; index < lengths.length; index++) {
    let sum = 0;
    for (let place = index * size; place < (index + 1) * size; place++)
      sum += (numbers[place] ?? 0) ** 2;
    lengths[index] = Math.sqrt(sum);
  }
  return { ...frame, scalar: "f32", size: 1, words: new Uint32Array(lengths.buffer) };
}
