import { toSrgb } from "../assets/texel-formats";
import { times } from "../text/lists";

/** Red, green, blue and alpha bytes as one little-endian word. Signed, it is a small integer. */
export type ColorWord = number;

/** Oklab's lightness, its chroma, and its hue in degrees. */
type Shade = readonly [lightness: number, chroma: number, hue: number];

/** Odd, so that the middle of a ramp is one of its colours. */
const RAMP_STEPS = 255;

/** Lightness changes evenly along each of these, so equal steps of value look equal. */
export const RAMPS = {
  perceptual: ramp((t) => [0.26 + 0.68 * t, 0.085 + 0.085 * t * t, 300 - 195 * t]),
  diverging: ramp((t) => {
    const size = Math.abs(2 * t - 1);
    return [0.93 - 0.5 * size, 0.16 * size ** 0.8, t < 0.5 ? 240 + 22 * size : 52 - 24 * size];
  }),
  heat: ramp((t) => [0.16 + 0.79 * t, 0.04 + 0.11 * Math.sin(Math.PI * t ** 0.9), 350 + 115 * t]),
};

/** A prime, so that the multiples of a power of two differ as well. */
export const CATEGORY_COUNT = 61;

const GOLDEN_ANGLE = 137.508;

/** Each is far from its neighbours in both hue and lightness. */
export const CATEGORY_COLORS = Int32Array.from(
  times(CATEGORY_COUNT, (index) =>
    fromShade([[0.48, 0.8, 0.64][index % 3] ?? 0, 0.13, 255 + GOLDEN_ANGLE * index]),
  ),
);

export function colorWord(red: number, green: number, blue: number): ColorWord {
  return red | (green << 8) | (blue << 16) | (255 << 24);
}

export function channelsOf(word: ColorWord): [red: number, green: number, blue: number] {
  return [word & 255, (word >> 8) & 255, (word >> 16) & 255];
}

function ramp(shadeAt: (position: number) => Shade): Int32Array {
  return Int32Array.from(times(RAMP_STEPS, (step) => fromShade(shadeAt(step / (RAMP_STEPS - 1)))));
}

/** A shade that sRGB lacks loses chroma, and keeps its lightness. */
function fromShade([lightness, chroma, hue]: Shade): ColorWord {
  const angle = (hue * Math.PI) / 180;
  for (let kept = chroma; ; kept -= 0.001) {
    const linear = linearRgb(lightness, kept * Math.cos(angle), kept * Math.sin(angle));
    if (kept > 0 && linear.some((channel) => channel < 0 || channel > 1)) continue;
    const [red = 0, green = 0, blue = 0] = linear.map((light) => Math.round(255 * toSrgb(light)));
    return colorWord(red, green, blue);
  }
}

/** The two matrices that define Oklab. */
function linearRgb(lightness: number, a: number, b: number): number[] {
  const long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3;
  const medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3;
  const short = (lightness - 0.0894841775 * a - 1.291485548 * b) ** 3;
  return [
    4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
    -1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
    -0.0041960863 * long - 0.7034186147 * medium + 1.707614701 * short,
  ];
}
