import type { Source } from "../dialects/source";
import type { Interval, ScalarKind } from "../ops/primitive";
import { hasNumbers } from "../ops/scalar/interval";
import { type Type, concreteScalar, isFloat, scalarsOf } from "../ops/types";
import { BRIEF } from "../report/values";
import { splitValue } from "../scene/json";
import { at } from "../text/lists";
import type { Hint, PrintRange } from "./survey";
import { exactText, quoted } from "./words";

const BRIEF_DIGITS = 4;

const HINTS: Record<Hint["kind"], string> = {
  "never-true": "is never true, so no pixel takes this branch",
  "never-false": "is never false, so every pixel that gets here takes this branch",
  "always-low": "always gives its low limit",
  "always-high": "always gives its high limit",
  "never-between": "always gives one of its limits, and nothing between",
};

export function hintText(source: Source, { kind, span }: Hint): string {
  return `${quoted(source, span)} ${HINTS[kind]}.`;
}

/** Such as `(0..1, 0.5)`. A brief one has fewer digits, and is rounded outwards. */
export function rangeText(type: Type, { value }: PrintRange, isBrief = false): string {
  if (!value) return "never reached";
  const scalars = scalarsOf(type);
  const write = (part: Type, places: readonly number[]): string => {
    if (part.kind === "scalar")
      return endsText(at(value, at(places, 0)), concreteScalar(part.scalar), isBrief);
    const parts = splitValue(part, places).flatMap((own, index) => {
      const name = part.kind === "struct" ? `${at(part.members, index).name}: ` : "";
      return at(own.flat, 0) < BRIEF * (isBrief ? 1 : 16) ? name + write(own.type, own.flat) : [];
    });
    const items = parts.length < splitValue(part, places).length ? [...parts, "…"] : parts;
    const brackets = part.kind === "vector" ? "()" : part.kind === "struct" ? "{}" : "[]";
    return at(brackets, 0) + items.join(", ") + at(brackets, 1);
  };
  return write(type, [...scalars.keys()]);
}

function endsText(range: Interval, scalar: ScalarKind, isBrief: boolean): string {
  if (!hasNumbers(range)) return "NaN";
  const { lo, hi, nan } = range;
  const exact = (end: number): string => exactText(end, scalar);
  const outwards = (end: number, direction: -1 | 1): string =>
    isBrief && isFloat(scalar) ? (shortened(end, direction) ?? exact(end)) : exact(end);
  const separator = scalar === "bool" ? " or " : " .. ";
  const ends = Object.is(lo, hi) ? exact(lo) : outwards(lo, -1) + separator + outwards(hi, 1);
  return nan ? `${ends} or NaN` : ends;
}

/** Undefined for a number that is short as it is. */
function shortened(end: number, direction: -1 | 1): string | undefined {
  const nearest = Number(end.toPrecision(BRIEF_DIGITS));
  if (!Number.isFinite(end) || Math.fround(nearest) === end) return undefined;
  const step = 10 ** (Math.floor(Math.log10(Math.abs(end))) - BRIEF_DIGITS + 1);
  const outer = (nearest - end) * direction > 0 ? nearest : nearest + direction * step;
  return String(Number(outer.toPrecision(BRIEF_DIGITS)));
}
