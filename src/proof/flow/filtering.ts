import type { Sample } from "../../ir/code";
import type { Interval } from "../../ops/primitive";
import { FLOAT_FORMATS } from "../../ops/scalar/format";
import { between, hasFiniteEnds, join } from "../../ops/scalar/interval";
import { magnitudeOf } from "../values/line";
import { roundedRange } from "../values/neighbours";
import { type Value, narrowed } from "../values/value";

const { roundoff, tiniest } = FLOAT_FORMATS.f32;
/** Up to four blends and a mean follow each other, and each rounds a few times. */
const ROUNDINGS = 32;

/** What filtering can make of texels in this range, if that is known. It only ever blends them. */
export function boundFiltered({ name, options }: Sample, texels: Interval): Interval | undefined {
  if (name.startsWith("textureGather")) return undefined;
  const blended = options.reference ? join(between(0, 1), texels) : texels;
  const size = magnitudeOf(blended);
  if (blended.nan || !hasFiniteEnds(blended) || size > 1e37) return undefined;
  const pad = ROUNDINGS * (roundoff * size + tiniest);
  return roundedRange(blended.lo - pad, blended.hi + pad);
}

/** A tape would forget the limits, so a value that they tighten no longer says how it was made. */
export function limited(value: Value, limits: Interval): Value {
  const within = narrowed(value, limits);
  if (within !== value) [within.root, within.a] = [within, value];
  return within;
}
