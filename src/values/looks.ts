import { NOTHING_DRAWN, type ValueFrame, hitsNeeded, numbersOf } from "../scene/value-frame";
import { type ColorWord, colorWord } from "./palettes";

/** What a pixel can have in place of a finite value. */
export const ODDITIES = ["NaN", "+Inf", "-Inf", "not reached"] as const;
export type Oddity = (typeof ODDITIES)[number];

/** Stripes, since a vector can have any one colour. No ramp or category has either of theirs. */
interface Look {
  readonly colors: readonly [ColorWord, ColorWord];
  /** The way across the stripes. */
  readonly across: readonly [x: number, y: number];
}

export const LOOKS: Readonly<Record<Oddity, Look>> = {
  NaN: { colors: [colorWord(255, 0, 254), colorWord(150, 0, 149)], across: [1, 1] },
  "+Inf": { colors: [colorWord(255, 1, 0), colorWord(255, 190, 191)], across: [1, 0] },
  "-Inf": { colors: [colorWord(0, 254, 255), colorWord(0, 90, 254)], across: [0, 1] },
  "not reached": { colors: [colorWord(46, 46, 50), colorWord(72, 72, 77)], across: [1, -1] },
};

/** Every look repeats after this many pixels, both ways. */
export const LOOK_PERIOD = 8;

export function lookAt(oddity: Oddity, x: number, y: number): ColorWord {
  const { colors, across } = LOOKS[oddity];
  return (x * across[0] + y * across[1]) & (LOOK_PERIOD / 2) ? colors[1] : colors[0];
}

/** By a pixel's index. In a vector, a NaN outranks an infinity, and else the first counts. */
export function oddityReader(frame: ValueFrame): (index: number) => Oddity | undefined {
  const [{ counts, size }, numbers, needed] = [frame, numbersOf(frame), hitsNeeded(frame)];
  return (index) => {
    const count = counts[index] ?? 0;
    if (count < needed) return count === NOTHING_DRAWN ? undefined : "not reached";
    let oddity: Oddity | undefined;
    for (let place = index * size; place < (index + 1) * size; place++) {
      const value = numbers[place] ?? 0;
      if (Number.isNaN(value)) return "NaN";
      if (!Number.isFinite(value)) oddity ??= value > 0 ? "+Inf" : "-Inf";
    }
    return oddity;
  };
}
