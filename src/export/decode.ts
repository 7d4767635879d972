import { fromSrgb } from "../assets/texel-formats";
import { formatFloat } from "../digits/format";
import { halfFromBits, halfToBits, roundToHalf } from "../ops/scalar/half";
import { at } from "../text/lists";
import { type Unsqueezed, unsqueeze, unsqueezeLevel } from "../values/squeeze";

export const COLOUR_FORMS =
  "Write a colour as #40c080, as 8-bit levels such as 64,192,128, or as fractions such as 0.25,0.75,0.5.";

/** As squeeze.wgsl has them. It stops this far short of 0.5 on either side. */
const SIGN_MARGIN = 1 / 2048;
const MARKS: Partial<Record<string, string>> = { "1,0,1": "not reached", "0,1,1": "NaN" };

/** Each channel is from 0 to 1, and may be off by `slack` either way. */
export interface Colour {
  readonly channels: readonly { readonly value: number; readonly slack: number }[];
  readonly hasLevels: boolean;
}

export interface Decoded {
  /** One for a grey. */
  readonly channels: readonly Unsqueezed[];
  /** What an export means by this very colour. */
  readonly mark?: string;
}

/** Up to three channels count, since alpha holds no value. Undefined if the text is no colour. */
export function parseColour(text: string): Colour | undefined {
  const [, hex] = /^\s*#([\da-f]{6})(?:[\da-f]{2})?\s*$/i.exec(text) ?? [];
  const parts =
    hex?.match(/../g)?.map((pair) => String(parseInt(pair, 16))) ??
    text
      .replace(/^\s*(?:rgba?)?\((.*)\)\s*$/i, "$1")
      .trim()
      .split(/\s*,\s*|\s+/);
  if (parts.length > 4 || !parts.every((part) => /^(\d+\.?\d*|\.\d+)$/.test(part)))
    return undefined;
  const given = parts.slice(0, 3);
  const hasLevels = !given.some((part) => part.includes("."));
  const decimals = Math.max(...given.map((part) => part.split(".")[1]?.length ?? 0));
  const channels = given.map((part) =>
    hasLevels
      ? { value: Number(part) / 255, slack: 0.5 / 255 }
      : { value: Number(part), slack: slackOf(Number(part), decimals) },
  );
  return channels.every(({ value }) => value <= 1) ? { channels, hasLevels } : undefined;
}

/**
 * A fraction is as good as its digits, and no better than an f32. Nor is it better than 8 bits or an
 * f16 if it may be one of those, since graphics debuggers show every target's colours as fractions.
 */
function slackOf(fraction: number, decimals: number): number {
  const written = Math.max(0.5 / 10 ** decimals, 2 ** -23);
  const mayBe = (stored: number): boolean => Math.abs(stored - fraction) <= written;
  const half = roundToHalf(fraction);
  // An f16 may have been rounded towards zero, by a whole step.
  const halfStep = halfFromBits(halfToBits(half) + 1) - half;
  const stored = [
    mayBe(Math.round(fraction * 255) / 255) ? 0.5 / 255 : 0,
    mayBe(half) ? halfStep : 0,
  ];
  return written + Math.max(...stored);
}

/** `isSrgb` is for a colour from an sRGB target, which has encoded what the shader returned. */
export function decodeColour(
  { channels, hasLevels }: Colour,
  factor: number,
  isSrgb: boolean,
): Decoded {
  const linear = (channel: number): number => (isSrgb ? fromSrgb(channel) : channel);
  const isGrey = channels.every(({ value }) => value === at(channels, 0).value);
  const decoded = channels.slice(0, isGrey ? 1 : 3).map(({ value, slack }) => {
    if (hasLevels && !isSrgb) return unsqueezeLevel(Math.round(value * 255), factor);
    return between(linear(value - slack), linear(value), linear(value + slack), factor);
  });
  return { channels: decoded, mark: MARKS[channels.map(({ value }) => value).join()] };
}

/** A line for each channel, with the range that the colour cannot tell apart. */
export function decodedLines({ channels, mark }: Decoded): string[] {
  const text = (value: number): string => formatFloat(Number(value.toPrecision(6)));
  const lines = channels.map(({ value, low, high }, index) => {
    const name = channels.length > 1 ? `${at("rgb", index)}: ` : "";
    return `${name}${text(value)}, from ${text(low)} to ${text(high)}`;
  });
  return mark ? [`This is the mark for ${mark}. As a vector it would be:`, ...lines] : lines;
}

function between(lowest: number, middle: number, highest: number, factor: number): Unsqueezed {
  const value = unsqueeze(middle, factor);
  const of = (channel: number): number => unsqueeze(channel, factor);
  // A range that holds both signs' ends says nothing.
  if (lowest <= 0.5 - SIGN_MARGIN && highest >= 0.5 + SIGN_MARGIN)
    return { value, low: -Infinity, high: Infinity };
  if (middle > 0.5)
    return { value, low: of(highest), high: lowest <= 0.5 + SIGN_MARGIN ? 0 : of(lowest) };
  return { value, low: of(lowest), high: highest >= 0.5 - SIGN_MARGIN ? Infinity : of(highest) };
}
