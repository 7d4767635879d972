import type { Instruction } from "../ir/code";
import type { Primitive } from "../ops/primitive";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import type { Step, Tape } from "./tape";

/** One value in two runs: the reference's, and the one that strayed. */
export type Pair = readonly [exact: Step, strayed: Step];

/** How far apart two values are. NaN is endlessly far from all else. */
function distance(a: number, b: number): number {
  if (a === b || Object.is(a, b)) return 0;
  return Math.abs(a - b) || Infinity;
}

export const errorOf = ([exact, strayed]: Pair): number => distance(exact.value, strayed.value);

/**
 * The values that carried an error to this one, from the first to it. At each step back it takes
 * the operand that accounts for most, and where the runs went different ways, the branch.
 */
export function trailTo(
  end: Pair,
  tapes: readonly [Tape, Tape],
  exactOf: (primitive: Primitive) => Primitive,
): Pair[] {
  const forks = forksOf(...tapes);
  const trail: Pair[] = [];
  for (let pair: Pair | undefined = end; pair;) {
    const [exact, strayed]: Pair = pair;
    if (exact.instruction === strayed.instruction && exact.context === strayed.context) {
      trail.push(pair);
      pair = carrier(pair, exactOf);
    } else {
      pair = forks.findLast(
        ([own, other]) => own.branches < exact.branches || other.branches < strayed.branches,
      );
    }
  }
  return trail.reverse();
}

/** The branches that both runs came to, and took differently. */
function forksOf(exact: Tape, strayed: Tape): Pair[] {
  const known = new Map<Instruction | undefined, Map<string, Step>>();
  for (const branch of strayed.branches) {
    cached(known, branch.instruction, () => new Map()).set(branch.context, branch);
  }
  return exact.branches.flatMap((branch): Pair[] => {
    const twin = known.get(branch.instruction)?.get(branch.context);
    return twin && twin.value !== branch.value ? [[branch, twin]] : [];
  });
}

/** Undefined if the error began here. */
function carrier(
  [exact, strayed]: Pair,
  exactOf: (primitive: Primitive) => Primitive,
): Pair | undefined {
  const { instruction } = exact;
  const pairs = exact.from.map((own, index): Pair => [own, strayed.from[index] ?? own]);
  const differing = pairs.filter((pair) => errorOf(pair) > 0);
  if (instruction?.kind === "load") return differing[0];
  if (instruction?.kind !== "apply") return greatest(differing, errorOf);

  const { value } = exactOf(instruction.primitive);
  const given = (isStrayed: (pair: Pair) => boolean): number => {
    const operands = pairs.map((pair) => pair[isStrayed(pair) ? 1 : 0].value);
    return value(at(operands, 0), at(operands, 1), at(operands, 2));
  };
  const inherited = given(() => true);
  if (distance(inherited, strayed.value) > distance(inherited, exact.value)) return undefined;
  return greatest(differing, ([own]) =>
    distance(
      exact.value,
      given(([other]) => other === own),
    ),
  );
}

/** The first, of those that measure most. */
export function greatest<T>(items: readonly T[], measure: (item: T) => number): T | undefined {
  let [best, most]: [T | undefined, number] = [undefined, -Infinity];
  for (const item of items) {
    const own = measure(item);
    if (best === undefined || own > most) [best, most] = [item, own];
  }
  return best;
}
