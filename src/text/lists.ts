import { cached } from "./cached";

/** The item at an index that the caller knows to be in range. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`No item ${index} in a list of ${list.length}.`);
  return item;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  // Several times as fast as `Array.from`.
  const items: T[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

/** As `flat`, which takes ten times as long in Node 20. */
export function joined<T>(lists: readonly (readonly T[])[]): T[] {
  const items: T[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return items;
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function grouped<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) cached(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** How many items pass a test, of a list in which all that do come first. */
export function countWhile<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(at(items, middle))) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last that starts at or before an offset, of items that are in order. */
export function lastFrom<T extends { readonly start: number }>(
  items: readonly T[],
  offset: number,
): T | undefined {
  return items[countWhile(items, ({ start }) => start <= offset) - 1];
}
