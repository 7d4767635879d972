import { at } from "../../text/lists";
import { type Partition, splitAt, unionOf } from "./cases";
import { merged } from "./joining";
import { NOTHING, type Patch, type Value } from "./value";

/** A value that is a constant in each of its cases, as the hash of a cell is. */
export interface Table {
  readonly thresholds: readonly number[];
  readonly values: readonly Value[];
}

export function isTable({ cases }: Value): boolean {
  return cases?.values.every((own) => own.isSingle || own === NOTHING) ?? false;
}

/** The table over a part of its region, given the subjects of its splits there. */
export function lookUp(
  { thresholds, values }: Table,
  subjects: readonly Value[],
  patch: Patch,
): Value {
  let partition: Partition | undefined;
  let fixed = 0;
  for (const [bit, subject] of subjects.entries()) {
    const threshold = at(thresholds, bit);
    if (subject.lo >= threshold) fixed |= 1 << bit;
    else if (subject.hi >= threshold) {
      const own = splitAt(subject, threshold, patch).partition;
      partition = partition ? unionOf(partition, own) : own;
    }
  }
  if (!partition) return at(values, fixed);

  const { splits, patches } = partition;
  const places = subjects.map((subject, bit) =>
    splits.findIndex((own) => own.subject === subject && own.threshold === thresholds[bit]),
  );
  const picked = patches.map((_, index) => {
    let own = fixed;
    for (const [bit, place] of places.entries())
      if (place >= 0) own |= ((index >> place) & 1) << bit;
    return at(values, own);
  });
  const all = merged(picked, patches);
  if (!all.isSingle) all.cases = { partition, values: picked };
  return all;
}
