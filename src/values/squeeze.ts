// The squeeze encoding fits any number into one colour channel. With m = |value| * factor, a value
// from 0 up is m / (1 + m) / 2, and a negative one is 0.5 more. So 1 / factor lies at 0.25.

export const DEFAULT_FACTOR = 1;

const TOP_LEVEL = 255;

/** 0.5 lies midway between this 8-bit level and the one before it. */
const FIRST_NEGATIVE_LEVEL = 128;

/** What an 8-bit level stands for. Either end may be infinite. */
export interface Unsqueezed {
  /** The value whose colour is exactly that level. */
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** From 0 to 1. NaN has no colour, and stays NaN. */
export function squeeze(value: number, factor: number): number {
  const share = 1 / (1 + 1 / Math.abs(value * factor));
  return value < 0 ? 0.5 + share / 2 : share / 2;
}

/** The nearest 8-bit level on the value's own side of 0.5, so that the sign is never lost. */
export function squeezeToLevel(value: number, factor: number): number {
  const level = Math.round(squeeze(value, factor) * TOP_LEVEL);
  return value < 0 ? level : Math.min(level, FIRST_NEGATIVE_LEVEL - 1);
}

/** Of a channel from 0 to 1. */
export function unsqueeze(channel: number, factor: number): number {
  return channel > 0.5 ? -magnitude(2 * channel - 1, factor) : magnitude(2 * channel, factor);
}

/** Of a whole level from 0 to 255. */
export function unsqueezeLevel(level: number, factor: number): Unsqueezed {
  const isNegative = level >= FIRST_NEGATIVE_LEVEL;
  const at = (place: number): number =>
    magnitude((2 * place - (isNegative ? TOP_LEVEL : 0)) / TOP_LEVEL, factor);
  const [near, value, far] = [at(level - 0.5), at(level), at(level + 0.5)];
  return isNegative
    ? { value: -value, low: -far, high: 0 - near }
    : { value, low: near, high: far };
}

function magnitude(share: number, factor: number): number {
  return share >= 1 ? Infinity : Math.max(share, 0) / (1 - share) / factor;
}
