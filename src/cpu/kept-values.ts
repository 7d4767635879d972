import type { Code } from "../ir/code";
import { type KeepingCode, withKeptValue } from "../ir/variants/kept-value";
import { NOTHING_DRAWN, type ValueFrame, type ValuePlan, valueParts } from "../scene/value-frame";
import { cached } from "../text/cached";
import { type Setting, codeOf, mainEntryOf } from "./stage";

/** One compilation serves every print and hit, and this many of each print's parts. */
const PARTS_AT_ONCE = 16;

const keeping = new WeakMap<Code, Map<number, KeepingCode>>();

/** The fragment or compute stage, as code that can keep this value. */
export function keepingCode({ program, scene, prints }: Setting, { part }: ValuePlan): KeepingCode {
  const observed = codeOf(program, scene, mainEntryOf(scene), prints);
  const first = part - (part % PARTS_AT_ONCE);
  const byFirstPart = cached(keeping, observed, () => new Map());
  return cached(byFirstPart, first, () =>
    withKeptValue(
      observed,
      prints.prints.map(({ type }) => valueParts(type).slice(first, first + PARTS_AT_ONCE)),
    ),
  );
}

export function blankValues(
  { scalar, size, hit }: ValuePlan,
  width: number,
  height: number,
): ValueFrame {
  const words = new Uint32Array(width * height * size);
  const counts = new Int32Array(width * height).fill(NOTHING_DRAWN);
  return { width, height, scalar, size, hit, words, counts, cappedLoops: [] };
}
