import type { Origin } from "../ir/code";
import type { Value } from "./values/value";

/** A value whose plane explains less than this share of its width has lost its shape. */
const EXPLAINED = 0.5;
const MAX_STEPS = 100_000;

/**
 * The expression at which a value's width blew up. It follows the vaguest operand back for as long
 * as that is itself vague, and stops at a function that wraps it round, as a hash does. A value
 * that is merely steep is blamed on the last expression that made it. Only the first `length`
 * characters of the text are blamed.
 */
export function blame(result: Value, length: number): Origin | undefined {
  let origin: Origin | undefined;
  let value: Value | undefined = result;
  for (let step = 0; value && step < MAX_STEPS; step++) {
    const { operation, a, b, c }: Value = value.root;
    if (operation?.origin && operation.origin.span.start < length) origin = operation.origin;
    const vague: Value[] = [a, b, c].filter((own): own is Value => !!own && isVague(own));
    if (operation?.primitive.name === "fract" && a && a.hi - a.lo > 1) break;
    // What is not finite comes first, since nothing after it can be bounded.
    const unbounded: Value | undefined = vague.find(({ error }) => error === Infinity);
    if (value.error === Infinity && operation && !unbounded) break;
    value = unbounded ?? vague.sort((p, q) => vagueness(q) - vagueness(p))[0];
    if (!origin) value ??= a ?? c;
  }
  return origin;
}

function isVague(value: Value): boolean {
  return !value.isSingle && (value.nan || 2 * value.error >= EXPLAINED * (value.hi - value.lo));
}

/** Its error beside its own size, so that operands of any scale compare. */
function vagueness({ lo, hi, error }: Value): number {
  return error / Math.max(hi, -lo);
}
