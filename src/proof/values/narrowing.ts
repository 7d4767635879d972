import type { Interval } from "../../ops/primitive";
import { between, isEmpty, single } from "../../ops/scalar/interval";
import { isFloat } from "../../ops/types";
import { apply } from "./apply";
import { above, below } from "./neighbours";
import { type Patch, type Value, narrowed, present } from "./value";

/** Conditions share their parts, so following them all could take exponential time. */
const MAX_DEPTH = 6;
/** How many values may be worked out again to see what an assumption makes of one. */
const MAX_REDONE = 48;

/** What the present path has learnt from its conditions, in a form that can be taken back. */
export class Assumptions {
  private readonly trail: { readonly root: Value; readonly before: Value | undefined }[] = [];

  get mark(): number {
    return this.trail.length;
  }

  undoTo(mark: number): void {
    if (this.trail.length <= mark) return;
    for (const { root, before } of this.trail.splice(mark).reverse()) root.now = before;
  }

  /** Narrows to the pixels where the condition has this outcome. False if there can be none. */
  assume(condition: Value, outcome: boolean, depth = 0): boolean {
    if (!this.confine(condition, single(Number(outcome)))) return false;
    const { operation, a, b, c } = condition.root;
    if (!a || !b || depth > MAX_DEPTH) return true;
    const implies = (part: Value, is = outcome): boolean => this.assume(part, is, depth + 1);
    const cannot = (part: Value, is = outcome): boolean =>
      is ? present(part).hi < 1 : present(part).lo > 0;
    switch (operation?.primitive.name) {
      // A join, as `&&` and `||` make: if one side cannot give the outcome, the other did.
      case undefined:
        if (a.isSingle && cannot(a)) return (!c || implies(c, true)) && implies(b);
        return b.isSingle && cannot(b) ? (!c || implies(c, false)) && implies(a) : true;
      case "not":
        return implies(a, !outcome);
      case "and":
      case "or":
        if (outcome === (operation.primitive.name === "and")) return implies(a) && implies(b);
        return cannot(a) ? implies(b) : !cannot(b) || implies(a);
      case "lt":
      case "le":
      case "eq":
      case "ne":
        return this.compare(condition.root, a, b, outcome);
      default:
        return true;
    }
  }

  /** The value, worked out again from whatever has been narrowed since. */
  redone(value: Value, patch: Patch, done = new Map<Value, Value>()): Value {
    const [known, { operation, a, b, c }] = [present(value), value.root];
    if (!operation || !a || !b || !c || known.isSingle) return known;
    const earlier = done.get(value) ?? (done.size < MAX_REDONE ? undefined : known);
    if (earlier) return earlier;
    done.set(value, known);
    const [p, q, r] = [a, b, c].map((operand) => this.redone(operand, patch, done));
    const isSame = p === a && q === b && r === c;
    const again =
      p && q && r && !isSame ? narrowed(known, apply(operation, p, q, r, patch)) : known;
    done.set(value, again);
    return again;
  }

  private compare({ operation }: Value, a: Value, b: Value, outcome: boolean): boolean {
    const { name = "", operands: [kind = "bool"] = [] } = operation?.primitive ?? {};
    /** A comparison that came out false may instead have met a NaN. */
    const order = (lesser: Value, greater: Value, isStrict: boolean, orNaN: boolean): boolean => {
      const [low, high] = [present(lesser), present(greater)];
      const gap = isStrict && !isFloat(kind) ? 1 : 0;
      let [least, most] = [low.lo + gap, high.hi - gap];
      if (isStrict && kind === "f32") [least, most] = [above(least), below(most)];
      // The two zeros compare as equal, so a limit of either admits both.
      if (isFloat(kind)) [least, most] = [least || -0, most || 0];
      return (
        ((orNaN && high.nan) || this.confine(lesser, between(-Infinity, most, orNaN))) &&
        ((orNaN && low.nan) || this.confine(greater, between(least, Infinity, orNaN)))
      );
    };
    if (name === "lt") return outcome ? order(a, b, true, false) : order(b, a, false, true);
    if (name === "le") return outcome ? order(a, b, false, false) : order(b, a, true, true);
    if (outcome === (name === "eq")) return order(a, b, false, false) && order(b, a, false, false);
    // That they differ orders them only if they at most touch.
    if (present(a).hi <= present(b).lo) return order(a, b, true, true);
    return present(b).hi > present(a).lo || order(b, a, true, true);
  }

  private confine(value: Value, limits: Interval): boolean {
    const [before, { root }] = [present(value), value];
    const within = narrowed(before, limits);
    if (isEmpty(within)) return false;
    if (within === before) return true;
    this.trail.push({ root, before: root.now });
    root.now = within;
    const { operation, a } = root;
    if (!a || !operation?.format || operation.primitive.name !== "abs") return true;
    return this.confine(a, between(-Math.abs(within.hi), Math.abs(within.hi), within.nan));
  }
}
