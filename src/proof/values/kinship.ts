import type { Value } from "./value";

/** How many steps back two values are followed, to find one that both come from. */
const MOST_STEPS = 12;

/**
 * How far a sum strays from its plane: `gain` times as far as `source` strays from its own, give or
 * take the rest of `error`. One is filled in over and over, as a Line is.
 */
export class Kinship {
  source: Value | undefined = undefined;
  gain = 0;
  /** How much less the error is than that of the terms taken apart. */
  saving = 0;

  /**
   * Of `p * a + q * b`. Where both owe some of their error to one value, and with opposite signs,
   * that much cancels. So a step that corrects itself, or a finite difference, stays narrow.
   */
  find(a: Value, p: number, b: Value, q: number): void {
    const isFirst = Math.abs(p) * a.error >= Math.abs(q) * b.error;
    this.source = isFirst ? a : b;
    this.gain = isFirst ? p : q;
    this.saving = 0;
    if (p * a.error === 0 || q * b.error === 0) return;
    for (let step = 0; a !== b; step++) {
      const later = a.generation > b.generation ? a : b;
      if (!later.source || step === MOST_STEPS) return;
      if (later === a) {
        p *= a.gain;
        a = later.source;
      } else {
        q *= b.gain;
        b = later.source;
      }
    }
    const shared = Math.abs(p + q) * a.error;
    const apart = (Math.abs(p) + Math.abs(q)) * a.error;
    if (!(apart < Infinity)) return;
    this.source = a;
    this.gain = p + q;
    this.saving = Math.max(apart * (1 - 1e-9) - shared, 0);
  }
}
