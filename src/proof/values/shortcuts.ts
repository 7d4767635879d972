import type { Primitive } from "../../ops/primitive";
import { type Patch, type Value, exactly, gapBetween } from "./value";

/** Gives the result where it is one of the operands, or a comparison that the planes decide. */
export type Shortcut = (a: Value, b: Value, c: Value, patch: Patch) => Value | undefined;

const [FALSE, TRUE] = [exactly(0), exactly(1)];

const whenOrdered =
  (ifLess: Value, ifSame: Value, ifGreater: Value): Shortcut =>
  (a, b, _, patch) =>
    a.root === b.root && !a.nan ? ifSame : pick(a, b, patch, ifLess, ifGreater);

const SHORTCUTS: Partial<Record<string, Shortcut>> = {
  lt: whenOrdered(TRUE, FALSE, FALSE),
  le: whenOrdered(TRUE, TRUE, FALSE),
  eq: whenOrdered(FALSE, TRUE, FALSE),
  ne: whenOrdered(TRUE, FALSE, TRUE),
  min: (a, b, _, patch) => pick(a, b, patch, a, b),
  max: (a, b, _, patch) => pick(a, b, patch, b, a),
  abs: (a) => (a.lo > 0 && !a.nan ? a : undefined),
  select: (a, b, { lo, hi }) => (lo === hi ? (lo ? b : a) : undefined),
};

export function shortcutOf({ name }: Primitive): Shortcut | undefined {
  return SHORTCUTS[name];
}

/** Only a strict order counts, so the two zeros never come into it. */
function pick(a: Value, b: Value, patch: Patch, ifLess: Value, ifGreater: Value) {
  if (a.error === Infinity || b.error === Infinity) return undefined;
  if (a.hi < b.lo) return ifLess;
  if (a.lo > b.hi) return ifGreater;
  if (!a.isSloped || !b.isSloped) return undefined;
  const { lo, hi } = gapBetween(a, b, patch);
  return hi < 0 ? ifLess : lo > 0 ? ifGreater : undefined;
}
