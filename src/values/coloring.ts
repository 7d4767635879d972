import { NOTHING_DRAWN, type ValueFrame, hitsNeeded, numbersOf } from "../scene/value-frame";
import { LOOKS, lookAt, oddityReader } from "./looks";
import { CATEGORY_COLORS, CATEGORY_COUNT, type ColorWord, RAMPS, colorWord } from "./palettes";
import type { Range, Scheme } from "./scheme";
import { squeezeToLevel } from "./squeeze";

/** The colour of the finite value whose components begin at `start`. */
export type Colorer = (numbers: ArrayLike<number>, start: number) => ColorWord;

const RESERVED = new Set(Object.values(LOOKS).flatMap(({ colors }) => colors));

/** Row by row, RGBA. It is clear where nothing was drawn. */
export function colorFrame(frame: ValueFrame, scheme: Scheme): Uint8ClampedArray<ArrayBuffer> {
  const { width, size, counts } = frame;
  const [numbers, needed, oddityAt] = [numbersOf(frame), hitsNeeded(frame), oddityReader(frame)];
  const colorOf = colorerOf(scheme, size);
  const colors = new Int32Array(counts.length);
  for (let index = 0; index < counts.length; index++) {
    if (counts[index] === NOTHING_DRAWN) continue;
    let sum = 0;
    for (let place = index * size; place < (index + 1) * size; place++) sum += numbers[place] ?? 0;
    const isPlain = Number.isFinite(sum) && (counts[index] ?? 0) >= needed;
    const oddity = isPlain ? undefined : oddityAt(index);
    colors[index] = oddity
      ? lookAt(oddity, index % width, Math.floor(index / width))
      : colorOf(numbers, index * size);
  }
  return new Uint8ClampedArray(colors.buffer);
}

export function colorerOf({ map, range, factor }: Scheme, size: number): Colorer {
  switch (map) {
    case "categories":
      return (numbers, start) => CATEGORY_COLORS[categoryOf(numbers, start, size)] ?? 0;
    case "squeeze":
      return byChannel((value) => squeezeToLevel(value, factor), size);
    case "rgb": {
      const colorOf = byChannel((value) => (255 * shareOf(value, range) + 0.5) | 0, size);
      return (numbers, start) => {
        const color = colorOf(numbers, start);
        return RESERVED.has(color) ? color ^ 1 : color;
      };
    }
    default: {
      const [ramp, positionOf] = [RAMPS[map], map === "diverging" ? aboutZero : shareOf];
      return (numbers, start) =>
        ramp[((ramp.length - 1) * positionOf(numbers[start] ?? 0, range) + 0.5) | 0] ?? 0;
    }
  }
}

/** Each integer of a scalar frame with its count of pixels, in order. None if there are too many. */
export function categoriesOf(frame: ValueFrame, most: number): [number, number][] | undefined {
  const [{ counts }, numbers, needed] = [frame, numbersOf(frame), hitsNeeded(frame)];
  const tallies = new Map<number, number>();
  for (let index = 0; index < counts.length && tallies.size <= most; index++) {
    const value = numbers[index] ?? 0;
    if ((counts[index] ?? 0) >= needed) tallies.set(value, (tallies.get(value) ?? 0) + 1);
  }
  return tallies.size > most ? undefined : [...tallies].sort(([a], [b]) => a - b);
}

/** A double holds every step of this exactly, so 2^32 - 1 and its neighbour differ. */
function categoryOf(numbers: ArrayLike<number>, start: number, size: number): number {
  let category = 0;
  for (let place = start; place < start + size; place++)
    category = (category * 7 + (numbers[place] ?? 0)) % CATEGORY_COUNT;
  return (category + CATEGORY_COUNT) % CATEGORY_COUNT;
}

/** A scalar is grey, and a fourth component has no channel. */
function byChannel(levelOf: (value: number) => number, size: number): Colorer {
  return (numbers, start) => {
    const red = levelOf(numbers[start] ?? 0);
    if (size === 1) return colorWord(red, red, red);
    const blue = size > 2 ? levelOf(numbers[start + 2] ?? 0) : 0;
    return colorWord(red, levelOf(numbers[start + 1] ?? 0), blue);
  };
}

/** The one value of a range with no width lies in the middle. */
function shareOf(value: number, range: Range): number {
  if (value < range[0]) return 0;
  if (value > range[1]) return 1;
  return range[0] === range[1] ? 0.5 : (value - range[0]) / (range[1] - range[0]);
}

/** Both sides have one scale, even if the range is lopsided. */
function aboutZero(value: number, range: Range): number {
  const reach = Math.max(-range[0], range[1]) || 1;
  return 0.5 + Math.min(Math.max(value, range[0]), range[1]) / reach / 2;
}
