import { isFloat } from "../ops/types";
import type { Pixel } from "../scene/scene";
import { NOTHING_DRAWN, type ValueFrame, hitsNeeded, numbersOf } from "../scene/value-frame";
import { TALLY_COUNT, exactMean, tallyOfFloat, tallyOfInteger } from "./exact-sum";

/** Over every pixel of a frame. Nothing is sampled, and no integer is rounded. */
export interface Statistics {
  readonly pixels: number;
  /** How many pixels something ran for. */
  readonly drawn: number;
  /** How many of those have the chosen hit. */
  readonly reached: number;
  /** The greatest count of hits at any pixel. */
  readonly mostHits: number;
  readonly components: readonly ComponentStatistics[];
}

export interface ComponentStatistics {
  readonly nan: number;
  readonly positiveInfinity: number;
  readonly negativeInfinity: number;
  /** Of the values that are none of those. Absent if there is no such value. */
  readonly finite?: FiniteStatistics;
}

export interface FiniteStatistics {
  readonly count: number;
  readonly minimum: number;
  readonly maximum: number;
  /** The first pixel, row by row, that has it. */
  readonly minimumAt: Pixel;
  readonly maximumAt: Pixel;
  /** The nearest double to the true mean. */
  readonly mean: number;
  readonly histogram: Histogram;
}

/**
 * A value is in bin `floor((value - start) / step)`, or else in the last. Bins of integers have a
 * whole step, and no more of them are made than the values need.
 */
export interface Histogram {
  readonly start: number;
  readonly step: number;
  readonly counts: readonly number[];
}

const BINS = 64;

const known = new WeakMap<ValueFrame, Statistics>();

export function statisticsOf(frame: ValueFrame): Statistics {
  const work = gatherStatistics(frame);
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Yields after each pass over the pixels. Once it has ended, `statisticsOf` that frame costs nothing. */
export function* gatherStatistics(frame: ValueFrame): Generator<undefined, Statistics> {
  const gathered = known.get(frame);
  if (gathered) return gathered;
  const components: ComponentStatistics[] = [];
  const statistics = { ...countPixels(frame), components };
  for (let component = 0; component < frame.size; component++) {
    yield;
    const { finite, ...others } = ofComponent(frame, component);
    yield;
    const histogram = finite && histogramOf(frame, component, [finite.minimum, finite.maximum]);
    components.push(histogram ? { ...others, finite: { ...finite, histogram } } : others);
  }
  known.set(frame, statistics);
  return statistics;
}

function countPixels(frame: ValueFrame): Omit<Statistics, "components"> {
  const [{ counts }, needed] = [frame, hitsNeeded(frame)];
  let [drawn, reached, mostHits] = [0, 0, 0];
  for (let index = 0; index < counts.length; index++) {
    const count = counts[index] ?? 0;
    if (count !== NOTHING_DRAWN) drawn++;
    if (count >= needed) reached++;
    if (count > mostHits) mostHits = count;
  }
  return { pixels: counts.length, drawn, reached, mostHits };
}

function ofComponent(
  frame: ValueFrame,
  component: number,
): Omit<ComponentStatistics, "finite"> & { finite?: Omit<FiniteStatistics, "histogram"> } {
  const { counts, words, size, width } = frame;
  const [numbers, needed, hasFloats] = [numbersOf(frame), hitsNeeded(frame), isFloat(frame.scalar)];
  const tallies = new Float64Array(TALLY_COUNT);
  let [nan, positiveInfinity, negativeInfinity, count, least, greatest] = [0, 0, 0, 0, 0, 0];
  let [minimum, maximum] = [Infinity, -Infinity];
  for (let index = 0, place = component; index < counts.length; index++, place += size) {
    if ((counts[index] ?? 0) < needed) continue;
    const value = numbers[place] ?? 0;
    if (Number.isFinite(value)) {
      count++;
      const tally = hasFloats ? tallyOfFloat(words[place] ?? 0) : tallyOfInteger(index);
      tallies[tally] = (tallies[tally] ?? 0) + value;
      if (value < minimum) {
        minimum = value;
        least = index;
      }
      if (value > maximum) {
        maximum = value;
        greatest = index;
      }
    } else if (value > 0) positiveInfinity++;
    else if (value < 0) negativeInfinity++;
    else nan++;
  }
  if (count === 0) return { nan, positiveInfinity, negativeInfinity };
  const pixelOf = (index: number): Pixel => [index % width, Math.floor(index / width)];
  const finite = {
    count,
    minimum,
    maximum,
    minimumAt: pixelOf(least),
    maximumAt: pixelOf(greatest),
    mean: exactMean(tallies, count),
  };
  return { nan, positiveInfinity, negativeInfinity, finite };
}

function histogramOf(
  frame: ValueFrame,
  component: number,
  [start, end]: readonly [number, number],
): Histogram {
  const { counts, size } = frame;
  const [numbers, needed, hasFloats] = [numbersOf(frame), hitsNeeded(frame), isFloat(frame.scalar)];
  const step = hasFloats ? (end - start) / BINS : Math.ceil((end - start + 1) / BINS);
  const last = hasFloats ? (step > 0 ? BINS - 1 : 0) : Math.floor((end - start) / step);
  const tallies = new Uint32Array(last + 1);
  for (let index = 0; index < counts.length; index++) {
    const value = numbers[index * size + component] ?? 0;
    if ((counts[index] ?? 0) < needed || !Number.isFinite(value)) continue;
    const bin = last && Math.min(last, Math.floor((value - start) / step));
    tallies[bin] = (tallies[bin] ?? 0) + 1;
  }
  return { start, step, counts: [...tallies] };
}
